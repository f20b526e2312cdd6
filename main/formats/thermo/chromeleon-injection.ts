import { hasFigure } from '../table/amounts.ts';
import { type Cell, cellAt, filledCells, firstText, type Row, type Table, textAt } from '../table/cells.ts';
import { type Fields, findColumns, headingsOf, isLabel } from '../table/columns.ts';
import { dateText } from '../table/dates.ts';
import type { DraftInjection, InjectionField } from '../table/draft.ts';
import { readLong } from '../table/long.ts';
import { mergeViews } from '../table/repeats.ts';
import { rowWith, rowWithText } from '../table/row-tests.ts';
import { cutAt } from '../table/sections.ts';
import { INJECTION, isChannel, textOf } from './chromeleon-columns.ts';

const READING = {
  analyte: ['Peak Name'],
  amount: ['Amount'],
  response: ['Area', 'Height'],
  number: ['No.'],
};

export const isPeakHeader = rowWith(['No.'], READING.analyte);

export const opensInjection = rowWithText(/^(injection|sample) name ?:$/i);

/** Each sheet of a report repeats the injection's head, and some repeat its peaks. */
export function readPeakTables({ sheets, delimiter }: Table): DraftInjection[] {
  const views = sheets
    .flatMap(({ rows }) => cutAt(rows, opensInjection))
    .flatMap((rows) => {
      const head = headOf(rows.slice(0, Math.max(0, rows.findIndex(isPeakHeader))));
      return cutAt(rows, isPeakHeader).flatMap((peaks) => readPeaks(peaks, head, delimiter));
    });
  return mergeViews(views, ({ fields }) => `${fields.sample?.text} ${dateText(fields.date)}`);
}

/** Labels end in a colon. They are merged over several columns, so the value is the next cell that is filled. */
function headOf(rows: Row[]): Fields<InjectionField> {
  const cells = rows.flatMap(filledCells);
  const isHeadLabel = (cell: Cell) => cell.text.endsWith(':');
  const labels = rows.flatMap(headingsOf).filter(isHeadLabel);
  const fields: Fields<InjectionField> = {};
  for (const [field, label] of findColumns<InjectionField>(labels, INJECTION)) {
    const value = cells.find(({ row, column }) => row === label.row && column > label.column);
    if (value && !isHeadLabel(value)) fields[field] = { ...value, headingUnit: label.headingUnit };
  }
  return fields;
}

function readPeaks([header, ...below]: Row[], fields: Fields<InjectionField>, delimiter: string | null) {
  if (!header) return [];
  const columns = findColumns(headingsOf(header), READING);
  const [analyte, amount, response] = [
    columns.get('analyte'),
    columns.get('amount'),
    columns.get('response'),
  ];
  if (!analyte || !amount) return [];

  const end = below.findIndex((row) => /^total:?$/i.test(firstText(row)) || endsTable(row));
  const body = end < 0 ? below : below.slice(0, end);
  const nameIn = (row: Row) => textOf(cellAt(row, analyte.column));
  // The channel is named under the headings, where a compound such as "Delta_9_THC" would have its amount.
  const namesChannel = (row: Row) =>
    isChannel(nameIn(row) ?? '') && ['', nameIn(row)].includes(textAt(row, amount.column));
  const isPeak = (row: Row) => nameIn(row) !== undefined && !namesChannel(row);
  const [first] = body;
  const underHeading = first && !nameIn(first) && !filledCells(first).some(hasFigure) ? first : undefined;
  const headingUnit = textOf(underHeading && cellAt(underHeading, amount.column)) ?? amount.headingUnit;

  const reading = new Map([
    ['analyte', analyte],
    ['amount', { ...amount, headingUnit }],
    ...(response ? [['response', response] as const] : []),
  ] as const);
  const block = { above: [], header, rows: body.filter(isPeak), delimiter };
  const peaks = readLong(block, { injection: new Map(), reading, applied: {}, fields });
  return [{ row: header, fields, applied: {}, readings: peaks.flatMap(({ readings }) => readings) }];
}

/** The headings of a summary, on a sheet that has both. */
function endsTable(row: Row): boolean {
  return isLabel(firstText(row), 'No.', ...INJECTION.sample);
}
