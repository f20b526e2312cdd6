import Papa from 'papaparse';
import { MAX_CELLS, MAX_ROWS } from '../limits.ts';
import { type Content, cleanText, createSizeGuard, type Row, type Sheet, type Table } from './cells.ts';
import { isWord } from './characters.ts';
import { remembering } from './remember.ts';

const DELIMITERS = ['\t', ';', ',', '|'];
const SNIFFED_CHARACTERS = 65_536;

/**
 * The text split by each delimiter that it holds, commonest first. Counting cannot tell a separator from a
 * decimal comma, so the right split is the one in which a reader finds its headings.
 */
export function* splitEveryWay(text: string): Generator<Table> {
  const head = text.slice(0, SNIFFED_CHARACTERS);
  const count = remembering((delimiter: string) => head.split(delimiter).length - 1);
  const present = DELIMITERS.filter((delimiter) => count(delimiter) > 0).sort((a, b) => count(b) - count(a));

  for (const delimiter of present.length > 0 ? present : ['\t']) yield { ...split(text, delimiter), text };
}

function split(text: string, delimiter: string): Table {
  if (!text.includes('"')) return splitPlain(text, delimiter);
  const quoted = splitQuoted(dropSpacesBeforeQuotes(text, delimiter), delimiter);
  // Instruments that write tabs do not quote, so there a stray quotation mark is part of a name.
  return quoted.damage && delimiter === '\t' ? splitPlain(text, delimiter) : quoted;
}

function dropSpacesBeforeQuotes(text: string, delimiter: string): string {
  if (!text.includes(' "')) return text;
  return text.replace(new RegExp(`(^|[${delimiter}]) +"(?=[^"\\n]*" *([${delimiter}]|$))`, 'gm'), '$1"');
}

/** Each split stops just past its limit. The CSV library's way with such text would split all of it first. */
function splitPlain(text: string, delimiter: string): Table {
  const rows = createRows();
  for (const line of text.split('\n', MAX_ROWS + 1)) rows.add(fieldsIn(line, delimiter));
  return { sheets: [rows.finish()], delimiter };
}

/** As `split` does, but in less time on lines as short as most are. */
function fieldsIn(line: string, delimiter: string): string[] {
  const fields: string[] = [];
  let start = 0;
  while (fields.length < MAX_CELLS) {
    const end = line.indexOf(delimiter, start);
    if (end < 0) break;
    fields.push(line.slice(start, end));
    start = end + 1;
  }
  fields.push(line.slice(start));
  return fields;
}

function splitQuoted(text: string, delimiter: string): Table {
  const rows = createRows();
  let damage: string | undefined;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    step({ data, errors }) {
      const number = rows.add(data);
      if (errors.length > 0 || swallowsRows(data, delimiter)) {
        damage ??= `A quotation mark in row ${number} is out of place or never closed, so the rows cannot be told apart. Correct it, or export the file again.`;
      }
    },
  });
  return { sheets: [rows.finish()], delimiter, ...(damage && { damage }) };
}

function createRows() {
  const rows: Row[] = [];
  const checkSize = createSizeGuard();
  const contentOfWord = remembering(contentOf);
  let number = 0;
  let fieldsAbove: string[] = [];
  let cellsAbove: Row['cells'] = [];

  function cellOf(field: string, column: number): Content | undefined {
    if (field === '') return undefined;
    if (field === fieldsAbove[column]) return cellsAbove[column];
    return isWord(field) ? contentOfWord(field) : { text: field };
  }

  return {
    /** Returns the row's number. */
    add(fields: string[]): number {
      number += 1;
      checkSize(fields.length);
      const cells = fields.map(cellOf);
      if (cells.some(Boolean)) rows.push({ sheet: null, number, cells });
      fieldsAbove = fields;
      cellsAbove = cells;
      return number;
    },
    finish(): Sheet {
      const last = rows.at(-1);
      if (last?.number === number) last.unfinished = true;
      return { name: null, rows };
    },
  };
}

function contentOf(verbatim: string): Content | undefined {
  const text = cleanText(verbatim);
  if (text === '') return undefined;
  return verbatim.includes('\n') ? { text, verbatim } : { text };
}

/** Two stray quotation marks, such as ditto marks, make one cell of all the rows between them. */
function swallowsRows(fields: string[], delimiter: string): boolean {
  const isRow = (line: string) => line.split(delimiter).length >= Math.max(fields.length, 3);
  return fields.some((field) => field.includes('\n') && field.split('\n').slice(1).some(isRow));
}
