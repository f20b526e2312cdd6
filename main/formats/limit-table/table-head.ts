import type { ImportAnswers, TableHead } from '../../../shared/limit-import.ts';
import type { LimitTable } from '../../../shared/limits.ts';
import { UserError } from '../../basics/errors.ts';
import { type Cell, describeCell } from '../table/cells.ts';
import type { Fields } from '../table/columns.ts';
import { createDateReader, dateText } from '../table/dates.ts';
import type { Field } from './layout.ts';
import type { Ask } from './limit-cell.ts';
import { comparatorFrom, meansNoLimit } from './words.ts';

/** What one row says of the table that it belongs to. */
export type RowHead = Omit<TableHead, 'name' | 'category' | 'comparator'> & {
  name?: string;
  comparator?: LimitTable['comparator'];
};

const ROUNDINGS = new Map<string, LimitTable['rounding']>([
  ['none', 'none'],
  ['as-limit', 'as-limit'],
]);
const YES_OR_NO = new Map([
  ['yes', true],
  ['true', true],
  ['no', false],
  ['false', false],
]);

/** A cell that it cannot read refuses the file, since the row then belongs to no table. */
export function createHeadReader(rows: Fields<Field>[], answers: ImportAnswers, ask: Ask) {
  const dateCells = () =>
    rows.flatMap(({ from, until, sourceDate }) => [from, until, sourceDate].flatMap((cell) => cell ?? []));
  const readDate = createDateReader(dateCells, answers.dateOrder);

  function dayOf(cell: Cell | undefined): string | undefined {
    if (!cell?.text || meansNoLimit(cell.text)) return undefined;
    const reading = readDate(dateText(cell));
    if ('date' in reading) return reading.date.slice(0, 10);
    if (reading.failure === 'unreadable') throw unreadable(cell, 'a date such as 2026-10-01');
    ask({ about: 'dateOrder', reason: `${describeCell(cell)} could have the day or the month first.` });
    return undefined;
  }

  return (fields: Fields<Field>): RowHead => ({
    name: textOf(fields.name),
    productClass: textOf(fields.productClass),
    from: dayOf(fields.from),
    until: dayOf(fields.until),
    comparator: meaningOf(fields.comparator, comparatorFrom, 'above or at-or-above'),
    rounding: meaningOf(fields.rounding, (text) => ROUNDINGS.get(text), 'none or as-limit') ?? 'none',
    lessUncertainty: meaningOf(fields.lessUncertainty, (text) => YES_OR_NO.get(text), 'yes or no') ?? false,
    source: textOf(fields.source),
    sourceDate: dayOf(fields.sourceDate),
    note: textOf(fields.note),
  });
}

/** Without the apostrophe that keeps a spreadsheet from running it as a formula. */
function textOf(cell: Cell | undefined): string | undefined {
  return cell?.text.replace(/(^|;)'(?= *[=+\-@])/g, '$1') || undefined;
}

function meaningOf<Meaning>(
  cell: Cell | undefined,
  read: (text: string) => Meaning | undefined,
  expected: string,
) {
  if (!cell?.text) return undefined;
  const meaning = read(cell.text.toLowerCase());
  if (meaning === undefined) throw unreadable(cell, expected);
  return meaning;
}

export function unreadable(cell: Cell, expected: string): UserError {
  return new UserError(`${describeCell(cell)} is not ${expected}. Correct it, and import the file again.`);
}
