import type { ParsedExport, Reading } from '../../../shared/readings.ts';
import { UserError } from '../../basics/errors.ts';
import { describeRow, type Row, type Table } from './cells.ts';

/** A refusal that the file's writer may yet mend, because what is missing is the file's end. */
export class CutShortError extends UserError {}

/** For a file that stops inside its last part, such as a compound or a sample. */
export function stopsInside(lastRow: Row, part: string): CutShortError {
  return new CutShortError(
    `The file stops at ${describeRow(lastRow)}, before the end of its last ${part}, so it is cut short. Export it again.`,
  );
}

export function lastRowOf(table: Table): Row | undefined {
  return table.sheets.at(-1)?.rows.at(-1);
}

export function endsWithEmptyLine({ text = '' }: Table): boolean {
  return text.endsWith('\n\n');
}

/** Software ends its lines, so a figure at the very end of a row of results may be the start of a longer one. */
export function endsInFigure(table: Table, { injections }: ParsedExport): boolean {
  const last = lastRowOf(table);
  if (!last?.unfinished || !/\d$/.test(last.cells.at(-1)?.text ?? '')) return false;
  const isInLast = ({ at }: Reading) => at.replace(/^\D+/, '') === String(last.number);
  return injections.some(({ readings }) => readings.some(isInLast));
}

/** Whether the parts of a file are all one size, but for a smaller last one. */
export function isLastShort(sizes: number[]): boolean {
  const [usual, ...others] = new Set(sizes.slice(0, -1));
  return usual !== undefined && others.length === 0 && (sizes.at(-1) ?? 0) < usual;
}
