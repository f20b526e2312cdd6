import { containing } from '../store.ts';

// The parts of a list's WHERE clause.

/** The ids that the search index offers, which a query is given as `@candidates`. */
export const CANDIDATES = '(SELECT value FROM json_each(@candidates))';

/** Only the conditions in use, so that each can have its index. */
export function allOf(...conditions: (string | false | null | undefined)[]): string {
  return conditions.filter(Boolean).join(' AND ') || 'TRUE';
}

/** The value of `@search`. */
export function patternOf({ search }: { search: string }): string | null {
  return search ? containing(search) : null;
}

/** A condition that any of the columns holds `@search`. */
export function anyHoldsSearch(...columns: string[]): string {
  return `(@search IS NULL OR ${columns.map((column) => `${column} LIKE @search ESCAPE '\\'`).join(' OR ')})`;
}
