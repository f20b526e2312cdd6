import { UserError } from '../../basics/errors.ts';
import {
  addressOf,
  type Cell,
  type Content,
  cellAt,
  describeRow,
  filledCells,
  type Row,
  type Sheet,
  textAt,
} from './cells.ts';
import { isUnit } from './units.ts';

/** For each field, the headings that it may have, best first. */
export type Labels<Field extends string> = Partial<Record<Field, string[]>>;
export type Fields<Field extends string> = Partial<Record<Field, Cell>>;

export interface Heading extends Cell {
  /** The text without its unit, folded by `labelKey`. */
  key: string;
}
export type Columns<Field extends string> = Map<Field, Heading>;

const LONGEST_HEADING = 120;

/** Ignores case, spaces and punctuation, but not the signs that set `Conc. %` apart from `Conc.`. */
export function labelKey(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}%#]/gu, '');
}

export function isLabel(text: string, ...labels: string[]): boolean {
  const key = labelKey(text);
  return labels.some((label) => labelKey(label) === key);
}

/** The cells of a row that could be headings, with a unit in brackets or as the last word split off. */
export function headingsOf(row: Row): Heading[] {
  return filledCells(row)
    .filter(({ text }) => canBeHeading(text))
    .map((cell) => Object.assign(cell, asHeading(cell.text)));
}

/** Headings with nothing split off as a unit, for labels such as `Conc (Samp)` and `4:2FTS`. */
export function wholeHeadings(row: Row): Heading[] {
  return filledCells(row).map((cell) => ({ ...cell, key: labelKey(cell.text) }));
}

/** The key that a cell would have as a heading, or else an empty one. */
export function headingKeyOf(content: Content): string {
  if (content.headingKey !== undefined) return content.headingKey;
  if (!canBeHeading(content.text)) return '';
  // Cells that say the same share one content, so each word of a file is folded once.
  content.headingKey = asHeading(content.text).key;
  return content.headingKey;
}

function canBeHeading(text: string): boolean {
  const first = text.charAt(0);
  const startsAsFigure = first === '-' || (first >= '0' && first <= '9');
  return !startsAsFigure && text.length <= LONGEST_HEADING;
}

function asHeading(text: string): Pick<Heading, 'key' | 'headingUnit'> {
  const [, label = text, unit] = splitUnit(text) ?? [];
  return { key: labelKey(label), headingUnit: unit?.trim() || undefined };
}

function splitUnit(text: string): RegExpExecArray | null {
  const bracketed = /^([^([]+)[([](.*)[)\]][*:]?$/.exec(text);
  if (bracketed) return bracketed;
  const trailing = /^(.+?)(?: in | ?\/ ?|[ _,]+)([^ _%]+)$/.exec(text);
  return trailing?.[2] && isUnit(trailing[2]) ? trailing : null;
}

/** Finds each field by its heading. Two columns under one heading are refused, since either could be meant. */
export function findColumns<Field extends string>(
  headings: Heading[],
  labels: Labels<Field>,
): Columns<Field> {
  const columns: Columns<Field> = new Map();
  for (const field in labels) {
    const [heading, twin] =
      labels[field]
        ?.map(labelKey)
        .map((key) => headings.filter((candidate) => candidate.key === key))
        .find((matches) => matches.length > 0) ?? [];
    if (heading && twin) throw rivalColumns(heading, twin);
    if (heading) columns.set(field, heading);
  }
  return columns;
}

export function rivalColumns(first: Cell, second: Cell): UserError {
  return new UserError(
    `The columns "${first.text}" (${addressOf(first)}) and "${second.text}" (${addressOf(second)}) ` +
      'could mean the same thing. Remove or rename the one that is not to be read.',
  );
}

export function missingColumn(header: Row, label: string): UserError {
  return new UserError(
    `The headings in ${describeRow(header)} have no "${label}" column. Export the file again with that column.`,
  );
}

export function fieldsOf<Field extends string>(row: Row, columns: Columns<Field>): Fields<Field> {
  const fields: Fields<Field> = {};
  columns.forEach(({ column, headingUnit }, field) => {
    fields[field] = cellAt(row, column, headingUnit);
  });
  return fields;
}

export function lastColumnOf(headings: Heading[]): number {
  return Math.max(...headings.map(({ column }) => column));
}

/** The row's cell in a column, unless there is no such column or the cell is empty. */
export function filledUnder(row: Row, heading: Heading | undefined): Cell | undefined {
  if (!heading || textAt(row, heading.column) === '') return undefined;
  return cellAt(row, heading.column, heading.headingUnit);
}

/** On a sheet of keys and values, the cell to the right of a key. */
export function valueBeside(sheet: Sheet | undefined, key: string): Cell | undefined {
  for (const row of sheet?.rows ?? []) {
    const [first] = filledCells(row);
    if (first && isLabel(first.text, key)) return cellAt(row, first.column + 1);
  }
  return undefined;
}
