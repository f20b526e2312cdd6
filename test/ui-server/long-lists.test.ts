import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { openDatabase } from '../../main/data-folder/sqlite.ts';
import { EMBEDDED_LIMS as lims } from '../../main/store/connection.ts';
import { countWork } from '../../main/store/counts.ts';
import { exportsReadOtherwise } from '../../main/store/exports.ts';
import { FIRST_SCHEMA } from '../../main/store/migrations/first-schema.ts';
import { knownSampleKinds, saveSample } from '../../main/store/mirror.ts';
import { insertRow } from '../../main/store/prep-rows.ts';
import { reportedLabels } from '../../main/store/reported-labels.ts';
import { forgetMirror } from '../../main/store/restored.ts';
import { openResults } from '../../main/store/results.ts';
import { Store } from '../../main/store/store.ts';
import { listExports } from '../../main/ui-server/views/exports.ts';
import { lookUp } from '../../main/ui-server/views/find-samples.ts';
import { listOrders } from '../../main/ui-server/views/orders.ts';
import { listRows } from '../../main/ui-server/views/prep.ts';
import { listResults } from '../../main/ui-server/views/results.ts';
import { listRuns } from '../../main/ui-server/views/runs.ts';
import { tempDir } from '../support/temp.ts';
import { indexAll, prepRowOf, sampleId, sampleOf, storeWith } from './rows.ts';

const FIRST_PAGE = { search: '', page: 1 };
const idsOf = ({ items }) => items.map(({ id }) => id);
const unmatched = (store) => idsOf(listRows(store, { ...FIRST_PAGE, filter: 'unmatched' }));

describe('a long list', () => {
  it('says where it stopped counting, and can be paged to its end', () => {
    const store = storeWith(1060);
    const orders = (query) => listOrders(store, { ...FIRST_PAGE, sort: 'newest', ...query });
    expect(orders({})).toMatchObject({ total: 1000, hasMore: true });
    expect(orders({ search: 'flower' })).toMatchObject({ total: 200, hasMore: true });
    const last = orders({ page: 22 });
    expect([last.total, last.hasMore, idsOf(last).length, idsOf(last).at(-1)]).toEqual([
      1060,
      undefined,
      10,
      'O-1',
    ]);

    const results = listResults(store, { ...FIRST_PAGE, states: ['delivered'] });
    expect([results.total, results.hasMore]).toEqual([1060, undefined]);
    expect(listExports(store, FIRST_PAGE).total).toBe(1060);
  });

  it('has each run once, where those that need attention fill more than a page', () => {
    const store = storeWith(120);
    store.run("UPDATE results SET state = 'held' WHERE id <= 60");
    const ids = [1, 2, 3].flatMap((page) =>
      idsOf(listRuns(store, { search: '', page, attentionFirst: true })),
    );
    const downFrom = (id) => Array.from({ length: 60 }, (_, index) => id - index);
    expect(ids).toEqual([...downFrom(60), ...downFrom(120)]);
  });

  it('finds the files since a time, though the clock was set back', () => {
    const store = storeWith(4);
    store.run("UPDATE exports SET received_at = '2020-01-01T00:00:00.000Z' WHERE id IN (1, 3)");
    expect(idsOf(listExports(store, { ...FIRST_PAGE, since: '2021-01-01T00:00:00.000Z' }))).toEqual([4, 2]);
  });
});

describe('the counts', () => {
  it('follow every change, and no change that is undone', () => {
    const store = storeWith(5);
    store.run("UPDATE results SET state = 'parked' WHERE id <= 2");
    store.run('DELETE FROM results WHERE id IN (1, 5)');
    store.run("UPDATE exports SET status = 'refused' WHERE id = 1");
    store.rehearse(() => store.run("UPDATE results SET state = 'queued'"));
    expect(countWork(store)).toEqual({
      exports: { read: 4, refused: 1 },
      results: { held: 0, queued: 0, delivered: 2, parked: 1 },
    });
  });
});

describe('the prep rows that have no sample', () => {
  it('follow the mirror', () => {
    const store = storeWith(1);
    const row = insertRow(store, 1, prepRowOf('J-77_10x'));
    saveSample(store, lims, sampleOf(2, { limsId: 'J-7' }));
    expect(unmatched(store)).toEqual([row]);
    saveSample(store, lims, sampleOf(2, { limsId: 'J-77' }));
    expect(unmatched(store)).toEqual([]);
    saveSample(store, lims, sampleOf(2, { limsId: 'J-78' }));
    expect(unmatched(store)).toEqual([row]);
    saveSample(store, 'https://other.example', sampleOf(2, { limsId: 'J-77' }));
    expect(unmatched(store)).toEqual([row]);
    forgetMirror(store, 'https://other.example');
    forgetMirror(store, lims);
    expect(unmatched(store)).toEqual([1, row]);
  });
});

describe('what runs often', () => {
  it.each([
    ['exports_by_reading (instrument_id=? AND read_with<?)', (store) => exportsReadOtherwise(store, 1, '{}')],
    ['results_ignored_by_time (state=? AND updated_at>?)', (store) => openResults(store, '2026')],
    ['injections_by_instrument (instrument_id=?)', (store) => reportedLabels(store, 1)],
    ['samples_by_kinds (lims=? AND kinds>?)', (store) => knownSampleKinds(store, lims)],
    ['orders_by_folded_lims_id (lims=? AND lims_id=?)', (store) => lookUp(store, 'PO-1')],
  ])('uses the index %s', (index, work) => {
    const store = storeWith(0);
    const spies = [vi.spyOn(store, 'all'), vi.spyOn(store, 'column')];
    work(store);
    const queries = spies.flatMap((spy) => spy.mock.calls);
    const steps = queries.flatMap(([sql, ...values]) => store.all(`EXPLAIN QUERY PLAN ${sql}`, ...values));
    expect(steps.map(({ detail }) => detail).join('\n')).toContain(index);
  });
});

describe('a database of the first version', () => {
  /** Returns its path. It has the rows of `source`, in the tables and columns that it knows. */
  function firstVersionOf(source) {
    const path = join(tempDir(), 'bridge.sqlite');
    const database = openDatabase(path, [FIRST_SCHEMA]);
    database.prepare('ATTACH ? AS source').run(source.get('PRAGMA database_list').file);
    const tables = database.prepare(
      "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite*'",
    );
    for (const table of tables.pluck().all()) {
      const columns = database.pragma(`main.table_info(${table})`).map(({ name }) => name);
      database.exec(`INSERT INTO ${table} SELECT ${columns} FROM source.${table}`);
    }
    database.close();
    return path;
  }

  it('is counted as it is, and has the same lists once it is upgraded', () => {
    const source = storeWith(3);
    insertRow(source, 1, prepRowOf('Unknown'));
    const listsOf = (store) => [
      countWork(store),
      unmatched(store),
      listOrders(store, { search: sampleId(2), page: 1, sort: 'newest' }),
      listResults(store, { ...FIRST_PAGE, states: ['delivered'] }),
      listExports(store, { search: 'run 3', page: 1 }),
    ];
    const path = firstVersionOf(source);
    const reader = Store.openToRead(path);
    expect(countWork(reader)).toEqual(countWork(source));
    reader.close();

    const upgraded = Store.open(path);
    onTestFinished(() => upgraded.close());
    expect(listsOf(upgraded)).toEqual(listsOf(source));
    indexAll(upgraded);
    expect(listsOf(upgraded)).toEqual(listsOf(source));
    expect(upgraded.column('PRAGMA integrity_check')).toEqual(['ok']);
  });
});
