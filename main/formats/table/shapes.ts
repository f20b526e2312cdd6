import type { Injection } from '../../../shared/readings.ts';
import { UserError } from '../../basics/errors.ts';
import { MAX_READINGS, tooLarge } from '../limits.ts';
import { alignmentProblem } from './alignment.ts';
import { isBlank } from './amounts.ts';
import type { Block } from './blocks.ts';
import { addressOf, type Cell, cellAt, firstText, isFilled, type Row } from './cells.ts';
import { type Columns, type Fields, fieldsOf, filledUnder, type Heading } from './columns.ts';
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

export interface LongLayout<Extra extends string = never> {
  injection: Columns<InjectionField>;
  reading: Columns<ReadingField>;
  applied: Injection['applied'];
  /** Where the block's caption names the analyte, as in a block per compound. */
  analyte?: string;
  /** Where the block's caption describes the injection, as in a block per sample. */
  fields?: Fields<InjectionField>;
  /** Columns that only `details` understands. */
  extra?: Columns<Extra>;
  details?(cells: Fields<ReadingField | Extra>, row: Row): Details;
}

/** One reading a row. Each comes back as an injection of its own, for `groupRows` to gather. */
export function readLong<Extra extends string = never>(
  block: Block,
  layout: LongLayout<Extra>,
): DraftInjection[] {
  const { applied, details } = layout;
  const columns = new Map<ReadingField | Extra, Heading>([...layout.reading, ...(layout.extra ?? [])]);
  const fieldsIn = createFieldsReader(layout);

  const drafts: DraftInjection[] = [];
  block.rows.forEach((row, index) => {
    const cells = fieldsOf(row, columns);
    const { amount } = cells;
    const analyteInRow = cells.analyte?.text ?? '';
    if (!amount || isStatistic(row, layout.injection, analyteInRow)) return;

    const analyte = analyteInRow || layout.analyte || '';
    const fields = fieldsIn(row, analyte);
    // Notes and footers have no amount, and lack a sample or an analyte.
    if (!(analyte && hasName(fields)) && isBlank(amount)) {
      // A table of peaks may leave its samples to a caption or another table.
      const isPeak = analyte && layout.fields && (cells.response ?? details?.(cells, row).response);
      if (!isPeak) return;
    }
    if (amount.text === '' && row.cells.filter(isFilled).length === 1) return;

    const reading = draftReading(analyte || UNNAMED, amount, cells);
    if (details) Object.assign(reading, details(cells, row));
    const unnamed = analyte
      ? undefined
      : `The result in cell ${addressOf(amount)} has no analyte. Fill it in.`;
    reading.problem = alignmentProblem(block, index) ?? unnamed ?? reading.problem;
    drafts.push({ row, fields, applied, readings: [reading] });
  });
  return drafts;
}

/** The rows of one injection repeat its cells, so they share the first row's until an analyte comes again. */
function createFieldsReader({ injection, fields: ofCaption }: Pick<LongLayout, 'injection' | 'fields'>) {
  const columns = [...injection.values()].map(({ column }) => column);
  const analytes = new Set<string>();
  let first: Row | undefined;
  let fields: Fields<InjectionField> = {};

  return (row: Row, analyte: string): Fields<InjectionField> => {
    if (!first || analytes.has(analyte) || !haveSameCells(row, first, columns)) {
      first = row;
      fields = Object.assign({}, ofCaption, fieldsOf(row, injection));
      analytes.clear();
    }
    analytes.add(analyte);
    return fields;
  };
}

function haveSameCells(one: Row, other: Row, columns: number[]): boolean {
  return columns.every((column) => one.cells[column] === other.cells[column]);
}

/** Every field is spelled out, since objects of one shape are much quicker to fill in and to read. */
function draftReading(analyte: string, amount: Cell, found: Details): DraftReading {
  return {
    analyte,
    amount: found.amount ?? amount,
    unit: found.unit,
    lod: found.lod,
    loq: found.loq,
    response: found.response,
    beforeFactors: found.beforeFactors,
    nominal: found.nominal,
    flags: found.flags,
    raw: found.raw,
    flag: found.flag,
    internalStandard: found.internalStandard,
    rejected: found.rejected,
    problem: found.problem,
  };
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
      const details = layout.details?.(amount, described) ?? {};
      const reading = draftReading(
        analyte,
        amount,
        others ? Object.assign(fieldsOf(row, others), details) : details,
      );
      reading.internalStandard ??= internalStandard;
      reading.problem = misaligned ?? reading.problem;
      return reading;
    });
    const isNote = !hasName(fields) && readings.every(({ amount }) => isBlank(amount));
    return isNote || isStatistic(row, injection) ? [] : [{ row, fields, applied, readings }];
  });
}

export function checkReadingCount(count: number): void {
  if (count > MAX_READINGS) throw new UserError(tooLarge(`${MAX_READINGS.toLocaleString('en')} readings`));
}

function hasName({ sample, sampleId, dataFile }: Fields<InjectionField>): boolean {
  return Boolean(sample?.text || sampleId?.text || dataFile?.text);
}

/** A row such as "Average" has that word first, and no other name. */
function isStatistic(row: Row, injection: Columns<InjectionField>, analyte = ''): boolean {
  const first = firstText(row);
  if (!STATISTIC.test(first)) return false;
  const names = [...NAME_FIELDS.map((field) => filledUnder(row, injection.get(field))?.text), analyte];
  return names.every((name) => !name || name === first);
}
