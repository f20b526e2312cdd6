import type { Injection } from '../../../shared/readings.ts';
import { checkReadingCount } from '../limits.ts';
import { alignmentProblem } from './alignment.ts';
import { isBlank } from './amounts.ts';
import { hasName, isStatistic } from './asides.ts';
import type { Block } from './blocks.ts';
import { type Cell, cellAt } from './cells.ts';
import { type Columns, fieldsOf } from './columns.ts';
import {
  type Details,
  type DraftInjection,
  draftReading,
  type InjectionField,
  type ReadingField,
} from './draft.ts';

type OtherColumns = Columns<Exclude<ReadingField, 'analyte' | 'amount'>>;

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
      const found = others ? Object.assign(fieldsOf(row, others), details) : details;
      const reading = draftReading(analyte, amount, found);
      reading.internalStandard ??= internalStandard;
      reading.problem = misaligned ?? reading.problem;
      return reading;
    });
    const isNote = !hasName(fields) && readings.every(({ amount }) => isBlank(amount));
    return isNote || isStatistic(row, injection) ? [] : [{ row, fields, applied, readings }];
  });
}
