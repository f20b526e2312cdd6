import type { ParseOptions } from '../../../shared/readings.ts';
import { isBlank } from './amounts.ts';
import type { Cell } from './cells.ts';
import { monthNamed } from './months.ts';

type DateOrder = NonNullable<ParseOptions['dateOrder']>;
export type DateReading = { date: string } | { failure: 'ambiguous' | 'unreadable' };

const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /;
/** A zone is dropped: the instrument's own clock is what its analyst knows. */
const TIME =
  /(?:^|,? |t)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(?:([ap])\.? ?m\.?)? ?(?:z|utc|[a-z]{2,4}t|mes?z)? ?(?:[-+]\d\d(?::?\d\d)?)?$/;
const LONGEST_DATE = 60;
const FIRST_YEAR_OF_LAST_CENTURY = 70;

const SECONDS_IN_DAY = 86_400;
const SERIAL_OF_1970 = 25_569;
const SERIAL_OF_2100 = 73_051;

/** A spreadsheet's count of days as a date, a date and time, or (below 1) a time. UTC serves as a bare calendar. */
export function dateFromSerial(serial: number): string | null {
  const timeOnly = serial >= 0 && serial < 1;
  if (!timeOnly && !(serial >= SERIAL_OF_1970 && serial < SERIAL_OF_2100)) return null;
  const seconds = Math.floor((serial - SERIAL_OF_1970) * SECONDS_IN_DAY + 0.01);
  const [day = '', time = ''] = new Date(seconds * 1000).toISOString().split(/[T.]/);
  if (timeOnly) return time;
  return Number.isInteger(serial) ? day : `${day}T${time}`;
}

/** The text of a date cell, with a workbook's stored date in place of what it happens to show. */
export function dateText(cell: Cell | undefined): string {
  return cell?.date ?? cell?.text ?? '';
}

/** The date with the time, where that has a cell of its own. */
export function dateAndTime(date: Cell, time: Cell | undefined): string {
  const day = dateText(date);
  return time && !isBlank(time) && !day.includes(':') ? `${day} ${dateText(time)}` : day;
}

/** Reads dates as one file writes them. `01/02/2026` is settled by the file's other dates, or else the setting. */
export function createDateReader(
  allCells: () => Iterable<Cell>,
  setting: DateOrder | undefined,
): (text: string) => DateReading {
  let shown: DateOrder[] | undefined;

  return (text) => {
    const meanings = meaningsOf(text);
    if (!meanings) return { failure: 'unreadable' };
    const [dayFirst, monthFirst] = meanings;
    if (dayFirst === monthFirst) return { date: dayFirst };

    shown ??= ordersShownBy(allCells());
    // No locale writes the month first with dots.
    const custom = shown.length === 0 && /^\d+\./.test(text) ? 'day-first' : undefined;
    const order = shown.length === 1 ? shown[0] : (setting ?? custom);
    if (!order) return { failure: 'ambiguous' };
    return { date: order === 'day-first' ? dayFirst : monthFirst };
  };
}

/** What a date's text means if the day comes first, and if the month does. Null if it is no date. */
export function meaningsOf(text: string): [string, string] | null {
  const dayFirst = parseDate(text, 'day-first');
  const monthFirst = parseDate(text, 'month-first');
  const either = dayFirst ?? monthFirst;
  return either === null ? null : [either, monthFirst ?? either];
}

function ordersShownBy(cells: Iterable<Cell>): DateOrder[] {
  const orders = new Set<DateOrder>();
  const seen = new Set<string>();
  for (const { text, date } of cells) {
    if (date || !/^\d\d?[-/.] ?\d\d?[-/.]/.test(text) || seen.has(text)) continue;
    seen.add(text);
    const dayFirst = parseDate(text, 'day-first');
    const monthFirst = parseDate(text, 'month-first');
    if (dayFirst && !monthFirst) orders.add('day-first');
    if (monthFirst && !dayFirst) orders.add('month-first');
  }
  return [...orders];
}

function parseDate(original: string, order: DateOrder): string | null {
  if (original.length > LONGEST_DATE) return null;
  if (/^\d{5}([.,]\d+)?$/.test(original)) return dateFromSerial(Number(original.replace(',', '.')));
  const text = original.toLowerCase().replace(/ +/g, ' ').replace(WEEKDAY, '');
  const clock = TIME.exec(text);
  const day = parseDay(text.slice(0, clock?.index), order);
  if (!day || !clock) return day;
  const time = timeOf(clock);
  return time && `${day}T${time}`;
}

function parseDay(text: string, order: DateOrder): string | null {
  const parts = text
    .replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3')
    .replace(/(?<=\d)(st|nd|rd|th)\b/, '')
    .replace(/^(\d+)(\p{L}+)(\d+)$/u, '$1-$2-$3')
    .split(/[-/., ]+/)
    .filter(Boolean);
  const [first = '', second = '', third = ''] = parts;
  if (parts.length !== 3) return null;
  if (/^\d{4}$/.test(first)) return calendarDay(first, second, third);
  const monthLeads = /^\D/.test(first) || (order === 'month-first' && /^\d/.test(second));
  return monthLeads ? calendarDay(third, first, second) : calendarDay(third, second, first);
}

function calendarDay(yearText: string, monthText: string, dayText: string): string | null {
  if (!/^(19|20)?\d\d$/.test(yearText) || !/^\d\d?$/.test(dayText)) return null;
  const century = Number(yearText) < FIRST_YEAR_OF_LAST_CENTURY ? '20' : '19';
  const year = Number(yearText.length === 2 ? century + yearText : yearText);
  const month = /^\d\d?$/.test(monthText) ? Number(monthText) - 1 : monthNamed(monthText);
  const date = new Date(Date.UTC(year, month, Number(dayText)));
  return date.getUTCMonth() === month ? date.toISOString().slice(0, 10) : null;
}

function timeOf([, hourText, minute = '', second = '00', half]: RegExpExecArray): string | null {
  const written = Number(hourText);
  if (written > (half ? 12 : 23) || Number(minute) > 59 || Number(second) > 59) return null;
  const afternoon = half === 'p' ? 12 : 0;
  const hour = half ? (written % 12) + afternoon : written;
  return `${String(hour).padStart(2, '0')}:${minute}:${second}`;
}
