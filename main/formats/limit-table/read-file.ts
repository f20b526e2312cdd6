import type { ImportAnswers, ImportedRow, ImportPreview, Question } from '../../../shared/limit-import.ts';
import type { Category } from '../../../shared/lims/categories.ts';
import { UserError } from '../../basics/errors.ts';
import { addressOf, describeRow, filledCells, type Row, type Table } from '../table/cells.ts';
import { openTables } from '../table/open.ts';
import { contentsOf, type Entry, type SheetContents } from './entries.ts';
import { type Block, layOut } from './layout.ts';
import { type Ask, createLimitReader } from './limit-cell.ts';
import { createHeadReader, type RowHead } from './table-head.ts';
import { withoutFootnoteMark } from './words.ts';

const MOST_ROWS = 5000;
const MOST_LIMITS = 10_000;
const LONGEST_SHOWN = 300;

/** A limit as the file has it, before its label is mapped. */
export interface FileLimit extends Omit<ImportedRow, 'analyte' | 'suggestions'> {
  sheet: string | null;
  category: Category;
  head: RowHead;
}

export interface LimitsFile extends Pick<ImportPreview, 'questions' | 'columns'> {
  status: 'read';
  limits: FileLimit[];
  /** `ifCompound` are the blank limits that a remark stands for, should its text be a compound's name. */
  remarks: { place: string; text: string; ifCompound: FileLimit[] }[];
}

/** Reads a CSV file or a workbook of action limits. Every row comes back, as limits or as a remark. */
export function readLimitsFile(bytes: Uint8Array, answers: ImportAnswers): LimitsFile {
  for (const table of openTables(bytes)) {
    const rowCount = table.sheets.reduce((count, { rows }) => count + rows.length, 0);
    if (rowCount > MOST_ROWS) throw tooMany(MOST_ROWS, 'rows');
    const sheets = table.sheets.map((sheet) => ({
      name: sheet.name,
      ...layOut(sheet, answers.skipColumns ?? []),
    }));
    const blocks = sheets.flatMap((sheet) => sheet.blocks);
    // With columns skipped, the person needs the list of them back even if no limit is left.
    if (!blocks.some(({ limits }) => limits.length > 0 || answers.skipColumns?.length)) continue;
    if (table.damage) throw new UserError(table.damage);
    const cellCount = blocks.reduce((count, { rows, limits }) => count + rows.length * limits.length, 0);
    if (cellCount > MOST_LIMITS) throw tooMany(MOST_LIMITS, 'limits');

    if (table.delimiter === ',') blocks.forEach(refuseSplitCells);
    const contents = sheets.map(({ name, above, blocks }) => contentsOf(name, above, blocks));
    return { status: 'read', columns: describeColumns(blocks), ...readContents(table, contents, answers) };
  }
  throw new UserError(
    'No limits were found. The file needs a row of headings with "Analyte", and with "Limit" or a column for each product class.',
  );
}

function tooMany(most: number, what: string): UserError {
  return new UserError(
    `The file is over the limit of ${most.toLocaleString('en')} ${what}. Import fewer tables at a time.`,
  );
}

/** An unquoted `5,000` or `0,5` falls into two cells, and the first alone would pass for the limit. */
function refuseSplitCells({ headings, rows }: Block): void {
  const width = headings[0]?.row.cells.length ?? 0;
  const row = rows.find(
    ({ cells }) =>
      cells.length > width &&
      cells.some(
        (cell, index) => /^\D*\d+$/.test(cell?.text ?? '') && /^\d/.test(cells[index + 1]?.text ?? ''),
      ),
  );
  if (!row) return;
  throw new UserError(
    `There are more cells in ${describeRow(row)} than there are headings. Put quotation marks around a name or number with a comma in it.`,
  );
}

function readContents({ delimiter }: Table, contents: SheetContents[], answers: ImportAnswers) {
  const questions: Question[] = [];
  const ask: Ask = (question) => {
    if (!questions.some(({ about }) => about === question.about)) questions.push(question);
  };
  const entries = contents.flatMap((sheet) => sheet.entries);
  const readLimit = createLimitReader(
    entries.map(({ cell }) => cell),
    delimiter,
    answers,
    ask,
  );
  const readHead = createHeadReader(
    entries.map(({ fields }) => fields),
    answers,
    ask,
  );

  function limitOf({ cell, column, fields, category = answers.category }: Entry): FileLimit[] {
    if (!category) return [];
    const { comparator, ...reading } = readLimit(cell, category, [fields.unit?.text, column.unit]);
    const head = readHead(fields);
    const isContradicted = comparator && head.comparator && comparator !== head.comparator;
    return [
      {
        sheet: cell.row.sheet,
        cell: addressOf(cell),
        category,
        label: shortened(withoutFootnoteMark(fields.analyte?.text ?? '')),
        written: shortened(cell.text),
        ...(isContradicted ? { amount: null, problem: 'Its sign and its comparator disagree.' } : reading),
        head: {
          ...head,
          productClass: [head.productClass, column.productClass].filter(Boolean).join(', ') || undefined,
          comparator: comparator ?? head.comparator,
        },
      },
    ];
  }

  const uncategorised = answers.category ? undefined : entries.find(({ category }) => !category);
  if (uncategorised) {
    ask({
      about: 'category',
      reason: `The file does not say what test ${describeRow(uncategorised.cell.row)} is for.`,
    });
  }
  const limits = entries.flatMap(limitOf);
  const remarks = contents.flatMap((sheet) => [
    ...sheet.remarks.map(({ row, entries }) => ({
      place: describeRow(row),
      text: textOf(row),
      ifCompound: entries.filter(({ fields }) => fields.analyte?.text).flatMap(limitOf),
    })),
    ...sheet.exempt.map(({ cell, column, fields }) => ({
      place: `cell ${addressOf(cell)}`,
      text: shortened(`${fields.analyte?.text ?? ''}, ${column.heading.text}: ${cell.text}`),
      ifCompound: [],
    })),
  ]);
  return { questions, limits, remarks };
}

function textOf(row: Row): string {
  const text = filledCells(row)
    .map((cell) => cell.text)
    .join(' · ');
  return shortened(text);
}

function shortened(text: string): string {
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
}

function describeColumns(blocks: Block[]): LimitsFile['columns'] {
  const uses = new Map<string, LimitsFile['columns'][number]['use']>();
  for (const { headings, fields, limits } of blocks) {
    for (const { text } of headings) uses.set(text, uses.get(text) ?? 'unread');
    for (const [field, { text }] of fields) uses.set(text, field === 'analyte' ? field : 'read');
    for (const { heading } of limits) uses.set(heading.text, 'read');
  }
  return [...uses].map(([heading, use]) => ({ heading, use }));
}
