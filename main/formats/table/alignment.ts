import { UserError } from '../../basics/errors.ts';
import type { Block } from './blocks.ts';
import { describeRow, type Row, textAt } from './cells.ts';
import { lacksCells } from './short-rows.ts';

const HALF_A_NUMBER = /^[<>]?-?\d+[.,]$/;
const ROWS_COMPARED = 20;
const LEAST_ROWS_FOR_DECIMALS = 5;

/** Says so if a row of a text file does not line up with its headings, and its numbers cannot be trusted. */
export function alignmentProblem(block: Block, index: number): string | undefined {
  const { header, rows, delimiter } = block;
  const row = rows[index];
  if (!row || delimiter === null) return undefined;

  if (isCutOff(header, rows, index)) {
    return `The file ends in the middle of ${describeRow(row)}, so it may be cut short. Export it again.`;
  }
  if (hasSpareCells(row, block, index)) {
    return `There are more cells in ${describeRow(row)} than headings, so a number or name may be split in two. Correct the row.`;
  }
  if (lacksCells(row, block, index)) {
    return `There are fewer cells in ${describeRow(row)} than in the rows around it, so some may stand under the wrong headings. Give it a cell for each heading, even an empty one.`;
  }
  return undefined;
}

/** For a row that describes an injection, and so has no reading of its own to hold. */
export function checkAlignment(block: Block, index: number): void {
  const problem = block.rows[index]?.unfinished ? undefined : alignmentProblem(block, index);
  if (problem) throw new UserError(problem);
}

/** An unquoted 0,31 in a comma-separated file is two cells, and would read as 0. */
function hasSpareCells({ cells }: Row, { header, rows, delimiter }: Block, index: number): boolean {
  const width = header.cells.length;
  if (cells.length <= width) return false;
  const isUneven = [rows[index - 1], rows[index + 1]].some(
    (other) => other && other.cells.length < cells.length,
  );
  return cells.slice(width).some(Boolean) || (isUneven && delimiter === ',');
}

/** Whether a line that has no line end also shows, beside the rows above it, that it stops too soon. */
function isCutOff(header: Row, rows: Row[], index: number): boolean {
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
