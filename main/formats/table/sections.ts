import { type Cell, cellAt, type Row } from './cells.ts';

/** The rows from each opening row up to the next. Rows before the first are dropped. */
export function cutAt(rows: Row[], opens: (row: Row) => boolean): Row[][] {
  const sections: Row[][] = [];
  for (const row of rows) {
    if (opens(row)) sections.push([]);
    sections.at(-1)?.push(row);
  }
  return sections;
}

/** A cell with those that touch it on its right, for text that was split at its own commas. */
export function rejoinedAt(row: Row, column: number): Cell {
  const gap = row.cells.findIndex((cell, index) => index >= column && !cell?.text);
  const parts = row.cells.slice(column, gap < 0 ? undefined : gap);
  if (parts.length <= 1) return cellAt(row, column);
  return { row, column, text: parts.map((cell) => cell?.text).join(',') };
}
