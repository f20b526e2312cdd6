import { describeRow, filledCells, type Row, type Table } from './cells.ts';
import type { Warn } from './draft.ts';

/** A row of headings and the rows under it. Headings can recur in a sheet, with other columns. */
export interface Block {
  /** The rows just above the headings, nearest first, where titles and group labels are. */
  above: Row[];
  header: Row;
  rows: Row[];
  delimiter: string | null;
  /** The numbers of cells that a sound row may lack, where the format lets it stop before the last heading. */
  mayLack?: number[];
  /** The last column that is read, where a table may have the lab's own columns after it. */
  lastRead?: number;
  /** The one column that can say `ND`, where there is only one. */
  resultColumn?: number;
}

export interface BlockLayout {
  isHeader(row: Row): boolean;
  /** For a row that belongs to the next block's top, or ends a block, and so holds no data. */
  isCaption?(row: Row, next: Row | undefined): boolean;
}

const ROWS_ABOVE = 3;
const LEAST_COLUMNS_OF_RESULTS = 3;

/** Cuts every sheet into blocks, and warns of rows of figures that stand under no headings. */
export function findBlocks(table: Table, { isHeader, isCaption }: BlockLayout, warn: Warn): Block[] {
  const blocks: Block[] = [];
  for (const { rows } of table.sheets) {
    let block: Block | undefined;
    let stray: Row | undefined;
    rows.forEach((row, index) => {
      if (isHeader(row)) {
        const above = rows.slice(Math.max(0, index - ROWS_ABOVE), index).reverse();
        block = { above, header: row, rows: [], delimiter: table.delimiter };
        blocks.push(block);
      } else if (!isCaption?.(row, rows[index + 1])) {
        block?.rows.push(row);
        if (!block && !stray && looksLikeResults(row)) stray = row;
      }
    });
    if (stray)
      warn(`The figures from ${describeRow(stray)} have no known headings above them, and were not read.`);
  }
  return blocks;
}

/** The first row that follows a caption but is no row of headings. Its block would join the one before. */
export function findHeadless(
  table: Table,
  endsCaption: (row: Row | undefined) => boolean,
  { isHeader, isCaption }: BlockLayout,
): Row | undefined {
  const isHeadless = (row: Row, index: number, rows: Row[]) =>
    endsCaption(rows[index - 1]) && !isHeader(row) && !isCaption?.(row, rows[index + 1]);
  return table.sheets.flatMap(({ rows }) => rows.find(isHeadless) ?? [])[0];
}

function looksLikeResults(row: Row): boolean {
  const cells = filledCells(row);
  return (
    cells.length >= LEAST_COLUMNS_OF_RESULTS && cells.some(({ text }) => /^[-<>]?\d+[.,]\d+$/.test(text))
  );
}
