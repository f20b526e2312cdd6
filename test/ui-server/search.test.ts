import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { findEntries } from '../../main/audit/search.ts';
import { createDiskGuard } from '../../main/data-folder/disk.ts';
import { recordAudit } from '../../main/store/audit.ts';
import { EMBEDDED_LIMS as lims } from '../../main/store/connection.ts';
import { insertInjection } from '../../main/store/injections.ts';
import { updateInstrument } from '../../main/store/instruments.ts';
import { saveClient, saveOrder, saveSample } from '../../main/store/mirror.ts';
import { insertRow } from '../../main/store/prep-rows.ts';
import { saveSheet } from '../../main/store/prep-sheets.ts';
import { deleteUnmatchedResult, insertResult, updateResult } from '../../main/store/results.ts';
import { putInRun, updateRun } from '../../main/store/runs.ts';
import { fewCandidates } from '../../main/store/search/candidates.ts';
import { unindexedIds } from '../../main/store/search/indexing.ts';
import { LIST_NAMES } from '../../main/store/search/lists.ts';
import { containing } from '../../main/store/store.ts';
import { listExports } from '../../main/ui-server/views/exports.ts';
import { findSamples } from '../../main/ui-server/views/find-samples.ts';
import { listOrders } from '../../main/ui-server/views/orders.ts';
import { listRows, listSheets } from '../../main/ui-server/views/prep.ts';
import { listResults } from '../../main/ui-server/views/results.ts';
import { listRuns } from '../../main/ui-server/views/runs.ts';
import { keepSearchable } from '../../main/upkeep/keep-searchable.ts';
import {
  evaluationOf,
  indexAll,
  orderOf,
  prepRowOf,
  SETTINGS,
  sampleId,
  sampleOf,
  sheetOf,
  storeWith,
} from './rows.ts';

/** The ids on the first page of each list that finds anything. */
async function found(store, search) {
  const query = { search, page: 1 };
  const lists = {
    results: listResults(store, { ...query, states: ['delivered', 'held'] }).items,
    runs: listRuns(store, { ...query, attentionFirst: true }).items,
    exports: listExports(store, query).items,
    sheets: listSheets(store, query).items,
    rows: listRows(store, query).items,
    orders: listOrders(store, { ...query, sort: 'urgent' }).items,
    samples: findSamples(store, search),
    audit: (await findEntries(store, query)).items,
  };
  const filled = Object.entries(lists).filter(([, items]) => items.length > 0);
  return Object.fromEntries(filled.map(([name, items]) => [name, items.map(({ id }) => id)]));
}

function addUnmatched(store) {
  const originId = insertInjection(store, 1, { identity: 'x', fingerprint: 'x', data: {} });
  putInRun(store, 1, [originId]);
  indexAll(store);
  const identity = { instrumentId: 1, category: 'metals', sample: null, originId };
  return { originId, id: insertResult(store, identity, evaluationOf('Zebra', originId)) };
}

const CHANGES = [
  [
    'a sample is renamed',
    (store) => saveSample(store, lims, sampleOf(2, { name: 'Zebra' })),
    { results: [2], orders: ['O-2'], samples: [sampleId(2)] },
  ],
  [
    'a sample joins an order',
    (store) => saveSample(store, lims, sampleOf(9, { orderId: 'O-2', regulatorId: 'Zebra' })),
    { orders: ['O-2'], samples: [sampleId(9)] },
  ],
  [
    'an order is edited',
    (store) => saveOrder(store, lims, orderOf(1, { limsId: 'Zebra' })),
    { orders: ['O-1'] },
  ],
  ['a client is renamed', (store) => saveClient(store, lims, 1, 'Zebra'), { orders: ['O-2', 'O-1'] }],
  [
    "an order's client comes late",
    (store) => {
      saveOrder(store, lims, orderOf(1, { clientId: 2 }));
      indexAll(store);
      saveClient(store, lims, 2, 'Zebra');
    },
    { orders: ['O-1'] },
  ],
  [
    'a result gets another name',
    (store) => updateResult(store, 1, evaluationOf('Zebra', 1)),
    { results: [1], runs: [1] },
  ],
  ['a result joins a run', addUnmatched, { results: [3], runs: [1] }],
  [
    'an injection moves to another run',
    (store) => {
      updateResult(store, 1, evaluationOf('Zebra', 1));
      indexAll(store);
      putInRun(store, 2, [1]);
    },
    { results: [1], runs: [2] },
  ],
  [
    'a run is relabelled',
    (store) => updateRun(store, 1, { basis: 'file', label: 'Zebra', startedAt: null }),
    { runs: [1] },
  ],
  ['a sheet gains a row', (store) => insertRow(store, 1, prepRowOf('Zebra')), { rows: [3] }],
  [
    'a sheet is renamed',
    (store) => {
      recordAudit(store, { actor: 'Ada', subject: 'prep:1', summary: 'Read' });
      indexAll(store);
      saveSheet(store, 1, sheetOf('Zebra.csv'));
    },
    { sheets: [1], rows: [1], audit: [3] },
  ],
  [
    'an instrument is renamed',
    (store) => updateInstrument(store, 1, { ...SETTINGS, name: 'Zebra' }),
    { results: [2, 1], runs: [2, 1], exports: [2, 1], sheets: [2, 1], audit: [2, 1] },
  ],
];

