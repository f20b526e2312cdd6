import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from '../../../main/data-folder/driver.ts';
import { DATABASE_NAMES, databasePath } from '../../../main/data-folder/folder.ts';
import { LimsClient } from '../../../main/lims/client.ts';
import { openLimsAdmin } from '../../../main/local-lims/admin/index.ts';
import { ORDER_STATUS } from '../../../shared/lims/order-status.ts';
import { until } from '../product.ts';
import {
  CLIENTS,
  filesOfBatch,
  instrumentsIn,
  ordersOf,
  SAMPLES_IN_BATCH,
  STRAY_FILES,
  serial,
} from './made-up.ts';
import { startEngine, untilMirrored } from './product.ts';

const SAMPLES_A_DAY = 500;
const DAY_MS = 24 * 60 * 60 * 1000;
const TESTS = 3;
const analyst = 'Dana Reyes';

/** Three data folders of one lab: before a shift's work, in the middle of it, and with all of it completed. */
export type Shift = Awaited<ReturnType<typeof workShift>>;

/** Puts the samples through the built engine and its embedded LIMS, from their orders to their certificates. */
export async function workShift(dir: string, samples: number) {
  const [empty, open, closed, exportsDir] = ['empty', 'open', 'closed', 'exports'].map((name) =>
    join(dir, name),
  );
  const { packageId, clientKey } = await setUpLab(closed, exportsDir);
  cpSync(closed, empty, { recursive: true });

  const { ui, stop } = await startEngine(closed, [], ['--check-after', '3600']);
  const labKey = JSON.parse(readFileSync(join(closed, 'lims-keys.json'), 'utf8')).lab;
  const lims = new LimsClient({ url: (await ui.overview.get()).connection.url, ...labKey });
  const orders = await placeOrders(lims, samples, packageId);
  const sampleIds = orders.flatMap((order) => order.samples.map(({ id }) => id));
  const lengthMs = (samples / SAMPLES_A_DAY) * DAY_MS;
  const startedAt = Date.now() - lengthMs;

  function write(files: Record<string, string>) {
    for (const [path, text] of Object.entries(files)) writeFileSync(join(exportsDir, path), text);
  }

  async function measure(from: number, to: number) {
    for (let first = from; first < to; first += SAMPLES_IN_BATCH)
      write(filesOfBatch(sampleIds.slice(first, Math.min(first + SAMPLES_IN_BATCH, to)), first, startedAt));
    await until('the exports are read', async () => {
      const { results } = (await ui.overview.get()).counts;
      const read = Object.values(results).reduce((sum, count) => sum + count);
      return read > to * TESTS && (await ui.prep.rows({})).total === to;
    });
  }

  const measured = Math.ceil(samples * 0.8);
  await writeOtherValue(lims, sampleIds[0]);
  write(STRAY_FILES);
  await measure(0, measured);
  await approve(ui, sampleIds.slice(0, Math.ceil(samples / 2)));
  await until('the outbox rests', async () => (await ui.outbox.counts()).queued === 0);
  copyDatabases(closed, open);

  await measure(measured, samples);
  await approve(ui, sampleIds);
  await settleTheRest(ui, orders);
  await until(
    'all is delivered',
    async () => (await ui.overview.get()).counts.results.delivered === samples * TESTS,
  );
  for (const { id } of orders) await complete(ui, id);
  await Promise.all([lims.close(), stop()]);

  for (const { folder } of instrumentsIn(exportsDir)) {
    rmSync(folder, { recursive: true });
    mkdirSync(folder);
  }
  return { empty, open, closed, samples, orders: orders.length, lengthMs, labKey, clientKey };
}

