import type { ParsedExport, Reading } from '../../../shared/readings.ts';
import { UserError } from '../../basics/errors.ts';
import { describeRow, type Row, type Table, textAt } from './cells.ts';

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

const HALF_A_NUMBER = /^[<>]?-?\d+[.,]$/;
const ROWS_COMPARED = 20;
const LEAST_ROWS_FOR_DECIMALS = 5;

/** Whether a line that has no line end also shows, beside the rows above it, that it stops too soon. */
export function isCutOff(header: Row, rows: Row[], index: number): boolean {
  const row = rows[index];
  if (!row?.unfinished) return false;
  const above = rows.slice(Math.max(0, index - ROWS_COMPARED), index);
  if (row.cells.length < Math.min(header.cells.length, above.at(-1)?.cells.length ?? Infinity)) return true;

  const column = row.cells.length - 1;
  const last = textAt(row, column);
  const others = above.map((other) => textAt(other, column));
  if (last === '') return others.length > 0 && others.every(Boolean);
  return HALF_A_NUMBER.test(last) || lacksDecimals(last, others);
}

/** Software writes a column to a fixed number of places. */
function lacksDecimals(text: string, others: string[]): boolean {
  const own = decimalsOf(text);
  const places = others.flatMap((other) => decimalsOf(other) ?? []);
  const isFixed = places.length >= LEAST_ROWS_FOR_DECIMALS && new Set(places).size === 1;
  return own !== null && isFixed && places.every((usual) => own < usual);
}

function decimalsOf(text: string): number | null {
  const match = /^[<>]?-?\d+(?:[.,](\d+))?$/.exec(text);
  return match ? (match[1]?.length ?? 0) : null;
}
