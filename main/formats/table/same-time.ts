import { groupBy } from '../../basics/group-by.ts';
import { dateAndTime, meaningsOf } from './dates.ts';
import { type DraftInjection, repeatsAnalyte } from './draft.ts';

/** Rows that have one time, spelled in one way. */
interface Timed {
  rows: DraftInjection[];
  /** As far as the spelling states them. */
  meanings: [dayFirst: string, monthFirst: string];
}

/**
 * Takes groups of rows that differ only in their time, and joins those whose times are spellings of one, as
 * where one sheet stores its dates and another has them as text. Groups that share an analyte stay apart.
 */
export function joinSameTimes(groups: DraftInjection[][]): DraftInjection[][] {
  if (groups.length === 1) return groups;
  const timed = groups.flatMap((rows) => timeOf(rows) ?? []);
  const result = new Set(groups);
  for (const ofDay of groupBy(timed, dayOf).values()) {
    const alikeTo = (one: Timed) => ofDay.filter((other) => mayBeOneTime(one, other));
    for (const first of ofDay) {
      const alike = alikeTo(first);
      if (alike.length === 1 || alike[0] !== first) continue;
      // A date without a time could go with any of that day's injections.
      const isClear = alike.every((one) => alikeTo(one).length === alike.length);
      const rows = alike.flatMap((one) => one.rows);
      if (!isClear || repeatsAnalyte(rows)) continue;
      for (const one of alike) result.delete(one.rows);
      result.add(rows);
    }
  }
  return [...result];
}

function timeOf(rows: DraftInjection[]): Timed | null {
  const { date, time } = rows[0]?.fields ?? {};
  const text = date ? dateAndTime(date, time) : '';
  const meanings = meaningsOf(text);
  if (!meanings) return null;
  // A workbook stores seconds even where none were given.
  const hasSeconds = /:\d\d:\d\d/.test(text) && !date?.date && !time?.date;
  const stated = (moment: string) => (hasSeconds ? moment : moment.replace(/:00$/, ''));
  return { rows, meanings: [stated(meanings[0]), stated(meanings[1])] };
}

/** The same for a date whichever of its day and month comes first. */
function dayOf({ meanings: [dayFirst] }: Timed): string {
  return dayFirst.split(/[-T]/, 3).sort().join();
}

/** A file has one order for all its dates, so 01/02/2026 and 02/01/2026 are never one. */
function mayBeOneTime({ meanings: one }: Timed, { meanings: other }: Timed): boolean {
  return agree(one[0], other[0]) || agree(one[1], other[1]);
}

/** A spelling may leave out the seconds, or the whole time. */
function agree(one: string, other: string): boolean {
  return one.startsWith(other) || other.startsWith(one);
}
