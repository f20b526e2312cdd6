import { UserError } from '../../basics/errors.ts';
import { hasFigure, isAmountWord } from './amounts.ts';
import type { Block } from './blocks.ts';
import { cellAt, describeRow, filledCells, isFilled, type Row, textAt } from './cells.ts';
import { isUnit } from './units.ts';

const HALF_A_NUMBER = /^[<>]?-?\d+[.,]$/;
const ROWS_COMPARED = 20;
const LEAST_ROWS_FOR_DECIMALS = 5;
/** A row that is shorter still is of another kind, such as a note. */
const MOST_CELLS_LACKING = 2;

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

/**
 * Whether a row is shorter than most of those around it, and may have lost a cell before its last. Some software
 * only leaves out the empty cells that end a row. Then each cell suits its column, and the last suits no other.
 */
function lacksCells(row: Row, { header, rows, mayLack }: Block, index: number): boolean {
  const width = row.cells.length;
  const lacking = header.cells.length - width;
  if (lacking <= 0 || mayLack?.includes(lacking)) return false;
  const isLonger = ({ cells }: Row) => cells.length > width && cells.length <= width + MOST_CELLS_LACKING;
  const near = rows.slice(Math.max(0, index - ROWS_COMPARED / 2), index + 1 + ROWS_COMPARED / 2);
  if (!near.some(isLonger)) return false;
  const around = near.filter((other) => other !== row && other.cells.filter(isFilled).length > 1);
  const longer = around.filter(isLonger);
  if (longer.length * 2 <= around.length) return false;

  const suitsOwnColumn = (column: number) =>
    around.some((other) => kindAt(other, column) === kindAt(row, column));
  const last = kindAt(row, width - 1);
  const suitsLastColumn = longer.some((other) => kindAt(other, other.cells.length - 1) === last);
  return (
    last === 'empty' || suitsLastColumn || !filledCells(row).every(({ column }) => suitsOwnColumn(column))
  );
}

function kindAt(row: Row, column: number): 'empty' | 'amount' | 'unit' | 'word' {
  const cell = cellAt(row, column);
  if (cell.text === '') return 'empty';
  if (hasFigure(cell) || isAmountWord(cell)) return 'amount';
  return isUnit(cell.text) ? 'unit' : 'word';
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
