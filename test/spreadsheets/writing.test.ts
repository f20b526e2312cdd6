import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { read, utils } from 'xlsx';
import { csvFile } from '../../main/spreadsheets/csv.ts';
import { widthsToFit, xlsxFile } from '../../main/spreadsheets/xlsx.ts';

const bytesOf = async (file) => Buffer.from(await file.arrayBuffer());

test.each([
  ['=1+1', "'=1+1"],
  ['+1', "'+1"],
  ['-2+3', "'-2+3"],
  ['@SUM(A1)', "'@SUM(A1)"],
  ['  =1+1', "'  =1+1"],
  ['\t=1+1', "\t'=1+1"],
  ['=1+1\nsecond line', `"'=1+1\nsecond line"`],
  ['rerun;=1+1', "rerun;'=1+1"],
  ['Δ9-THC, "high"', '"Δ9-THC, ""high"""'],
  [-0.5, '-0.5'],
  [null, ''],
])('a CSV cell %j is written as %j', async (cell, written) => {
  const bytes = await bytesOf(csvFile('a.csv', [['x', cell]]));
  expect(bytes.toString('utf8')).toBe(`\ufeffx,${written}\r\n`);
});

test('a workbook holds text as it was given, numbers as numbers, and no formula', async () => {
  const row = ['=1+1', '00123', '2401.0010', 'MAR 3', '_x0041_', '<b>&"Δ"', 'a\u0001b\nc', 1.5];
  const bytes = await bytesOf(await xlsxFile('a.xlsx', [{ name: 'Trail', rows: [row] }]));

  expect(utils.sheet_to_json(read(bytes).Sheets.Trail, { header: 1 })).toEqual([row]);
  expect(strFromU8(unzipSync(bytes)['xl/worksheets/sheet1.xml'])).not.toMatch(/<f[ >]/);
});

test('text too long for a cell is cut, and says so', async () => {
  const bytes = await bytesOf(await xlsxFile('a.xlsx', [{ name: 'Trail', rows: [['x'.repeat(40_000)]] }]));
  const text = read(bytes).Sheets.Trail.A1.v;
  expect(text).toHaveLength(32_767);
  expect(text).toMatch(/^x+… \(cut here/);
});

test('columns fit their longest cell, within bounds', () => {
  const rows = [
    ['ID', 'Analyte', 'Note'],
    [null, 'Cannabidiol', 'x'.repeat(99)],
  ];
  expect(widthsToFit(rows, { narrowest: 6, widest: 40 })).toEqual([6, 13, 40]);
});
