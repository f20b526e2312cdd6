import type { Choice } from '../labels.ts';

/**
 * For the rows of a table, where each dropdown would else keep hundreds of options in the page. Others go
 * without it, since the arrow keys then start from the first option and not from the chosen one.
 */
export const LAZY_DROPDOWN = { keepMounted: false };

/** No compound's key has a space in it. */
export const LEAVE_OUT = { value: 'leave out', label: 'Leave out' };

/** A settings file or a starter may name a synonym, or a compound that this LIMS lacks. It is shown as it is. */
export function including(compounds: Choice<string>[], keys: string[]): Choice<string>[] {
  const unlisted = keys.filter((key) => key !== '' && !compounds.some(({ value }) => value === key));
  return [...compounds, ...[...new Set(unlisted)].map((key) => ({ value: key, label: key }))];
}

export function labelOf(compounds: Choice<string>[], key: string): string {
  return compounds.find(({ value }) => value === key)?.label ?? key;
}

/** The suggested compounds, likeliest first, and the others. */
export function bySuggestion(compounds: Choice<string>[], suggestions: string[]) {
  const suggested = suggestions.flatMap((key) => compounds.filter(({ value }) => value === key));
  return { suggested, others: compounds.filter((compound) => !suggested.includes(compound)) };
}
