import { UserError } from '../../basics/errors.ts';
import { STATISTIC } from '../table/asides.ts';
import {
  type Cell,
  cellAt,
  describeRow,
  filledCells,
  firstText,
  type Row,
  type Table,
  textAt,
} from '../table/cells.ts';
import { isLastShort, stopsInside } from '../table/cut-short.ts';
import type { DraftInjection, DraftReading, Format, Warn } from '../table/draft.ts';
import { groupRows } from '../table/grouping.ts';
import { isNonZero, requireAmounts } from '../table/peaks.ts';
import { hasRow, rowWithText } from '../table/row-tests.ts';

/** The export has no headings, so these are its fields' numbers, from 1. */
const FIELD = {
  type: 2,
  sample: 3,
  date: 4,
  element: 7,
  mode: 8,
  wavelength: 9,
  unit: 11,
  meanAmount: 22,
  flag: 26,
  driftNote: 31,
  firstIntensity: 32,
  meanIntensity: 42,
  last: 44,
};
const QUANTITATIVE = /^quant$/i;
const RANGE_FLAGS: [DraftReading['flag'], RegExp][] = [
  ['over-range', /\bH\b/i],
  ['below-range', /\bL\b/i],
];

/** ICPEsolution's text output: a row for each sample and wavelength. */
export const icpe: Format = {
  id: 'shimadzu-icpe',
  name: 'Shimadzu ICPE',
  recognises: (table) =>
    hasRow(table, rowWithText(QUANTITATIVE), (row) => modeColumnOf(row, QUANTITATIVE) !== undefined),
  checkEnd(table) {
    const sizes = readRows(table, () => {}).map(({ readings }) => readings.length);
    return isLastShort(sizes) ? 'doubtful' : 'complete';
  },
  read: (table, warn) =>
    requireAmounts(
      readRows(table, warn),
      'Calibrate the elements, recalculate, and export the samples again.',
    ),
};

/** The mode stands between an element and its wavelength, and the other fields are counted from it. */
function modeColumnOf(row: Row, mode: RegExp): number | undefined {
  const column = row.cells.findIndex(
    (cell, index) =>
      index >= FIELD.mode - 1 &&
      mode.test(cell?.text ?? '') &&
      /^[a-z]{1,2}$/i.test(textAt(row, index - 1)) &&
      /^\d{3}([.,]\d+)?$/.test(textAt(row, index + 1)),
  );
  return column < 0 ? undefined : column;
}

function readRows(table: Table, warn: Warn): DraftInjection[] {
  const rows = table.sheets.flatMap((sheet) => sheet.rows);
  return groupRows(
    rows.flatMap((row) => {
      const modeColumn = modeColumnOf(row, QUANTITATIVE);
      if (modeColumn !== undefined) return readRow(row, modeColumn);
      if (STATISTIC.test(firstText(row))) return [];
      if (modeColumnOf(row, /^qual/i) !== undefined) {
        warn('The qualitative results are estimates, and were not read.');
      } else if (filledCells(row).length >= FIELD.mode) {
        throw misfit(row);
      } else if (row.unfinished) {
        throw stopsInside(row, 'row');
      }
      return [];
    }),
  );
}

function readRow(row: Row, modeColumn: number): DraftInjection {
  const field = (name: keyof typeof FIELD) => cellAt(row, modeColumn + FIELD[name] - FIELD.mode);
  const response = field('meanIntensity');
  const lastFilled = row.cells.findLastIndex(Boolean);
  // With no headings, only its shape shows that a row has the fields that are known.
  const isNumber = ({ text }: Cell) => /^-?\d/.test(text);
  const fits =
    lastFilled <= field('last').column &&
    !isNumber(field('driftNote')) &&
    [field('firstIntensity'), response].every(isNumber);
  if (!fits) throw row.unfinished ? stopsInside(row, 'row') : misfit(row);

  const [amount, flags, type] = [field('meanAmount'), field('flag'), field('type')];
  const reading: DraftReading = {
    analyte: `${field('element').text} ${field('wavelength').text.replace(',', '.')}`,
    amount,
    unit: field('unit'),
    flags,
    flag: RANGE_FLAGS.find(([, pattern]) => pattern.test(flags.text))?.[0],
  };
  // A calibrator is given no amount, which is no fault of its curve.
  if (amount.text !== '' || !/^cal/i.test(type.text)) {
    reading.response = response;
    if (amount.text === '' && isNonZero(response)) reading.flag = 'uncalibrated';
  }
  return {
    row,
    fields: { sample: field('sample'), type, date: field('date') },
    applied: {},
    readings: [reading],
  };
}

function misfit(row: Row): UserError {
  return new UserError(
    `The fields in ${describeRow(row)} are not the ${FIELD.last} of an ICPE export, and there are no headings ` +
      'to go by. Export it again with every item, or describe the columns once in the format builder.',
  );
}
