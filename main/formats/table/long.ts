import type { Injection } from '../../../shared/readings.ts';
import { alignmentProblem } from './alignment.ts';
import { isBlank } from './amounts.ts';
import { hasName, isStatistic } from './asides.ts';
import type { Block } from './blocks.ts';
import { addressOf, isFilled, type Row } from './cells.ts';
import { type Columns, type Fields, fieldsOf, type Heading } from './columns.ts';
import {
  type Details,
  type DraftInjection,
  draftReading,
  type InjectionField,
  type ReadingField,
  UNNAMED,
} from './draft.ts';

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
