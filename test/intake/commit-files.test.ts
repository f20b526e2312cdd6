import { expect, test } from 'vitest';
import { createCommitter } from '../../main/intake/recording/commit-files.ts';
import { CommitSize } from '../../main/intake/recording/commit-size.ts';
import { evaluateOrigins } from '../../main/results/evaluate.ts';
import { getInstrument, updateInstrument } from '../../main/store/instruments.ts';
import { storedLab } from '../results/stored-lab.ts';

function setUp(onEvaluated = (_store) => {}, settings = {}) {
  const lab = storedLab(settings);
  const { store, review } = lab;
  const commits = [];
  const commit = createCommitter(
    {
      store,
      log: { info() {}, warn() {}, error() {} },
      onInjections(originIds) {
        evaluateOrigins(review, originIds);
        onEvaluated(store);
        commits.push(originIds.length);
      },
      onPrep() {},
      onChange() {},
    },
    { readings: 120, took() {} },
  );
  const fileOf = (name, minute, amounts) => lab.read(`${minute}.csv`, [{ name, minute, amounts }]);
  const column = (sql) => store.all(sql).flatMap(Object.values);
  return { ...lab, commit, commits, fileOf, column };
}

test('small files share a commit, in their order, and a large one has its own', async () => {
  const { commit, commits, fileOf, column } = setUp();
  const many = Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`Peak ${index}`, 1]));
  await commit([fileOf('S-1', 1), fileOf('S-2', 2), fileOf('Rinse', 3, many), fileOf('S-3', 4)]);
  expect(commits).toEqual([2, 1, 1]);
  expect(column('SELECT sample_id FROM deliveries ORDER BY id')).toEqual(['S-1', 'S-2', 'S-3']);
});

test('a commit is given as many readings as would take 25 ms, none at first, and then from 120 to 480', () => {
  const size = new CommitSize();
  const after = (readings, ms) => {
    size.took(readings, ms);
    return size.readings;
  };
  expect(size.readings).toBe(0);
  expect([after(30, 70), after(30, 5), after(150, 0), after(480, 50)]).toEqual([120, 150, 480, 240]);
  // Refused files, and those that always go alone, say nothing of the speed.
  expect([after(0, 1), after(Number.POSITIVE_INFINITY, 900)]).toEqual([240, 240]);
});

test('two injections of a sample in one commit are held, and neither is queued', async () => {
  const { commit, fileOf, column } = setUp();
  await commit([fileOf('S-1', 1, { Lead: 1 }), fileOf('S-1', 2, { Lead: 2 })]);
  expect(column('SELECT state FROM results')).toEqual(['held']);
  expect(column('SELECT id FROM deliveries')).toEqual([]);
});

test('a file that cannot be stored leaves nothing behind, and keeps out no other', async () => {
  const fault = new Error('A fault');
  const { commit, fileOf, column } = setUp((store) => {
    if (store.get("SELECT 1 FROM results WHERE sample_id = 'S-2'")) throw fault;
  });
  const files = [fileOf('S-1', 1), fileOf('S-2', 2), fileOf('S-3', 3)];
  expect([...(await commit(files))]).toEqual([[files[1], fault]]);
  expect(column('SELECT path FROM files')).toEqual(['1.csv', '3.csv']);
  expect(column('SELECT path FROM exports')).toEqual(['1.csv', '3.csv']);
  expect(column('SELECT sample_id FROM deliveries ORDER BY id')).toEqual(['S-1', 'S-3']);
});

test('a file is stored once if two watches took it, and not at all if the settings changed meanwhile', async () => {
  const { store, instrumentId, commit, fileOf, column } = setUp();
  await Promise.all([commit([fileOf('S-1', 1)]), commit([fileOf('S-1', 1)])]);
  const waiting = commit([fileOf('S-2', 2)]);
  updateInstrument(store, instrumentId, {
    ...getInstrument(store, instrumentId).settings,
    decimalMark: 'comma',
  });
  await waiting;
  expect(column('SELECT path FROM exports')).toEqual(['1.csv']);
  expect(column('SELECT path FROM files')).toEqual(['1.csv']);
});

test('a failed CCV that ends one file and opens the next holds the samples of both, though they come together', async () => {
  const qc = { criteria: { '*': { ccvAmount: '1', blankMax: '0.5' } } };
  const { commit, read, column } = setUp(undefined, { qc });
  const failed = { name: 'CCV2', amounts: { Lead: 2 } };
  const first = [{ name: 'S-1' }, { name: 'CCV1' }, { name: 'Blank', amounts: { Lead: 0 } }];
  await commit([read('a.csv', first)]);
  const states = () => column('SELECT state FROM results WHERE sample_id IS NOT NULL ORDER BY sample_id');
  expect(states()).toEqual(['queued']);
  await commit([
    read('a.csv', [...first, failed]),
    read('b.csv', [failed, { name: 'S-2' }, { name: 'CCV3' }]),
  ]);
  expect(states()).toEqual(['held', 'held']);
});
