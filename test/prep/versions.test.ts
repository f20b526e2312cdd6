import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parsePrepSheet } from '../../main/formats/prep-sheet/prep-sheet.ts';
import { recordSheet } from '../../main/prep/record-sheet.ts';
import { saveSample } from '../../main/store/mirror.ts';
import { getSheet, prepEntriesOf } from '../../main/store/prep-sheets.ts';
import { Store } from '../../main/store/store.ts';
import { lines, workbook } from '../formats/support.ts';
import { tempDir } from '../support/temp.ts';

const HEADINGS = 'Sample,Mass (g),Volume (mL),Test';
const NAMES = ['A', 'B', 'C', 'D', 'E', 'F'].map((letter) => `S-${letter}`);

/** Saves one file in each of these versions, written as `A .21`, and returns the masses then in force. */
function inForceAfter(versions, { asWorkbook = false } = {}) {
  const store = storeWith(NAMES.map((id) => ({ id })));
  for (const version of versions) {
    const rows = version
      .split(', ')
      .filter(Boolean)
      .map((row) => row.split(' '));
    const cells = rows.map(([name, mass = '']) => [
      name.length === 1 ? `S-${name}` : name,
      mass,
      '40',
      'Metals',
    ]);
    record(
      store,
      asWorkbook ? workbook({ Prep: [HEADINGS.split(','), ...cells] }) : lines(HEADINGS, ...cells),
    );
  }
  const entries = NAMES.flatMap((sampleId) => prepEntriesOf(store, { lims: 'one', sampleId }, 'metals'));
  return entries
    .map(({ name, prep, problem }) => `${name.at(-1)} ${problem ? 'held' : (prep.mass?.slice(1) ?? '-')}`)
    .join(', ');
}

function storeWith(samples) {
  const store = Store.open(join(tempDir(), 'bridge.sqlite'));
  onTestFinished(() => store.close());
  for (const sample of samples) {
    saveSample(store, 'one', {
      orderId: 'O',
      name: 'Flower',
      limsId: null,
      regulatorId: null,
      packageIds: [],
      kinds: [],
      ...sample,
    });
  }
  return store;
}

function record(store, content) {
  const source = {
    instrumentId: null,
    folder: null,
    path: 'prep.csv',
    importedBy: 'Analyst A',
    hash: 'hash',
  };
  return recordSheet(store, getSheet(store, 1), source, parsePrepSheet(Buffer.from(content)).sheet);
}

const MONDAY = 'A .21, B .22, C .23';

test.each([
  ['a corrected mass replaces the old one', ['A .21, B .29, C .23'], 'A .21, B .29, C .23'],
  ['every mass may be corrected', ['A .31, B .32, C .33'], 'A .31, B .32, C .33'],
  ['sorting changes nothing', ['C .23, A .21, B .22'], MONDAY],
  ['a deleted row is gone', ['A .21, C .23'], 'A .21, C .23'],
  [
    'and stays gone when the sheet is typed over',
    ['A .21, C .23', 'D .24, E .25'],
    'A .21, C .23, D .24, E .25',
  ],
  ['a mass that is cleared is gone', ['A .21, B, C .23'], 'A .21, B -, C .23'],
  ['a corrected ID takes its mass along', ['A .21, D .22, C .23'], 'A .21, C .23, D .22'],
  ['so do all of them', ['D .21, E .22, F .23'], 'D .21, E .22, F .23'],
  ['a text that ends early holds what it lost', ['A .21'], 'A .21, B held, C held'],
  ['until it is whole again', ['A .21', MONDAY], MONDAY],
  ['or corrected', ['A .21', 'A .21, B .29, C .23'], 'A .21, B .29, C .23'],
  ['an emptied sheet erases nothing', [''], MONDAY],
  [
    'nor does one whose masses are cleared for the next day',
    ['A, B, C', 'D .24'],
    `A .21, A -, B .22, B -, C .23, C -, D .24`,
  ],
  ['nor one that is typed over', ['D .24, E .25'], `${MONDAY}, D .24, E .25`],
  ['even row by row', ['D .24, B .22, C .23', 'D .24, E .25, C .23'], `${MONDAY}, D .24, E .25`],
  ['even where one mass recurs by chance', ['D .21, E .25, F .26'], `${MONDAY}, D .21, E .25, F .26`],
  [
    'a sample that is weighed again next day has both rows',
    ['D .24, A .25'],
    'A .21, A .25, B .22, C .23, D .24',
  ],
  ['a mended cell clears its problem', ['A .21, B .2z, C .23', MONDAY], MONDAY],
])('%s', (_, versions, expected) => {
  expect(inForceAfter([MONDAY, ...versions])).toBe(expected);
});

test('a blank on every day’s sheet does not make one day a correction of another', () => {
  expect(inForceAfter(['Blank .5, A .21, B .22', 'Blank .5, D .24'])).toBe('A .21, B .22, D .24');
});

test('a workbook cannot be cut short, so its last row was deleted', () => {
  expect(inForceAfter([MONDAY, 'A .21, B .22'], { asWorkbook: true })).toBe('A .21, B .22');
});

test('only rows that change are evaluated again', () => {
  const store = storeWith([]);
  record(store, lines(HEADINGS, 'S-A,0.21,40,Metals'));
  expect(record(store, lines(HEADINGS, 'S-B,0.22,40,Metals', 's-a,0.210,40.0,Metals'))).toEqual([2]);
});

test('a sample gets the rows of its category that begin with any of its IDs, but not another sample’s', () => {
  const store = storeWith([
    { id: 'S-1', limsId: 'ÖL-7', regulatorId: 'TAG9' },
    { id: 'S-10' },
    { id: 'S-2', regulatorId: 'TAG9' },
  ]);
  const names = ['s-1', 'S-1_20x', 'öl-7-DUP', 'S-10', 'S-2', 'XS-1', 'TAG9'];
  record(store, lines(HEADINGS, ...names.map((name) => `${name},0.2,40,Metals`), 'S-1,0.3,40,Terpenes'));

  const entries = prepEntriesOf(store, { lims: 'one', sampleId: 'S-1' }, 'metals');
  expect(entries.map(({ name }) => name)).toEqual(['s-1', 'S-1_20x', 'öl-7-DUP', 'TAG9']);
  expect(entries[0].row).toEqual({ sheet: 'prep.csv', hash: 'hash', at: 'A2' });
  expect(entries[3].problem).toContain('both S-1 and S-2');
});
