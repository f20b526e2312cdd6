import Papa from 'papaparse';
import { type ColumnUse, RANGE_FIELDS } from '../../../shared/contract/method.ts';
import { UserError } from '../../basics/errors.ts';
import { type Cell, cellAt, cleanText, filledCells, type Row } from '../../formats/table/cells.ts';
import { type Heading, headingsOf, isLabel } from '../../formats/table/columns.ts';
import { isUnit } from '../../formats/table/units.ts';

const MOST_CHARACTERS = 200_000;
const MOST_ROWS = 1000;
const MOST_COLUMNS = 30;

const HEADINGS: [ColumnUse, string[]][] = [
  ['analyte', ['Analyte', 'Compound', 'Name', 'Analyte name', 'Compound name', 'Element']],
  ['lod', ['LOD', 'MDL', 'Limit of detection', 'Detection limit']],
  ['loq', ['LOQ', 'LLOQ', 'Limit of quantitation', 'Limit of quantification', 'Quantitation limit']],
  ['top', ['Top', 'ULOQ', 'Top of range', 'Top of the range', 'Top standard', 'Highest standard']],
  ['unit', ['Unit', 'Units']],
];

export interface PastedColumn {
  heading: Heading | undefined;
  /** One for each row but the headings'. */
  cells: Cell[];
}

/** Text is never split at commas, where `1,5,10` could be two figures or three. */
export function pastedColumns(text: string): PastedColumn[] {
  if (text.length > MOST_CHARACTERS) throw tooLarge();
  const delimiter = text.includes('\t') ? '\t' : ';';
  const { data, errors } = Papa.parse<string[]>(text.replace(/\r\n?/g, '\n'), { delimiter, newline: '\n' });
  if (errors.length > 0) {
    throw new UserError('A quotation mark is out of place, so the rows cannot be told apart. Take it out.');
  }
  const rows = data
    .map((texts, index) => ({
      sheet: null,
      number: index + 1,
      cells: texts.map((cell) => ({ text: cleanText(cell) })),
    }))
    .filter(({ cells }) => cells.some((cell) => cell.text !== ''));
  if (rows.length > MOST_ROWS) throw tooLarge();
  const width = Math.max(0, ...rows.map(({ cells }) => cells.findLastIndex((cell) => cell.text !== '') + 1));
  if (width > MOST_COLUMNS) throw tooLarge();

  const header = rows.find(isHeader);
  const headings = header ? headingsOf(header) : [];
  const body = rows.filter((row) => row !== header);
  return Array.from({ length: width }, (_, index) => ({
    heading: headings.find(({ column }) => column === index),
    cells: body.map((row) => cellAt(row, index)),
  }));
}

function tooLarge(): UserError {
  return new UserError(
    `That is over the limit of ${MOST_ROWS} rows, ${MOST_COLUMNS} columns or ${MOST_CHARACTERS} characters. Copy only the ranges.`,
  );
}

/** A row with a figure is data, even if a cell of it reads `<LOQ`. */
function isHeader(row: Row): boolean {
  const hasFigure = filledCells(row).some(({ text }) => /^[.,]?\d/.test(text));
  return !hasFigure && headingsOf(row).some((heading) => useOfHeading(heading) !== null);
}

function useOfHeading({ key }: Heading): ColumnUse | null {
  return HEADINGS.find(([, labels]) => isLabel(key, ...labels))?.[0] ?? null;
}

/**
 * A heading says what its column is. Without headings, the first is the analytes, and three more are the LOD,
 * the LOQ and the top. Null for a column that a person must name.
 */
export function usesOf(columns: PastedColumn[]): (ColumnUse | null)[] {
  const headed = columns.map(({ heading }) => (heading ? useOfHeading(heading) : null));
  const uses = columns.map(({ cells }, index): ColumnUse | null => {
    const texts = cells.map(({ text }) => text).filter(Boolean);
    if (headed[index]) return headed[index];
    if (index === 0 && !headed.includes('analyte')) return 'analyte';
    if (texts.length === 0) return columns.some(({ heading }) => heading) ? 'unused' : null;
    return texts.every(isUnit) ? 'unit' : null;
  });

  const open = [...uses.keys()].filter((index) => uses[index] === null);
  if (headed.some(Boolean) || open.length !== RANGE_FIELDS.length) return uses;
  return uses.map((use, index) => use ?? RANGE_FIELDS[open.indexOf(index)] ?? null);
}
