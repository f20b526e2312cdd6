import { expect, test } from 'vitest';
import { openTables } from '../../main/formats/table/open.ts';
import {
  allOf,
  anyOf,
  hasRow,
  rowLabelled,
  rowOpening,
  rowWith,
  rowWithText,
  where,
} from '../../main/formats/table/row-tests.ts';
import { lines, workbook } from './support.ts';

const tableOf = (content) => [...openTables(Buffer.from(content))][0];

const ROWS = [
  ['', 'Batch Name:', 'Run 14'],
  ['Sample', 'Conc. (ppb)', '75 As'],
  ['S1', '0.5', 'Analyte'],
];
const isFirstRow = (row) => row.number === 1;

test.each([
  ['headings, one with a unit', rowWith(['Name', 'Sample'], ['Conc.']), true],
  ['headings that are in different rows', rowWith(['Sample'], ['Analyte']), false],
  ['a text that starts as a figure does', rowWithText(/^\d+ As$/), true],
  ['a bare figure', rowWithText(/0\.5/), false],
  ['a label after an empty cell', rowLabelled('batch name'), true],
  ['a label that is not first', rowLabelled('Run 14'), false],
  ['an opening', rowOpening(/:$/), true],
  ['one of two', anyOf(rowLabelled('Absent'), rowLabelled('S1')), true],
  ['two that are in different rows', allOf(rowLabelled('Sample'), rowLabelled('S1')), false],
  ['a condition that another row meets', where(rowLabelled('S1'), isFirstRow), false],
])("a table's words and its rows give one answer about %s", (_, rowTest, expected) => {
  for (const content of [lines(...ROWS.map(String)), workbook({ Notes: [['Checked']], Data: ROWS })]) {
    const table = tableOf(content);
    expect(table.sheets.flatMap(({ rows }) => rows).some(rowTest)).toBe(expected);
    expect(hasRow(table, rowTest)).toBe(expected);
  }
});

test('no row is looked at in a table that lacks a word which the test needs', () => {
  const table = tableOf(lines(...ROWS.map(String)));
  const looked = [];
  const watched = (rowTest) => Object.assign((row) => looked.push(row) && rowTest(row), rowTest);

  expect(hasRow(table, watched(rowWith(['Sample'], ['Well'])))).toBe(false);
  expect(looked).toEqual([]);
  expect(hasRow(table, watched(rowWith(['Sample'])))).toBe(true);
  expect(looked).toHaveLength(2);
});
