import { type CellObject, read, type WorkBook, type WorkSheet } from 'xlsx';
import { messageOf, UserError } from '../../basics/errors.ts';
import { createSizeGuard, type Row, type Table } from './cells.ts';
import { CutShortError } from './cut-short.ts';
import { addShownText } from './shown-text.ts';
import { areAlike, createContentReader } from './workbook-cells.ts';
import { checkXlsRecords } from './xls-records.ts';
import { checkZip } from './zip.ts';

/** Days from the start of Excel's 1900 calendar to that of its 1904 one. */
const DAYS_TO_1904 = 1462;
const OPEN_DOCUMENT = 'application/vnd.oasis.opendocument';
const ENCRYPTED_PART = Buffer.from('EncryptedPackage', 'utf16le');

/** Reads an .xlsx, .xls or .ods from its bytes, or an HTML or XML workbook from its text. */
export function readWorkbook(source: Buffer | string): Table {
  const book = load(source);
  const firstDay = book.Workbook?.WBProps?.date1904 ? DAYS_TO_1904 : 0;
  const contentOf = createContentReader(firstDay);
  const checkSize = createSizeGuard();

  const sheets = Object.entries(book.Sheets).map(([name, sheet]) => {
    const rows: Row[] = [];
    const data: (CellObject | undefined)[][] = sheet['!data'] ?? [];
    let storedAbove: (CellObject | undefined)[] = [];
    let cellsAbove: Row['cells'] = [];
    data.forEach((stored, index) => {
      const cells = stored.map(
        (cell, column) =>
          cell && (areAlike(cell, storedAbove[column]) ? cellsAbove[column] : contentOf(cell)),
      );
      storedAbove = stored;
      cellsAbove = cells;
      if (!cells.some((cell) => cell?.text)) return;
      checkSize(cells.length);
      rows.push({ sheet: name, number: index + 1, cells });
    });
    fillMergedCells(sheet, rows);
    return { name, rows };
  });
  // An object lists keys such as "20261201" in numeric order, not in the order of the tabs.
  sheets.sort((a, b) => book.SheetNames.indexOf(a.name) - book.SheetNames.indexOf(b.name));
  return { sheets, delimiter: null };
}

function load(source: Buffer | string): WorkBook {
  try {
    const isText = typeof source === 'string';
    if (!isText) checkWhole(source);
    if (isText && !hasClosingTag(source)) throw new Error('The markup is never closed.');
    const book = readWithShownText(source);
    // The library passes over a sheet that it cannot read.
    if (book.SheetNames.some((name) => !book.Sheets[name])) throw new Error('A sheet is missing.');
    return book;
  } catch (error) {
    if (error instanceof UserError) throw error;
    const isEncrypted = typeof source !== 'string' && source.includes(ENCRYPTED_PART);
    if (isEncrypted || /password|encrypt/i.test(messageOf(error))) {
      throw new UserError('The workbook is password-protected. Save a copy without a password.');
    }
    throw new CutShortError(
      'The file is not a workbook that can be opened: it is damaged, only partly written, or another kind of document. Export it again.',
    );
  }
}

function readWithShownText(source: Buffer | string): WorkBook {
  const type = typeof source === 'string' ? 'string' : 'buffer';
  const readBook = (cellText: boolean) =>
    read(source, { type, cellText, dense: true, raw: true, cellNF: true, cellHTML: false, sheetStubs: true });
  if (typeof source === 'string' || source.includes(OPEN_DOCUMENT)) return readBook(true);
  const book = readBook(false);
  return addShownText(book) ? book : readBook(true);
}

function checkWhole(bytes: Buffer): void {
  if (bytes.toString('latin1', 0, 2) !== 'PK') {
    checkXlsRecords(bytes);
    return;
  }
  const checkSize = createSizeGuard();
  checkZip(bytes, (part) => countValues(part, checkSize));
}

/** The library takes most of a minute to load a sheet that is far over the limits, so its markup is counted first. */
function countValues(part: Buffer, checkSize: (width: number) => void): void {
  const markup = part.toString('latin1');
  const closingTag = /<\/(?:v|is|row)>/g;
  let width = 0;
  while (closingTag.test(markup)) {
    if (!markup.endsWith('row>', closingTag.lastIndex)) width += 1;
    else if (width > 0) {
      checkSize(width);
      width = 0;
    }
  }
}

/** The library reads what there is of an XML or HTML workbook that is cut short. */
function hasClosingTag(markup: string): boolean {
  if (/<(\w+:)?Workbook[\s>]/.test(markup)) return /<\/(\w+:)?Workbook\s*>/.test(markup);
  const lower = markup.toLowerCase();
  return lower.lastIndexOf('</table') > lower.lastIndexOf('<table');
}

/** A sample's name is often merged down over its rows. */
function fillMergedCells(sheet: WorkSheet, rows: Row[]): void {
  const merges = sheet['!merges'] ?? [];
  if (merges.length === 0) return;
  const indexOfRow = new Map(rows.map((row, index) => [row.number - 1, index]));
  for (const { s: first, e: last } of merges) {
    const top = indexOfRow.get(first.r);
    if (top === undefined) continue;
    const content = rows[top]?.cells[first.c];
    for (const row of rows.slice(top + 1, top + 1 + last.r - first.r)) {
      if (content && row.number <= last.r + 1) row.cells[first.c] = { ...content, merged: true };
    }
  }
}
