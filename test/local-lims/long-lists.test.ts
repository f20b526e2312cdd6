import { join } from 'node:path';
import { expect, it } from 'vitest';
import { connect } from '../../main/data-folder/sqlite.ts';
import { MIGRATIONS } from '../../main/local-lims/database/migrations.ts';
import { ordersFor } from '../../main/local-lims/database/orders.ts';
import { startLocalLims } from '../../main/local-lims/index.ts';
import { column } from '../support/databases.ts';
import { signedApi } from '../support/signed-request.ts';
import { startLab, startLabWithSample } from './lab.ts';

/** Copies order 1 and its sample as the completed orders 2 to 1201, the later the newer. */
const HISTORY = `
  WITH RECURSIVE copies (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM copies WHERE n < 1201)
  INSERT INTO orders (number, id, lab_id, client_id, lab_license_id, client_license_id, address_id, industry_id,
    status_id, ordered_date, last_modified, details)
  SELECT n, 'O' || n, lab_id, client_id, lab_license_id, client_license_id, address_id, industry_id,
    4, strftime('%FT%T', '2020-01-01', n || ' days'), strftime('%FT%T', '2020-01-01', n || ' days'), details
  FROM copies, orders;
  INSERT INTO samples (id, order_number, public_key, last_modified, last_visibly_modified, details)
  SELECT o.id || '.1', o.number, o.id, o.last_modified, o.last_modified, s.details
  FROM orders o, samples s WHERE o.number > 1`;

it('lists in the same order whether a filter leaves few orders or many', async () => {
  const { lab, id } = await startLabWithSample();
  lab.runSql(HISTORY);
  const firstTwo = async (list, filter) =>
    (await lab.api.get(`/v0/labs/${list}`, { ...filter, limit: 2 })).body[list].map((record) => record.id);

  for (const modified_since_time of ['2023-04-01 00:00:00', '2019-01-01 00:00:00']) {
    expect(await firstTwo('orders', { modified_since_time })).toEqual(['O1201', 'O1200']);
    expect(await firstTwo('samples', { modified_since_time })).toEqual([id, 'O1201.1']);
    expect(await firstTwo('samples', { modified_since_time, status_id: 4 })).toEqual(['O1201.1', 'O1200.1']);
  }
  expect(await firstTwo('samples', { status_id: 3 })).toEqual([id]);

  const database = connect(join(lab.dataDir, 'lims.sqlite'), { readonly: true });
  const filters = [{ modifiedSince: '2023-04' }, { modifiedSince: '2019', statusId: 3 }, { statusId: 4 }];
  expect(filters.map((filter) => ordersFor(database, filter))).toEqual([
    'orders o INDEXED BY orders_by_change',
    'orders o INDEXED BY orders_by_status',
    'orders o',
  ]);
  database.close();
});

it('gives a late page of samples in the same order as an early one, and none of another lab', async () => {
  const { lab, id } = await startLabWithSample();
  lab.runSql(HISTORY);
  lab.runSql(`UPDATE orders SET ordered_date = '2019-01-01T00:00:00' WHERE number IN (2, 3);
    UPDATE samples SET order_number = 2 WHERE id = 'O4.1'`);
  async function page(start, limit) {
    const { body } = await lab.api.get('/v0/labs/samples', { start, limit });
    return [body.samples.map((sample) => sample.id), body.more_results];
  }

  expect(await page(0, 2)).toEqual([[id, 'O1201.1'], true]);
  expect(await page(1196, 4)).toEqual([['O6.1', 'O5.1', 'O2.1', 'O4.1'], true]);
  expect(await page(1199, 2)).toEqual([['O4.1', 'O3.1'], false]);
  expect(await page(1200, 5)).toEqual([['O3.1'], false]);
  expect(await page(1201, 5)).toEqual([[], false]);

  lab.runSql(`INSERT INTO organizations (id, kind, name, order_code, last_modified) VALUES (99, 'lab', 'Other', 'OTH', '');
    UPDATE orders SET lab_id = 99 WHERE number = 1000`);
  expect(await page(1199, 2)).toEqual([['O3.1'], false]);
});

it('upgrades a database of the first version, and lists what it held', async () => {
  const lab = await startLab();
  const order = await lab.order({ status_id: 3 });
  lab.runSql('DROP INDEX orders_by_change; DROP INDEX orders_by_status; PRAGMA user_version = 1');

  const address = { host: '127.0.0.1', port: 0 };
  const upgraded = await startLocalLims({ dataDir: lab.dataDir, address, log: console });
  const { body } = await signedApi(upgraded.url, upgraded.labKey).get('/v0/labs/samples', { status_id: 3 });
  await upgraded.close();
  expect(body.samples.map(({ id }) => id)).toEqual([order.samples[0].id]);
  expect(column(join(lab.dataDir, 'lims.sqlite'), 'PRAGMA user_version')).toEqual([MIGRATIONS.length]);
});
