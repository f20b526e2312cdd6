import { hasFigure, isAmountWord, isBlank } from './amounts.ts';
import type { Block } from './blocks.ts';
import { type Cell, cellAt, filledCells, isFilled, type Row, textAt } from './cells.ts';
import { isUnit } from './units.ts';

const ROWS_EACH_SIDE = 10;
/** A row that is shorter still is of another kind, such as a note. */
const MOST_CELLS_LACKING = 2;
const DATE_OR_TIME = /^\d+([-/])\w+\1\d|^\d\d?\.\d\d?\.\d\d|^\d\d?:\d\d/;

/**
 * Whether a row is shorter than most of those around it, and may have lost a cell before its last. People and some
 * software only leave out the empty cells that end a row. Then its cells suit their own columns best.
 */
export function lacksCells(row: Row, block: Block, index: number): boolean {
  const { header, rows, mayLack } = block;
  const width = row.cells.length;
  const lacking = header.cells.length - width;
  if (lacking <= 0 || mayLack?.includes(lacking)) return false;
  const isLonger = ({ cells }: Row) => cells.length > width && cells.length <= width + MOST_CELLS_LACKING;
  const near = rows.slice(Math.max(0, index - ROWS_EACH_SIDE), index + 1 + ROWS_EACH_SIDE);
  if (!near.some(isLonger)) return false;
  const around = near.filter((other) => other !== row && other.cells.filter(isFilled).length > 1);
  const longer = around.filter(isLonger);
  if (longer.length * 2 <= around.length) return false;

  // Whoever leaves out empty cells leaves out all of them, so one at the end may stand in for a lost cell.
  const firstEmpty = row.cells.findLastIndex(isFilled) + 1;
  if (firstEmpty < width && firstEmpty <= (block.lastRead ?? Infinity)) return true;

  const shifts = new Set([1, ...longer.map(({ cells }) => cells.length - width)]);
  return [...shifts].some((shift) => mayHaveSlipped(row, shift, around, block));
}

/** Whether the cells from some column on would suit the table as well if they stood further right. */
function mayHaveSlipped(row: Row, shift: number, around: Row[], { lastRead, resultColumn }: Block): boolean {
  const suits = (cell: Cell, column: number) =>
    around.some((other) => kindOf(cellAt(other, column)) === kindOf(cell));
  const suitsFurther = (cell: Cell) => {
    const column = cell.column + shift;
    if (cell.column === resultColumn && isAmountWord(cell) && !isBlank(cell)) return false;
    return suits(cell, column) && !isUsualOnlyInOwnColumn(cell, column, around);
  };

  let gain = 0;
  for (const cell of filledCells(row).reverse()) {
    gain += Number(suitsFurther(cell)) - Number(suits(cell, cell.column));
    // A slip among the columns that are not read does no harm.
    if (gain >= 0 && cell.column <= (lastRead ?? Infinity)) return true;
  }
  return false;
}

/** Such as the volume that most rows have, and that is no row's dilution. */
function isUsualOnlyInOwnColumn({ text, column }: Cell, rival: number, around: Row[]): boolean {
  const countUnder = (at: number) => around.filter((other) => textAt(other, at) === text).length;
  return countUnder(column) > Math.max(1, around.length / 2) && countUnder(rival) === 0;
}

function kindOf(cell: Cell): 'empty' | 'date' | 'amount' | 'unit' | 'word' {
  if (cell.text === '') return 'empty';
  if (DATE_OR_TIME.test(cell.text)) return 'date';
  if (hasFigure(cell) || isAmountWord(cell) || cell.text === 'NaN') return 'amount';
  return isUnit(cell.text) ? 'unit' : 'word';
}
