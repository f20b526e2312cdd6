import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { connect } from '../../main/data-folder/sqlite.ts';
import { openLimsAdmin } from '../../main/local-lims/admin/index.ts';
import { startLocalLims } from '../../main/local-lims/index.ts';
import { signedApi, signedHeaders } from '../support/signed-request.ts';
import { tempDir } from '../support/temp.ts';

export const FLOWER = {
  name: 'Flower A',
  strain_name: 'Strain A',
  type_id: 1,
  production_method_id: 99,
  classification_id: 1,
  test_package_ids: [1],
};

/** Results for one category, such as `resultsOf('metals', 'ppm', { lead: '0.2' })`. */
export function resultsOf(category, unit, values, info = {}) {
  const compounds = Object.entries(values).map(([name, value]) =>
    typeof value === 'object' ? { name, ...value } : { name, value },
  );
  const info_fields = { input_units: unit, report_units: unit, ...info };
  return { categories: { [category]: { info_fields, compounds } } };
}

export const pdf = (text) => Buffer.from(`%PDF-1.4\n${text}`);
export const PNG = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex');

/** An embedded LIMS on a new folder, and shorthand for calling it. */
export async function startLab(options = {}) {
  const dataDir = tempDir();
  const errors = [];
  const log = { info() {}, warn() {}, error: (entry) => errors.push(entry) };
  const lims = await startLocalLims({ dataDir, address: { host: '127.0.0.1', port: 0 }, log, ...options });
  onTestFinished(() => lims.close());
  const api = signedApi(lims.url, lims.labKey);

  const { lab } = (await api.get('/v0/labs/lab')).body;
  const [client] = (await api.get('/v0/labs/clients')).body.clients;
  const orderInput = (fields = {}) => ({
    client_id: client.id,
    client_license_id: client.licenses[0].id,
    lab_license_id: lab.licenses[0].id,
    address_id: lab.primary_address.id,
    samples: [FLOWER],
    ...fields,
  });

  const admin = openLimsAdmin(dataDir);
  onTestFinished(() => admin.close());

  /** `body` is what is sent, and `fields` what is signed. */
  async function send(method, path, { fields = {}, body = new URLSearchParams(fields), headers = {} }) {
    const signed = { ...signedHeaders(method, path, fields, lims.labKey), ...headers };
    const response = await fetch(lims.url + path, { method, headers: signed, body, duplex: 'half' });
    return { status: response.status, body: await response.json() };
  }

  return {
    ...lims,
    dataDir,
    admin,
    send,
    /** A new key of a lab or a client. */
    apiOf: (id) => signedApi(lims.url, admin.addKey(id, { label: 'Test key' })),
    patch: (kind, id, changes) =>
      send('PATCH', `/v0/labs/${kind}/${id}`, { fields: { [kind]: JSON.stringify(changes) } }),
    upload(kind, id, filename, bytes, fields = {}) {
      const body = new FormData();
      for (const [name, value] of Object.entries(fields)) body.set(name, value);
      body.set(kind, new Blob([bytes]), filename);
      return send('POST', `/v0/labs/${kind === 'document' ? 'order' : 'sample'}/${id}/${kind}`, {
        fields,
        body,
      });
    },
    api,
    client,
    errors,
    orderInput,
    demoKeys: () => JSON.parse(readFileSync(join(dataDir, 'demo-keys.json'), 'utf8')),
    order: async (fields) => (await api.post('/v0/labs/order', { order: orderInput(fields) })).body.order,
    act: (orderId, action, fields) => api.post(`/v0/labs/order/${orderId}/status/${action}`, fields),
    sample: async (id) => (await api.get(`/v0/labs/sample/${id}`)).body.sample,
    submit: (id, results, fields) =>
      api.post(`/v0/labs/sample/${id}/test_results`, { test_results: results, ...fields }),
    /** For states that the API cannot bring about. */
    runSql(sql) {
      const database = connect(join(dataDir, 'lims.sqlite'));
      database.exec(sql);
      database.close();
    },
  };
}

/** A lab with one sample, whose order is In Progress. */
export async function startLabWithSample(options = {}) {
  const lab = await startLab(options);
  const order = await lab.order({ status_id: 3 });
  return { lab, orderId: order.id, id: order.samples[0].id };
}

export async function download(url) {
  return Buffer.from(await (await fetch(url)).arrayBuffer());
}

/** An `invalid_request` about one field. */
export function problemWith(field, words = '') {
  return refusal(400, 'invalid_request', { error_details: { [field]: [expect.stringContaining(words)] } });
}

/** What a refused call resolves to, for `toMatchObject`. */
export function refusal(status, code, more = {}) {
  return { status, body: { success: false, error_code: code, ...more } };
}
