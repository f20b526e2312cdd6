import { type Cell, cleanText, describeRow, type Row, type Table } from './cells.ts';

/** A line of a printed report, with its spaces. Its row has no cells, and only says where the line is. */
export interface Line {
  text: string;
  row: Row;
}

/** A table under a rule such as `-----|----|`. `lines` runs up to the next rule, so it holds notes too. */
export interface RuledTable {
  /** The lines of headings, joined column by column, as `Amount [ng/ul]`. */
  header: Row;
  /** The lines between the rule before and these headings. */
  before: Line[];
  lines: Line[];
  /** Where the rule has its bars. */
  bars: number[];
}

const RULE = /^ *-+(\|-*)+ *$/;
const HEADING_LINES = 2;

const linesByTable = new WeakMap<Table, Line[]>();

/** The lines that are not empty: of a text file, or of a report that is pasted down one column of a workbook. */
export function linesOf(table: Table): Line[] {
  const lines =
    linesByTable.get(table) ?? (table.text === undefined ? pastedLines(table) : split(table.text));
  linesByTable.set(table, lines);
  return lines;
}

function split(whole: string): Line[] {
  const lines: Line[] = [];
  const texts = whole.split('\n');
  texts.forEach((written, index) => {
    const text = withPlainSpaces(written);
    if (text === '') return;
    const row: Row = { sheet: null, number: index + 1, cells: [] };
    if (index === texts.length - 1) row.unfinished = true;
    lines.push({ text, row });
  });
  return lines;
}

function pastedLines({ sheets }: Table): Line[] {
  const lines: Line[] = [];
  for (const { rows } of sheets) {
    for (const row of rows) {
      const [only, other] = row.cells.filter((cell) => cell?.text);
      if (only && !other)
        lines.push({ text: withPlainSpaces(only.verbatim ?? only.text), row: { ...row, cells: [] } });
    }
  }
  return lines;
}

function withPlainSpaces(text: string): string {
  return text.replaceAll('\u00a0', ' ').trimEnd();
}

/** `words` are some that the line must have. Looking for them first spares cutting a large table into lines. */
export function hasLine(table: Table, words: string, pattern: RegExp): boolean {
  const withAnySpaces = new RegExp(words.replaceAll(' ', '\\s'), 'i');
  if (table.text !== undefined && !withAnySpaces.test(table.text)) return false;
  return linesOf(table).some(({ text }) => pattern.test(text));
}

export function cellOn({ row }: Line, column: number, text: string): Cell {
  return { text: cleanText(text), row, column };
}

/** What the pattern's first group holds, on the first line that matches. */
export function captured(lines: Line[], pattern: RegExp): Cell | undefined {
  for (const line of lines) {
    const match = pattern.exec(line.text);
    if (match) return cellOn(line, 0, match[1] ?? '');
  }
  return undefined;
}

export function ruledTables(lines: Line[]): RuledTable[] {
  const rules = lines.flatMap((line, index) => (RULE.test(line.text) ? [{ line, index }] : []));
  return rules.map(({ line, index }, nth) => {
    const bars = [...line.text.matchAll(/\|/g)].map((bar) => bar.index);
    const above = lines.slice((rules[nth - 1]?.index ?? -1) + 1, index);
    return {
      header: joinHeadings(above.slice(-HEADING_LINES), bars, line.row),
      before: above.slice(0, -HEADING_LINES),
      lines: lines.slice(index + 1, rules[nth + 1]?.index),
      bars,
    };
  });
}

/** Headings are centred, and may touch a bar, so each word goes to the column under its middle. */
function joinHeadings(lines: Line[], bars: number[], rule: Row): Row {
  const words: string[][] = [[], ...bars.map(() => [])];
  for (const word of lines.flatMap(({ text }) => [...text.matchAll(/\S+/g)])) {
    const middle = word.index + word[0].length / 2;
    words[bars.filter((bar) => bar < middle).length]?.push(word[0]);
  }
  return {
    ...(lines[0]?.row ?? rule),
    cells: words.map((column) => ({ text: cleanText(column.join(' ')) })),
  };
}

/** The line as a row of cells. The last column runs to the end of the line. */
export function cutAtBars({ text, row }: Line, bars: number[]): Row {
  const cells = [0, ...bars].map((start, column) => ({ text: cleanText(text.slice(start, bars[column])) }));
  return { ...row, cells };
}

/** Says so if something stands under a bar, since a number that is cut there would lose digits. */
export function overflowProblem({ text, row }: Line, bars: number[]): string | undefined {
  if (bars.every((bar) => (text[bar] ?? ' ') === ' ')) return undefined;
  return `The columns of ${describeRow(row)} do not line up with their headings. Export the report again, and do not edit it.`;
}
