import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dataPaths } from '../../../main/data-folder/folder.ts';
import { Store } from '../../../main/store/store.ts';
import { signedApi } from '../../support/signed-request.ts';
import { ROOT, startProduct, until } from '../product.ts';

const PROBE = join(ROOT, 'test/bench/intake/probe.cjs');
const IN_PROGRESS = 3;
const SAMPLES_PER_ORDER = 20;

/** The built LIMS in a process of its own, with this many samples that are ordered for every test. */
export async function startLims(dataDir, sampleCount) {
  const { url, stop } = await startProduct({ args: ['server', '--port', '0', '--data-dir', dataDir] });
  const key = JSON.parse(readFileSync(join(dataDir, 'lims-keys.json'), 'utf8')).lab;
  const api = signedApi(url, key);
  async function call(method, path, fields = {}) {
    const { body } = await api[method](`/v0/labs/${path}`, fields);
    if (!body.success) throw new Error(`${path} failed: ${JSON.stringify(body)}`);
    return body;
  }

  const { lab } = await call('get', 'lab');
  const [client] = (await call('get', 'clients')).clients;
  const sample = {
    name: 'Flower',
    strain_name: 'Test strain',
    type_id: 1,
    production_method_id: 1,
    classification_id: 1,
    test_package_ids: (await call('get', 'testpackages')).test_packages.map(({ id }) => id),
  };
  const sampleIds = [];
  while (sampleIds.length < sampleCount) {
    const { order } = await call('post', 'order', {
      order: {
        client_id: client.id,
        client_license_id: client.licenses[0].id,
        lab_license_id: lab.licenses[0].id,
        address_id: lab.primary_address.id,
        status_id: IN_PROGRESS,
        samples: Array(Math.min(SAMPLES_PER_ORDER, sampleCount - sampleIds.length)).fill(sample),
      },
    });
    sampleIds.push(...order.samples.map(({ id }) => id));
  }
  const draftOf = async (id) => (await call('get', `sample/${id}`)).sample.lab_data_draft;
  return { url, key, stop, sampleIds, draftOf };
}

/** The built engine in a process of its own, with its default timings. Without `lims`, it embeds one. */
export async function startEngine(dataDir, { lims = null, instruments, nodeArgs }) {
  const settings = `${dataDir}.json`;
  writeFileSync(
    settings,
    JSON.stringify({ lims: lims && { url: lims.url, readBack: 'report' }, instruments }),
  );
  const { child, url, stop } = await startProduct({
    nodeArgs: [...nodeArgs, '--require', PROBE],
    args: ['run', '--no-open', '--port', '0', '--data-dir', dataDir, '--settings', settings],
    env: lims ? { ASSAY_BRIDGE_API_KEY: lims.key.apiKey, ASSAY_BRIDGE_API_SECRET: lims.key.apiSecret } : {},
  });
  const store = Store.openToRead(dataPaths(dataDir).database);

  async function ask(message) {
    child.send(message);
    const [figures] = await once(child, 'message');
    return figures;
  }
  return {
    url,
    store,
    figures: () => ask('figures'),
    watchStalls: () => ask('watch-stalls'),
    untilRows: (table, count) =>
      until(`${count} ${table}`, () => store.count(`SELECT count(*) AS count FROM ${table}`) >= count),
    async stop() {
      store.close();
      await stop();
    },
  };
}

export function memoryRow(measure, bytes, atMost) {
  const megabytes = bytes / 1e6;
  return { measure, figure: `${megabytes.toFixed(0)} MB`, goal: `≤ ${atMost} MB`, met: megabytes <= atMost };
}