describe('searching with the index', () => {
  it.each(CHANGES)(
    'finds the new text at once, and after indexing, when %s',
    async (_what, change, expected) => {
      const store = storeWith(2);
      indexAll(store);
      change(store);
      expect(await found(store, 'zebr')).toEqual(expected);
      indexAll(store);
      expect(await found(store, 'zebr')).toEqual(expected);
      // A short list of results is read without the index.
      expect(fewCandidates(store, 'results', 'zebr')).toEqual(expected.results ?? []);
    },
  );

  it('finds an entry by the name that its subject has now', async () => {
    const store = storeWith(1);
    const { id, originId } = addUnmatched(store);
    recordAudit(store, { actor: 'Ada', subject: `result:${id}`, summary: 'Held' });
    indexAll(store);
    updateResult(store, id, evaluationOf('Okapi', originId));
    indexAll(store);
    expect((await found(store, 'Okapi · ICP')).audit).toEqual([2]);
    deleteUnmatchedResult(store, originId);
    indexAll(store);
    expect(await found(store, 'Okapi')).toEqual({});
    expect(await found(store, `Result ${id}`)).toEqual({ audit: [2] });
  });

  it('finds in long lists what reading every row finds', async () => {
    const store = storeWith(450);
    const searches = [
      sampleId(7),
      's-000',
      '0.875',
      'run 12',
      'flower',
      'acres',
      'icp',
      '99',
      '7',
      'nothing',
    ];
    const search = () => Promise.all(searches.map((text) => found(store, text)));
    const unindexed = await search();
    indexAll(store);
    expect(await search()).toEqual(unindexed);
    expect(unindexed[0]).toEqual({
      ...{ results: [7], runs: [7], exports: [7], rows: [7], audit: [7] },
      ...{ orders: ['O-7'], samples: [sampleId(7)] },
    });
    expect(fewCandidates(store, 'results', 'run 12')).toEqual([]);
  });

  it('goes on past candidates that do not fit the filter', async () => {
    const store = storeWith(900);
    store.run("UPDATE exports SET status = 'refused' WHERE id <= 450");
    indexAll(store);
    expect(listExports(store, { search: 'run', page: 1, status: 'refused' }).items[0].id).toBe(450);
    recordAudit(store, { actor: 'Ada', subject: 'data', summary: 'Queued by hand' });
    store.transaction(() => {
      for (let entry = 0; entry < 450; entry += 1)
        recordAudit(store, { actor: 'Bo', subject: 'data', summary: 'Queued' });
    });
    indexAll(store);
    const { items } = await findEntries(store, { search: 'queued', actor: 'Ada' });
    expect(items.slice(0, 2).map(({ id }) => id)).toEqual([901, 900]);
    expect((await findEntries(store, { search: 'queued', below: 3 })).items).toHaveLength(2);
  });

  it('passes over no row that holds the text, whatever its characters', () => {
    const store = storeWith(0);
    const letter = fc.constantFrom(...'aAbB "\'*%_\\^:(-éÉİıßKk😀\u0301\0\ud800', 'OR', 'NOT');
    const letters = fc.array(letter, { minLength: 1, maxLength: 8 });
    const names = fc.sample(letters, 150).map((name) => name.join(''));
    store.transaction(() => {
      for (const [number, name] of names.entries()) saveSample(store, lims, sampleOf(number, { name }));
    });
    indexAll(store);

    const holding = `SELECT order_keys.id FROM samples JOIN order_keys USING (lims, order_id)
      WHERE name LIKE ? ESCAPE '\\'`;
    const property = fc.property(fc.constantFrom(...names), fc.nat(7), fc.nat(5), (name, start, length) => {
      const search = name.slice(start, start + length + 1).toUpperCase();
      const candidates = fewCandidates(store, 'orders', search);
      if (candidates)
        expect(candidates).toEqual(expect.arrayContaining(store.column(holding, containing(search))));
    });
    fc.assert(property, { numRuns: 1000 });
  });

  it('catches up by itself, once the disk has room', async () => {
    const store = storeWith(150);
    const errors = [];
    const space = { free: 0, total: 2 ** 40 };
    const measureSpace = vi.fn(() => space);
    const log = { error: (entry) => errors.push(entry) };
    const stop = keepSearchable(store, createDiskGuard('', { measureSpace }), log, {
      lookEveryMs: 1,
      restMs: 1,
      busyRestMs: 1,
    });
    await expect.poll(() => measureSpace.mock.calls.length).toBeGreaterThan(0);
    expect(unindexedIds(store, 'results', 1)).toEqual([1]);

    space.free = space.total;
    await expect.poll(() => LIST_NAMES.flatMap((list) => unindexedIds(store, list, 1))).toEqual([]);
    stop();
    expect(errors).toEqual([]);
    expect(fewCandidates(store, 'orders', sampleId(123))).toEqual([123]);
  });
});
