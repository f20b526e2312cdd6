import { columnLetters } from '../../../shared/column-letters.ts';
import { UserError } from '../../basics/errors.ts';
import { MAX_CELLS, MAX_ROWS, tooLarge } from '../limits.ts';

/** What a cell holds. A text file has only `text`; a workbook may know more. Equal cells may share one. */
export interface Content {
  /** Trimmed, and as a person sees it. */
  text: string;
  /** The stored number, as a plain decimal. For a percentage it is the one shown: 10, not 0.1. */
  number?: string;
  percent?: true;
  /** The stored date, as `2026-12-01T16:30:20`, or a date or a time alone. */
  date?: string;
  /** It belongs to a cell above, which is merged down over this one. */
  merged?: true;
  /** The text before it was cleaned, where it has a line break or, in a workbook, an indent. */
  verbatim?: string;
  /** Where `headingKeyOf` keeps its answer. */
  headingKey?: string;
}

export interface Row {
  sheet: string | null;
  /** From 1, as a spreadsheet shows it. */
  number: number;
  cells: (Readonly<Content> | undefined)[];
  /** The last line of a text file that does not end in a line break. */
  unfinished?: true;
}

export interface Sheet {
  /** Null for a text file. */
  name: string | null;
  /** Empty rows are left out. */
  rows: Row[];
}

/** A text file or a workbook, as every reader sees it. */
export interface Table {
  sheets: Sheet[];
  /** Null for a workbook. */
  delimiter: string | null;
  /** The whole of a text file, for formats that are not delimited. */
  text?: string;
  /** Why the rows cannot be trusted. It matters only if a reader recognises them. */
  damage?: string;
}

export interface Cell extends Content {
  row: Row;
  column: number;
  /** The unit in its column's heading. */
  headingUnit?: string;
}

/** The digits, letters and brackets that a Japanese or Chinese keyboard types. */
const FULL_WIDTH = /[\uff01-\uff5e]/g;
const LONGEST_QUOTATION = 60;
const EMPTY: Content = { text: '' };

const lettersOfColumns: string[] = [];

export function cellAt(row: Row, column: number, headingUnit?: string): Cell {
  // Spelled out, since a large file has millions of cells and a spread makes each several times larger.
  const { text, number, percent, date, merged } = row.cells[column] ?? EMPTY;
  if (number === undefined && date === undefined && !merged) return { text, row, column, headingUnit };
  return { text, number, percent, date, merged, row, column, headingUnit };
}

/** The cell as if it held only this text, such as its number without the flag beside it. */
export function withText({ row, column, headingUnit }: Cell, text: string): Cell {
  return { text, row, column, headingUnit };
}

export function textAt(row: Row | undefined, column: number): string {
  return row?.cells[column]?.text ?? '';
}

/** For a code such as 0 or 1, which a spreadsheet may have saved as 0.0 or 1,00. */
export function codeIn(cell: Cell | undefined): string {
  const text = cell?.text ?? '';
  return text.endsWith('0') ? text.replace(/^(\d)[.,]0+$/, '$1') : text;
}

export function filledCells(row: Row): Cell[] {
  const cells: Cell[] = [];
  row.cells.forEach((content, column) => {
    if (content?.text) cells.push(cellAt(row, column));
  });
  return cells;
}

export function firstText(row: Row | undefined): string {
  return row?.cells.find(isFilled)?.text ?? '';
}

export function isFilled(content: Content | undefined): boolean {
  return content !== undefined && content.text !== '';
}

export function addressOf({ row, column }: Cell): string {
  lettersOfColumns[column] ??= columnLetters(column);
  const address = lettersOfColumns[column] + row.number;
  return row.sheet === null ? address : `${row.sheet}!${address}`;
}

/** For a message: `"1,250" in cell C4`. */
export function describeCell(cell: Cell): string {
  const text = cell.text.length > LONGEST_QUOTATION ? `${cell.text.slice(0, LONGEST_QUOTATION)}…` : cell.text;
  return `"${text}" in cell ${addressOf(cell)}`;
}

export function describeRow(row: Row): string {
  return row.sheet === null ? `row ${row.number}` : `row ${row.number} of sheet "${row.sheet}"`;
}

/** Drops what cannot be seen, so that names which look the same are the same. */
export function cleanText(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.trim();
  return text
    .replace(/[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g, '')
    .replace(/[^\S ]+/g, ' ')
    .replace(FULL_WIDTH, (character) => character.normalize('NFKC'))
    .normalize('NFC')
    .trim();
}

/** Returns a function to call with each row's width, which refuses the file once it is too large. */
export function createSizeGuard(): (width: number) => void {
  let rows = 0;
  let cells = 0;
  return (width) => {
    rows += 1;
    cells += width;
    if (rows > MAX_ROWS) throw new UserError(tooLarge(`${MAX_ROWS.toLocaleString('en')} rows`));
    if (cells > MAX_CELLS) throw new UserError(tooLarge(`${MAX_CELLS.toLocaleString('en')} cells`));
  };
}
