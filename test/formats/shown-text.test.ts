import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { read } from 'xlsx';
import { addShownText } from '../../main/formats/table/shown-text.ts';
import { createContentReader } from '../../main/formats/table/workbook-cells.ts';
import { readingsOf, workbook } from './support.ts';

const FORMATS = [
  ...['General', '0', '0.00', '0.0000', '00000', '0.0%', '#,##0.00', '0.00E+00', '@'],
  ...['"<"0.00', '"ND"', '"S-"0000', '[<0.05]"<0.05";0.00', 'm/d/yy', 'yyyy-mm-dd hh:mm', 'h:mm'],
];
const VALUES = [0, 123, -1, 0.05, 0.049999, 2401.001, 1.5e-7, 1e21, 123456789012, 0.1 + 0.2, 46370.5];
const DIVISION_BY_ZERO = { t: 'e', v: 7 };

const load = (bytes, cellText) => read(bytes, { dense: true, cellNF: true, cellText });
const contentsOf = (book) => book.Sheets.Run['!data'].map((row) => row.map(createContentReader(0)));

test.each([
  ['xlsx', false],
  ['xlsx', true],
  ['xlsb', false],
  ['biff8', false],
  ['biff8', true],
])("cells read as they do with the library's own text (%s, 1904 calendar: %s)", (bookType, date1904) => {
  const rows = [...FORMATS.map((z) => VALUES.map((v) => ({ t: 'n', v, z }))), [DIVISION_BY_ZERO, true, 'ND']];
  const bytes = workbook({ Run: rows }, { bookType, date1904 });
  const book = load(bytes, false);

  expect(addShownText(book)).toBe(true);
  expect(contentsOf(book)).toEqual(contentsOf(load(bytes, true)));
});

test('an error that the library has no code for keeps its text', () => {
  const rows = [
    ['Sample', 'Analyte', 'Result'],
    ['S1', 'THC', DIVISION_BY_ZERO],
  ];
  const parts = unzipSync(workbook({ Run: rows }));
  const sheet = 'xl/worksheets/sheet1.xml';
  parts[sheet] = strToU8(strFromU8(parts[sheet]).replace('#DIV/0!', '#SPILL!'));

  expect(readingsOf(zipSync(parts))).toMatchObject([{ state: 'no-result', raw: '#SPILL!' }]);
});

test('a cell with the value of the one above, but another format, is read for itself', () => {
  const results = ['0.00', '"<"0.00', '0%'].map((z, index) => [`S${index}`, 'THC', { t: 'n', v: 0.05, z }]);
  expect(readingsOf(workbook({ Run: [['Sample', 'Analyte', 'Result'], ...results] }))).toMatchObject([
    { state: 'number', value: '0.05' },
    { state: 'below-limit', limit: '0.05' },
    { state: 'number', value: '5', unit: '%' },
  ]);
});
