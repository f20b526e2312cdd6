const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });
const DATE_AND_TIME = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

const MONTH_AND_DAY = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric' });

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

export function formatDate(instant: string): string {
  return formatWith(DATE, instant);
}

export function formatDay(day: string): string {
  const noon = `${day}T12:00:00`;
  const isThisYear = new Date(noon).getFullYear() === new Date().getFullYear();
  return isThisYear ? MONTH_AND_DAY.format(new Date(noon)) : formatDate(noon);
}

export function formatTime(instant: string): string {
  return formatWith(DATE_AND_TIME, instant);
}

/** Some times come from the LIMS, and one that is not understood must not break the screen. */
function formatWith(format: Intl.DateTimeFormat, instant: string): string {
  const time = Date.parse(instant);
  return Number.isNaN(time) ? instant : format.format(time);
}

export function formatAge(instant: string, now: number): string {
  const age = now - Date.parse(instant);
  if (age < MINUTE) return 'just now';
  if (age < HOUR) return `${Math.floor(age / MINUTE)} min ago`;
  if (age < DAY) return `${Math.floor(age / HOUR)} h ago`;
  return `${counted(Math.floor(age / DAY), 'day')} ago`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Joins what is there, as in `HPLC 1 · Cannabinoids`. */
export function dotted(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}

const MOST_NAMES = 6;

export function firstFew(names: string[], most = MOST_NAMES): string {
  const more = names.length - most;
  return names.slice(0, most).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/** An instrument's own time, which is in no known time zone, to the minute. Any other text stays as it is. */
export function formatClock(time: string): string {
  return time.replace(/^(\d{4}-\d\d-\d\d)T(\d\d:\d\d).*/, '$1 $2');
}

/** The midnight at which the last so many days began. Today is one of them. */
export function startOfLastDays(days: number): Date {
  const today = new Date();
  return new Date(today.getFullYear(), today.getMonth(), today.getDate() - days + 1);
}
