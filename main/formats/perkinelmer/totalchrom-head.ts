import { type Cell, filledCells, type Row } from '../table/cells.ts';
import { type Fields, isLabel } from '../table/columns.ts';
import type { InjectionField } from '../table/draft.ts';
import { rowWithText } from '../table/row-tests.ts';

const isHeadLabel = ({ text }: { text: string }) => text.endsWith(':');

export const hasLabel = (label: string) =>
  rowWithText({ test: (text) => isHeadLabel({ text }) && isLabel(text, label) });

/** The head has labels and values, several to a line. */
export function headOf(rows: Row[]): Fields<InjectionField> {
  const [date, time] = valuesOf(rows, 'Data Acquisition Time');
  return {
    sample: valuesOf(rows, 'Sample Name')[0],
    dataFile: valuesOf(rows, 'Result File')[0],
    date,
    time,
    sampleAmount: numberIn(valuesOf(rows, 'Sample Amount')),
    dilution: numberIn(valuesOf(rows, 'Dilution Factor')),
  };
}

/** The cells from a label up to the next. */
function valuesOf(rows: Row[], label: string): Cell[] {
  const row = rows.find(hasLabel(label));
  const cells = row ? filledCells(row) : [];
  const after = cells.slice(cells.findIndex(({ text }) => isLabel(text, label)) + 1);
  const end = after.findIndex(isHeadLabel);
  return end < 0 ? after : after.slice(0, end);
}

/** Numbers in the head are never quoted, so a decimal comma splits `1,50` over two cells. */
function numberIn(cells: Cell[]): Cell | undefined {
  const [first, second] = cells;
  if (!first || !second) return first;
  // A spreadsheet drops the zeros that lead the second cell, so 1,05 cannot be told from 1,5 there.
  const mark = second.number === undefined ? ',' : ' | ';
  return { row: first.row, column: first.column, text: cells.map(({ text }) => text).join(mark) };
}
