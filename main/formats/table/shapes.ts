import type { Injection } from '../../../shared/readings.ts';
import { UserError } from '../../basics/errors.ts';
import { MAX_READINGS, tooLarge } from '../limits.ts';
import { isBlank } from './amounts.ts';
import { alignmentProblem, type Block } from './blocks.ts';
import { addressOf, type Cell, cellAt, firstText, type Row, textAt } from './cells.ts';
import { type Columns, type Fields, fieldsOf } from './columns.ts';
import {
  type Details,
  type DraftInjection,
  type DraftReading,
  type InjectionField,
  NAME_FIELDS,
  type ReadingField,
} from './draft.ts';

export const STATISTIC =
  /^(average|mean|%? ?rsd|max(imum)?|min(imum)?|std\.? ?dev\.?|sd|sum|(grand |sub)?totals?):?$/i;
const UNNAMED = '(no name)';

type OtherColumns = Columns<Exclude<ReadingField, 'analyte' | 'amount'>>;

export interface LongLayout {
  injection: Columns<InjectionField>;
  reading: Columns<ReadingField>;
  applied: Injection['applied'];
  /** Where the block's caption names the analyte, as in a block per compound. */
  analyte?: string;
  /** Where the block's caption describes the injection, as in a block per sample. */
  fields?: Fields<InjectionField>;
  details?(row: Row): Details;
}

/** One reading a row. Each comes back as an injection of its own, for `groupRows` to gather. */
export function readLong(block: Block, layout: LongLayout): DraftInjection[] {
  const analyteColumn = layout.reading.get('analyte')?.column;
  const amountHeading = layout.reading.get('amount');
  if (!amountHeading) return [];
  const otherColumns: OtherColumns = new Map();
  for (const [field, heading] of layout.reading) {
    if (field !== 'analyte' && field !== 'amount') otherColumns.set(field, heading);
  }

  const drafts: DraftInjection[] = [];
  block.rows.forEach((row, index) => {
    const own = fieldsOf(row, layout.injection);
    const analyteInRow = analyteColumn === undefined ? '' : textAt(row, analyteColumn);
    if (isStatistic(row, own, analyteInRow)) return;

    const fields = layout.fields ? Object.assign({}, layout.fields, own) : own;
    const analyte = analyteInRow || layout.analyte;
    const amount = cellAt(row, amountHeading.column, amountHeading.headingUnit);
    const others = fieldsOf(row, otherColumns);
    // Notes and footers have no amount, and lack a sample or an analyte.
    // A table of peaks may leave its samples to a caption or another table.
    const isPeak = () => layout.fields && (others.response ?? layout.details?.(row).response);
    if (isBlank(amount) && (!analyte || (!hasName(fields) && !isPeak()))) return;
    if (amount.text === '' && row.cells.filter((cell) => cell?.text).length === 1) return;

    const reading = draftReading(analyte || UNNAMED, amount, others, layout.details?.(row));
    const unnamed = analyte
      ? undefined
      : `The result in cell ${addressOf(amount)} has no analyte. Fill it in.`;
    reading.problem = alignmentProblem(block, index) ?? unnamed ?? reading.problem;
    drafts.push({ row, fields, applied: layout.applied, readings: [reading] });
  });
  return drafts;
}

/** This runs for every reading, and several spreads into one object take many times as long. */
function draftReading(analyte: string, amount: Cell, cells?: Details, details?: Details): DraftReading {
  return Object.assign({ analyte, amount, problem: undefined }, cells, details);
}

export interface AmountColumn {
  analyte: string;
  /** Null for an internal standard that is listed without a concentration. */
  column: number | null;
  /** Where its label is. */
  labelColumn: number;
  unit?: string;
  internalStandard: boolean;
  /** The analyte's other columns, such as its area. */
  others?: OtherColumns;
}

export interface WideLayout {
  injection: Columns<InjectionField>;
  amounts: AmountColumn[];
  applied: Injection['applied'];
  details?(amount: Cell, column: AmountColumn): Details;
}

/** One injection a row, and a column for each analyte. */
export function readWide(block: Block, layout: WideLayout): DraftInjection[] {
  const { injection, amounts, applied } = layout;
  checkReadingCount(block.rows.length * amounts.length);
  return block.rows.flatMap((row, index) => {
    const fields = fieldsOf(row, injection);
    const misaligned = alignmentProblem(block, index);
    const readings = amounts.map((described) => {
      const { analyte, column, labelColumn, unit, internalStandard, others } = described;
      const amount = column === null ? { text: '', row, column: labelColumn } : cellAt(row, column, unit);
      const cells = Object.assign({ internalStandard }, others && fieldsOf(row, others));
      const reading = draftReading(analyte, amount, cells, layout.details?.(amount, described));
      reading.problem = misaligned ?? reading.problem;
      return reading;
    });
    const isNote = !hasName(fields) && readings.every(({ amount }) => isBlank(amount));
    return isNote || isStatistic(row, fields) ? [] : [{ row, fields, applied, readings }];
  });
}

export function checkReadingCount(count: number): void {
  if (count > MAX_READINGS) throw new UserError(tooLarge(`${MAX_READINGS.toLocaleString('en')} readings`));
}

function hasName({ sample, sampleId, dataFile }: Fields<InjectionField>): boolean {
  return Boolean(sample?.text || sampleId?.text || dataFile?.text);
}

/** A row such as "Average" has that word first, and no other name. */
function isStatistic(row: Row, fields: Fields<InjectionField>, analyte = ''): boolean {
  const first = firstText(row);
  if (!STATISTIC.test(first)) return false;
  const names = [...NAME_FIELDS.map((field) => fields[field]?.text), analyte];
  return names.every((name) => !name || name === first);
}