async function setUpLab(dataDir: string, exportsDir: string) {
  const admin = openLimsAdmin(dataDir);
  const packageId = admin.addPackage({
    name: 'Compliance',
    tests: ['cannabinoids', 'pesticides', 'metals'],
  }).id;
  for (let number = 1; number < CLIENTS; number += 1) admin.addClient({ name: `Grower ${number} Farms` });
  const { apiKey, apiSecret } = admin.addKey(admin.listClients()[0].id, { label: 'Portal' });
  admin.close();

  const instruments = instrumentsIn(exportsDir);
  for (const { folder } of instruments) mkdirSync(folder, { recursive: true });
  const settings = join(exportsDir, 'settings.json');
  writeFileSync(settings, JSON.stringify({ instruments }));
  const engine = await startEngine(dataDir, [], ['--settings', settings]);
  await untilMirrored(engine.ui);
  await engine.stop();
  return { packageId, clientKey: { apiKey, apiSecret } };
}

/** One in five is not received yet, so that its results wait. */
async function placeOrders(lims: LimsClient, samples: number, packageId: number) {
  const [lab, clients] = [await lims.lab(), await lims.clients().all()];
  const orders = [];
  for (const [index, ordered] of ordersOf(samples).entries()) {
    const client = clients[index % clients.length];
    const order = await lims.createOrder({
      client_id: client.id,
      client_license_id: client.licenses[0].id,
      lab_license_id: lab.licenses[0].id,
      address_id: lab.primary_address.id,
      lims_id: serial('PO-', index),
      status_id: index % 5 === 1 ? ORDER_STATUS.placed : ORDER_STATUS.inProgress,
      send_client_email: false,
      samples: ordered.map((sample) => ({ ...sample, test_package_ids: [packageId] })),
    });
    orders.push(order);
  }
  return orders;
}

/** As from another PC, which makes a conflict. */
function writeOtherValue(lims: LimsClient, sampleId: string) {
  const metals = {
    info_fields: { input_units: 'ppb', report_units: 'ppb' },
    compounds: [{ name: 'lead', value: '999' }],
  };
  return lims.submitTestResults(sampleId, { skip_coa: true, categories: { metals } });
}

async function resultsIn(ui, state: string) {
  const results = [];
  for (let page = 1; ; page += 1) {
    const { items } = await ui.results.list({ states: [state], page });
    if (items.length === 0) return results;
    results.push(...items);
  }
}

async function decide(ui, id: number, decision: object) {
  const { version } = await ui.results.get({ id });
  await ui.results.decide({ id, version, analyst, decision });
}

async function approve(ui, sampleIds: string[]) {
  for (const { id, sample, holds } of await resultsIn(ui, 'held')) {
    if (!sampleIds.includes(sample?.id)) continue;
    if (holds[0].code !== 'needs-approval') throw new Error(`${sample.id} is held: ${holds[0].message}`);
    await decide(ui, id, { kind: 'approve' });
  }
}

async function settleTheRest(ui, orders) {
  for (const { id } of await resultsIn(ui, 'held'))
    await decide(ui, id, { kind: 'reject', reason: 'Not ours' });
  for (const { id } of await resultsIn(ui, 'parked'))
    await decide(ui, id, { kind: 'overwrite', reason: 'The other value was a typing error' });
  for (const { id } of (await ui.exports.list({ status: 'refused' })).items)
    await ui.exports.dismiss({ id, analyst });
  for (const { id, status_id } of orders)
    if (status_id === ORDER_STATUS.placed) await ui.orders.receive({ orderId: id, analyst });
}

async function complete(ui, orderId: string) {
  const preview = await ui.completion.preview({ orderId });
  const samples = preview.samples.map(({ id, version }) => ({ id, version }));
  const { completed } = await ui.completion.complete({ orderId, analyst, samples });
  if (!completed) throw new Error(`Order ${orderId} was not completed.`);
}

function copyDatabases(from: string, to: string) {
  mkdirSync(to);
  for (const name of DATABASE_NAMES) {
    const database = connect(databasePath(from, name), { readonly: true });
    database.prepare('VACUUM INTO ?').run(databasePath(to, name));
    database.close();
  }
}
