import type { CellObject } from 'xlsx';
import type { Cell, Row } from './cells.ts';

export interface Sheet {
  /** Up to 31 characters, and none of `\ / ? * [ ] :`. */
  name: string;
  rows: readonly Row[];
  /** Of the columns, in characters. */
  widths?: readonly number[];
}

const XLSX_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';
const MARGIN = 2;
const LONGEST_CELL = 32_767;
const CUT_MARK = '… (cut here: a cell holds no more)';
/** Keeps `=1+1` as text even after someone has edited the cell. */
const TEXT_FORMAT = '@';
const LOOKS_LIKE_FORMULA = /^\s*[=+\-@]/;
/** A workbook's way to write a character by its code, as in `_x0041_`. */
const CODE_START = /_(?=x[\da-f]{4}_)/gi;

/** A workbook with no formula in it. */
export async function xlsxFile(name: string, sheets: readonly Sheet[]): Promise<File> {
  // The library is large, and the engine's own thread needs it for nothing else.
  const { utils, write } = await import('xlsx');
  const book = utils.book_new();
  for (const { name: sheetName, rows, widths = [] } of sheets) {
    const cells = rows.map((row) => row.map(cellOf));
    const sheet = utils.aoa_to_sheet(cells, { dense: true });
    sheet['!cols'] = widths.map((wch) => ({ wch }));
    utils.book_append_sheet(book, sheet, sheetName);
  }
  return new File([write(book, { type: 'buffer', bookSST: true, compression: true })], name, {
    type: XLSX_TYPE,
  });
}

/** For each column of the first row, room for its longest cell. */
export function widthsToFit(rows: readonly Row[], { narrowest = 0, widest = 70 } = {}): number[] {
  const longestIn = (column: number) =>
    rows.reduce((longest, row) => Math.max(longest, String(row[column] ?? '').length), 0);
  return (rows[0] ?? []).map((_, column) =>
    Math.min(Math.max(longestIn(column) + MARGIN, narrowest), widest),
  );
}

function cellOf(cell: Cell): CellObject | number | null {
  if (typeof cell !== 'string') return cell;
  const text = cell.replace(CODE_START, '_x005F_');
  const fitted = text.length > LONGEST_CELL ? text.slice(0, LONGEST_CELL - CUT_MARK.length) + CUT_MARK : text;
  return { t: 's', v: fitted, ...(LOOKS_LIKE_FORMULA.test(text) && { z: TEXT_FORMAT }) };
}
