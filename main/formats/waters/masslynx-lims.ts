import { UserError } from '../../basics/errors.ts';
import { type Cell, cellAt, describeRow, firstText, type Row, type Table, textAt } from '../table/cells.ts';
import { isLastShort, lastRowOf, stopsInside } from '../table/cut-short.ts';
import { dateText } from '../table/dates.ts';
import type { DraftInjection, DraftReading, Format, Warn } from '../table/draft.ts';
import { type StandardsByRow, withInternalStandards } from '../table/internal-standards.ts';
import { requireAmounts } from '../table/peaks.ts';
import { hasRow, rowLabelled, rowOpening } from '../table/row-tests.ts';
import { cutAt } from '../table/sections.ts';
import { ADVICE, CONVENTIONS, judgePeak } from './peak.ts';

/** The export has no headings, so these are the numbers of a compound's fields, from 1. */
const FIELD = {
  scan: 3,
  time: 4,
  area: 6,
  response: 8,
  flags: 9,
  amount: 10,
  trace: 12,
  standardNumber: 14,
  standardArea: 15,
};
const FIELDS_OF_SAMPLE = 9;
const NUMBER_OR_EMPTY = /^[-+\d.,e]*$/i;

const isTitle = rowLabelled('LIMS EXPORT FILE:');
const opensCalibration = rowOpening(/^compound \d+ name:/i);
const startOf = (row: Row) => row.cells.findIndex(Boolean);
const endOf = (row: Row) => row.cells.findLastIndex(Boolean);
const widthOf = (row: Row) => endOf(row) - startOf(row) + 1;

/** A sample's row ends in the time at which it was acquired. */
const isSampleRow = (row: Row) =>
  widthOf(row) >= FIELDS_OF_SAMPLE && /^\d\d?:\d\d/.test(dateText(cellAt(row, endOf(row))));
const isCompoundRow = (row: Row) => /^\d+$/.test(firstText(row)) && widthOf(row) > FIELD.trace;

/** A head, then a row for each sample with a row for each of its compounds, then the calibration. */
export const massLynxLims: Format = {
  id: 'waters-masslynx-lims',
  name: 'Waters MassLynx LIMS export',
  conventions: CONVENTIONS,
  recognises: (table) => hasRow(table, isTitle) && table.sheets.some(({ rows }) => rows.some(isSampleRow)),
  checkEnd(table) {
    const lastRow = lastRowOf(table);
    const lastExport = cutAt(table.sheets[0]?.rows ?? [], isTitle).at(-1);
    if (!lastRow || lastExport?.some(opensCalibration)) return 'complete';
    const sizes = samplesIn(table).map((rows) => rows.length);
    if (lastRow.unfinished || isLastShort(sizes)) throw stopsInside(lastRow, 'sample');
    return 'doubtful';
  },
  read(table, warn) {
    const standards: StandardsByRow = new Map();
    const injections = samplesIn(table).flatMap(([row, ...rows]) => {
      const readings = rows.map((compound) => readCompound(compound, standards, warn));
      return row ? [{ row, fields: sampleFields(row), applied: {}, readings }] : [];
    });
    return requireAmounts(withInternalStandards(injections, standards), ADVICE);
  },
};

/** Each sample's row, followed by those of its compounds. */
function samplesIn(table: Table): Row[][] {
  return table.sheets
    .flatMap(({ rows }) => cutAt(rows, isTitle))
    .flatMap((rows) => {
      const first = rows.find((row) => isSampleRow(row) || isCompoundRow(row));
      if (first && !isSampleRow(first)) throw misfit(first);
      const parts = cutAt(rows, (row) => isSampleRow(row) || opensCalibration(row));
      return parts.filter(([row]) => row && isSampleRow(row));
    });
}

/** The export does not quote, so a name with commas spreads over several cells. */
function joined(row: Row, from: number, to: number): Cell {
  const parts = row.cells.slice(from, to + 1).flatMap((cell) => cell?.text ?? []);
  return { text: parts.join(','), row, column: from };
}

function sampleFields(row: Row): DraftInjection['fields'] {
  const [start, end] = [startOf(row), endOf(row)];
  return {
    dataFile: cellAt(row, start),
    sample: joined(row, start + 1, start + 1 + widthOf(row) - FIELDS_OF_SAMPLE),
    date: cellAt(row, end - 1),
    time: cellAt(row, end),
  };
}

function readCompound(row: Row, standards: StandardsByRow, warn: Warn): DraftReading {
  const nameColumn = startOf(row) + 1;
  const scanColumn = columnAfterName(row, nameColumn);
  const field = (name: keyof typeof FIELD) => cellAt(row, scanColumn + FIELD[name] - FIELD.scan);

  const analyte = joined(row, nameColumn, scanColumn - 1).text;
  const [amount, response, flags] = [field('amount'), field('area'), field('flags')];
  // The flags are letters among numbers, and every compound has the number of its standard, or 0.
  const isInPlace =
    NUMBER_OR_EMPTY.test(field('response').text) &&
    !/\d/.test(flags.text) &&
    /^\d+$/.test(field('standardNumber').text);
  if (!isCompoundRow(row) || !analyte || !isInPlace) throw misfit(row);

  standards.set(row, { area: field('standardArea') });
  const peak = { amount, signs: [response, field('time')], flags, trace: field('trace') };
  return { analyte, amount, response, flags, ...judgePeak(peak, warn) };
}

/** A name such as "1,2,4-Trimethylbenzene" runs up to the peak's scan and its two times. */
function columnAfterName(row: Row, nameColumn: number): number {
  const opensPeak = (column: number) =>
    [0, 1, 2].every((offset) => NUMBER_OR_EMPTY.test(textAt(row, column + offset)));
  let column = nameColumn + 1;
  while (!opensPeak(column)) column += 1;
  return column;
}

function misfit(row: Row): UserError {
  return new UserError(
    `The fields in ${describeRow(row)} are not those of a sample or a compound, and there are no headings to ` +
      'go by. Export the file again, with a decimal point, or export the complete summary instead.',
  );
}
