import { UserError } from '../basics/errors.ts';

const MIB = 1024 * 1024;

export const MAX_EXPORT_BYTES = 64 * MIB;
/** An .xlsx is a zip archive, and a small one can unpack into gigabytes. */
export const MAX_UNPACKED_BYTES = 128 * MIB;
export const MAX_ROWS = 250_000;
export const MAX_CELLS = 5_000_000;
const MAX_READINGS = 250_000;
export const MAX_WARNINGS = 50;
export const MAX_PARSE_SECONDS = 60;
export const MAX_PARSE_MEMORY_MIB = 1024;

export function inMebibytes(bytes: number): string {
  return `${bytes / MIB} MiB`;
}

/** The refusal for a file past one of these limits, as in `tooLarge('250,000 rows')`. */
export function tooLarge(limit: string): string {
  return `The file is over the limit of ${limit}. Export fewer samples or columns at a time.`;
}

export function checkReadingCount(count: number): void {
  if (count > MAX_READINGS) throw new UserError(tooLarge(`${MAX_READINGS.toLocaleString('en')} readings`));
}
