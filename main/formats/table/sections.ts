import { UserError } from '../../basics/errors.ts';
import { type Cell, cellAt, describeRow, type Row } from './cells.ts';

/** The rows from each opening row up to the next. Rows before the first are dropped. */
export function cutAt(rows: Row[], opens: (row: Row) => boolean): Row[][] {
  const sections: Row[][] = [];
  for (const row of rows) {
    if (opens(row)) sections.push([]);
    sections.at(-1)?.push(row);
  }
  return sections;
}

/** How a report is made up of parts, one for each sample or compound. */
export interface Parts {
  opens(row: Row): boolean;
  /** The opening row, as a message names it. */
  label: string;
  /** Rows that a part has once at most. Each is a test of its own. */
  onceInEach: ((row: Row) => boolean)[];
}

/** As `cutAt`, but refuses a part that has lost its opening row: it would be dropped, or join the one before. */
export function cutIntoParts(rows: Row[], { opens, label, onceInEach }: Parts): Row[][] {
  const parts = cutAt(rows, opens);
  const first = rows.findIndex(opens);
  const before = first < 0 ? rows : rows.slice(0, first);
  for (const test of onceInEach) {
    const stray = before.find(test) ?? parts.map((part) => part.filter(test)[1]).find(Boolean);
    if (stray) throw lostOpening(stray, label);
  }
  return parts;
}

export function lostOpening(row: Row, label: string): UserError {
  return new UserError(
    `The part of the report at ${describeRow(row)} has no ${label} of its own above it, so nothing shows whose results it holds. Export the file again.`,
  );
}

/** A cell with those that touch it on its right, for text that was split at its own commas. */
export function rejoinedAt(row: Row, column: number): Cell {
  const gap = row.cells.findIndex((cell, index) => index >= column && !cell?.text);
  const parts = row.cells.slice(column, gap < 0 ? undefined : gap);
  if (parts.length <= 1) return cellAt(row, column);
  return { row, column, text: parts.map((cell) => cell?.text).join(',') };
}
