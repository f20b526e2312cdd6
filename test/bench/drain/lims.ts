import { isDeepStrictEqual } from 'node:util';
import { startLocalLims } from '../../../main/local-lims/index.ts';
import { ORDER_STATUS } from '../../../shared/lims/order-status.ts';
import { signedApi } from '../../support/signed-request.ts';
import { PANEL, valuesOf } from './panel.ts';

const SAMPLES_PER_ORDER = 5;
const SAMPLES_PER_DAY = 500;
const DAY_MS = 24 * 60 * 60 * 1000;
const SILENT = { info() {}, warn() {}, error() {} };

/** Makes a LIMS in `dataDir` whose samples were ordered over the days that a large lab takes to get so many. */
export async function orderSamples(dataDir, count) {
  const sampleIds = [];
  const startedAt = Date.now();
  const now = () => startedAt - ((count - sampleIds.length) / SAMPLES_PER_DAY) * DAY_MS;
  const address = { host: '127.0.0.1', port: 0 };
  const server = await startLocalLims({ dataDir, address, now: () => new Date(now()), log: SILENT });
  try {
    const api = signedApi(server.url, { ...server.labKey, now });
    const { lab } = (await api.get('/v0/labs/lab')).body;
    const [client] = (await api.get('/v0/labs/clients')).body.clients;
    const packages = (await api.get('/v0/labs/testpackages')).body.test_packages;
    const sample = {
      name: 'Flower',
      strain_name: 'Test strain',
      type_id: 1,
      production_method_id: 1,
      classification_id: 1,
      test_package_ids: PANEL.map(({ test }) => packages.find(({ name }) => name === test).id),
    };
    while (sampleIds.length < count) {
      const order = {
        client_id: client.id,
        client_license_id: client.licenses[0].id,
        lab_license_id: lab.licenses[0].id,
        address_id: lab.primary_address.id,
        status_id: ORDER_STATUS.inProgress,
        samples: Array(Math.min(SAMPLES_PER_ORDER, count - sampleIds.length)).fill(sample),
      };
      const { body } = await api.post('/v0/labs/order', { order });
      sampleIds.push(...body.order.samples.map(({ id }) => id));
    }
    return { sampleIds, key: server.labKey };
  } finally {
    await server.close();
  }
}

/** Throws unless each sample's draft has exactly the values of its exports. */
export async function requireDrafts(url, key, sampleIds) {
  const api = signedApi(url, key);
  for (const id of sampleIds) {
    const draft = (await api.get(`/v0/labs/sample/${id}`)).body.sample.lab_data_draft;
    for (const test of PANEL) {
      const compounds = draft?.categories[test.category]?.compounds ?? [];
      const found = Object.fromEntries(compounds.map(({ name, value }) => [name, String(value)]));
      if (!isDeepStrictEqual(found, valuesOf(id, test)))
        throw new Error(`The LIMS does not hold the ${test.category} of ${id}.`);
    }
  }
}
