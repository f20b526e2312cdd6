import { decimal } from '../../../shared/decimal.ts';
import type { FileFactors } from '../../../shared/readings.ts';
import { UserError } from '../../basics/errors.ts';
import { hasFigure, isBlank } from '../table/amounts.ts';
import { type Cell, filledCells, firstText, type Row, type Table, textAt } from '../table/cells.ts';
import { findColumns, headingsOf, isLabel, missingColumn } from '../table/columns.ts';
import { CutShortError } from '../table/cut-short.ts';
import type { DraftInjection, DraftReading, Format, Warn } from '../table/draft.ts';
import { readLong } from '../table/long.ts';
import { mergeViews } from '../table/repeats.ts';
import { hasRow, rowOpening } from '../table/row-tests.ts';
import { cutAt, cutIntoParts, type Parts } from '../table/sections.ts';
import { hasLabel, headOf } from './totalchrom-head.ts';

const ADJUSTED = 'Adjusted Amount';
// "Amount [%]" is a share of the total, and is never read.
const READING = {
  analyte: ['Component Name'],
  amount: [ADJUSTED, 'Raw Amount'],
  response: ['Area'],
  flags: ['Cal. Range'],
};
/** What TotalChrom divides an area by when a peak has no calibration. */
const DEFAULT_RESPONSE_FACTOR = 1_000_000;
const NO_AREAS =
  'The report has no "Area" column, so the figure that TotalChrom gives an uncalibrated peak cannot be told ' +
  'from an amount. Add the column to the report.';

const opensReport = hasLabel('Software Version');
const hasTime = hasLabel('Data Acquisition Time');
const REPORTS: Parts = { opens: opensReport, label: '"Software Version"', onceInEach: [hasTime] };
const isEnd = rowOpening(/^report stored in/i);
const isRule = (row: Row) =>
  filledCells(row).length > 1 && filledCells(row).every(({ text }) => /^-{3,}$/.test(text));
const opensMissing = (row: Row) =>
  filledCells(row).some(({ text }) => isLabel(text, 'Missing Component Report'));

/** TotalChrom's ASCII report of one injection. */
export const totalChrom: Format = {
  id: 'perkinelmer-totalchrom-tx0',
  name: 'PerkinElmer TotalChrom report',
  conventions: { zeroIsNoPeak: true, isPlaceholder },
  recognises: (table) => hasRow(table, opensReport) && hasRow(table, hasTime),
  checkEnd({ sheets }) {
    const rows = cutAt(sheets[0]?.rows ?? [], opensReport).at(-1) ?? [];
    if (rows.some(isEnd)) return 'complete';
    // One rule is under the headings, and one over the totals.
    if (rows.filter(isRule).length > 1) return 'doubtful';
    throw new CutShortError(
      'The TotalChrom report stops before its totals, so it is cut short. Export it again.',
    );
  },
  read: (table, warn) =>
    table.sheets
      .flatMap(({ rows }) => cutIntoParts(rows, REPORTS))
      .flatMap((rows) => readReport(rows, table, warn)),
};

function readReport(rows: Row[], { delimiter }: Table, warn: Warn): DraftInjection[] {
  const fields = headOf(rows);
  const warning = rows.find(rowOpening(/^warning\b/i));
  if (warning) warn(`TotalChrom says of ${fields.sample?.text}: "${firstText(warning)}". Check its peaks.`);

  const missingAt = rows.findIndex(opensMissing);
  const tables = tablesIn(missingAt < 0 ? rows : rows.slice(0, missingAt));
  if (tables.length === 0) {
    throw new UserError(
      `The TotalChrom report of ${fields.sample?.text} has no table of peaks. Export it again.`,
    );
  }

  // A group report lists its members again.
  const views = tables.map(({ header, peaks }): DraftInjection => {
    const reading = findColumns(headingsOf(header), READING);
    const [analyte, amount] = [reading.get('analyte'), reading.get('amount')];
    if (!analyte || !amount) throw missingColumn(header, analyte ? ADJUSTED : 'Component Name');
    if (!reading.has('response')) warn(NO_AREAS);
    const block = { above: [], header, rows: peaks.filter((row) => textAt(row, analyte.column)), delimiter };
    const applied = { dilution: isLabel(amount.key, ADJUSTED) };
    const readings = readLong(block, { injection: new Map(), reading, applied, fields });
    return { row: header, fields, applied, readings: readings.flatMap((one) => one.readings).map(flagged) };
  });
  const injections = mergeViews(views, () => '');
  const found = injections[0]?.readings ?? [];
  const missing = missingAt < 0 ? [] : missingComponents(rows.slice(missingAt + 1));
  found.push(...missing.filter(({ analyte }) => !found.some((one) => one.analyte === analyte)));
  return injections;
}

/** Each table has two rows of headings and a rule, then its peaks up to the rule over the totals. */
function tablesIn(rows: Row[]) {
  return rows.flatMap((rule, index) => {
    const [upper, lower] = [rows[index - 2], rows[index - 1]];
    if (!isRule(rule) || !upper || !lower || [upper, lower].flatMap(filledCells).some(hasFigure)) return [];
    const cells = rule.cells.map((_, column) => ({
      text: `${textAt(upper, column)} ${textAt(lower, column)}`.trim(),
    }));
    const below = rows.slice(index + 1);
    const end = below.findIndex((row) => isRule(row) || isEnd(row));
    return [{ header: { ...upper, cells }, peaks: end < 0 ? below : below.slice(0, end) }];
  });
}

function flagged(reading: DraftReading): DraftReading {
  const { amount, response, flags } = reading;
  if (isBlank(amount)) {
    const hasPeak = !response || /[1-9]/.test(response.text);
    if (hasPeak) return { ...reading, flag: 'uncalibrated' };
    return { ...reading, amount: notFound(amount), raw: amount.text };
  }
  if (flags?.text === '+') return { ...reading, flag: 'over-range' };
  return flags?.text === '-' ? { ...reading, flag: 'below-range' } : reading;
}

/** The components that have no peak, each with the time at which it was expected. */
function missingComponents(rows: Row[]): DraftReading[] {
  return rows.flatMap((row) => {
    const cells = filledCells(row);
    const name = cells.find((cell) => /\p{L}/u.test(cell.text));
    const isTimed = cells.some((cell) => cell !== name && hasFigure(cell));
    return name && isTimed ? [{ analyte: name.text, amount: notFound(name), raw: '' }] : [];
  });
}

function notFound({ row, column }: Cell): Cell {
  return { text: 'ND', row, column };
}

/** The amount is the area over a million, to the places shown, before or after the factors. */
function isPlaceholder(
  amount: string,
  area: string,
  { dilution = '1', sampleAmount = '1' }: FileFactors,
): boolean {
  if (decimal(area).isZero()) return false;
  const lastPlace = decimal(`1e-${amount.split('.')[1]?.length ?? 0}`);
  const raw = decimal(area).dividedBy(DEFAULT_RESPONSE_FACTOR);
  return [raw, raw.times(dilution), raw.times(dilution).dividedBy(sampleAmount)].some((expected) =>
    expected.minus(amount).abs().lt(lastPlace),
  );
}
