import type { Taught } from '../../../shared/layout.ts';
import {
  type Cell,
  cellAt,
  cleanText,
  describeCell,
  filledCells,
  type Row,
  type Table,
} from '../table/cells.ts';
import { withoutBrackets } from '../table/units.ts';
import { factorUnit, looksLikeUnit, splitHeading } from './heading-units.ts';
import { createMatcher, type Likeness, type Match } from './match.ts';

/** A label, and the value that goes with it. */
export interface Labelled extends Match {
  value: Cell;
  /** A unit in the cell after the value. */
  unit?: Cell;
  problem?: string;
}

const LABEL_AND_VALUE = /^([^:=]*\p{L}[^:=]*?) ?[:=] ?(.+)$/u;
const FACTOR_ROLES = ['mass', 'volume', 'dilution'];

/** A printout lines its values up with spaces or dots, and a comma in it is no separator. */
export function alignedTable({ text, delimiter }: Table): Table[] {
  if (text === undefined || delimiter === null) return [];
  const lines = text.split('\n');
  const rows = lines.flatMap((line, index): Row[] => {
    const parts = line
      .trim()
      .split(/\s{2,}|\t|\.{3,}/)
      .map(cleanText);
    // A colon that stands alone between a label and its value is no cell.
    const cells = parts.map((part) => part.replace(/^[:=] ?/, '')).filter(Boolean);
    return cells.length > 0
      ? [{ sheet: null, number: index + 1, cells: cells.map((one) => ({ text: one })) }]
      : [];
  });
  const last = rows.at(-1);
  if (last?.number === lines.length) last.unfinished = true;
  return [{ sheets: [{ name: null, rows }], delimiter: ' ', text }];
}

/** The cells that could be labels. One such as `Sample: A-12` is cut down to its label. */
export function labelCells(row: Row, delimiter: string | null): Cell[] {
  return filledCells(row).flatMap((cell) => {
    const label = LABEL_AND_VALUE.exec(cell.text)?.[1];
    if (!label) return [cell];
    // The comma of `Result: 12,34` has been taken for a separator, and the value cut short.
    const next = cellAt(row, cell.column + 1).text;
    return delimiter === ',' && next && !next.includes(':') ? [] : [{ ...cell, text: label.trim() }];
  });
}

/** Finds each of the labels wherever it is, in reading order. */
export function findLabels(rows: Row[], taught: Taught[], delimiter: string | null) {
  const cells = taught.length === 0 ? [] : rows.flatMap((row) => labelCells(row, delimiter));
  const likeness: Likeness = createMatcher(taught)(cells);
  const usedColumns = new Set(cells.map(({ column }) => column));
  return { ...likeness, matches: likeness.matches.map((match) => withValue(match, usedColumns, delimiter)) };
}

function withValue(match: Match, usedColumns: Set<number>, delimiter: string | null): Labelled {
  const { cell, role } = match;
  const isFactor = FACTOR_ROLES.includes(role);
  const isNumber = isFactor || role === 'amount';
  const value = valueBeside(cell, isNumber, usedColumns);
  if (!isNumber)
    return { ...match, value: role === 'sample' && delimiter === ' ' ? withRestOfName(value) : value };

  const next = cellAt(cell.row, value.column + 1);
  const text = withoutBrackets(next.text);
  const unit = looksLikeUnit(text) ? { ...next, text } : undefined;
  const isSplit = delimiter === ',' && /^[-<>]? ?\d+$/.test(value.text) && /^\d/.test(next.text);
  const problem = isSplit
    ? `${describeCell(value)} has digits after it, so a number may be split in two. Correct the row.`
    : undefined;
  const headingUnit = isFactor ? (unit?.text ?? factorUnit(cell.text)) : splitHeading(cell.text).unit;
  return { ...match, value: { ...value, headingUnit }, unit, problem };
}

/** Two spaces split a name in a printout. One last cell is the rest of it, since a label would have a value. */
function withRestOfName(value: Cell): Cell {
  const [rest, more] = filledCells(value.row).filter(({ column }) => column > value.column);
  const isRest = value.text !== '' && rest && !more && !/[:=]/.test(rest.text);
  return isRest ? { ...value, text: `${value.text} ${rest.text}` } : value;
}

function valueBeside({ row, column }: Cell, isNumber: boolean, usedColumns: Set<number>): Cell {
  const own = LABEL_AND_VALUE.exec(cellAt(row, column).text)?.[2];
  if (own) return { text: own, row, column };

  const next = filledCells(row).find((cell) => cell.column > column);
  const empty = cellAt(row, column + 1);
  if (!next) return empty;
  // An empty result must not give way to a limit further along, nor an empty name to the next label.
  const skipsValue = isNumber && [...usedColumns].some((used) => used > column && used < next.column);
  return skipsValue || next.text.endsWith(':') ? { text: '', row, column: empty.column } : next;
}
