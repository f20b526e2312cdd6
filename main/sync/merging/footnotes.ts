import type { CategoryResults } from '../../../shared/lims/test-results.ts';
import { type LimitVerdict, VERDICT_ENDINGS } from '../../../shared/workings.ts';

// A category has one footnote, so writers who share it each add their text. Two equal texts both stay,
// because that is all that tells a writer on another PC that one of them is not theirs to remove.

/** A footnote, cut round this bridge's own text. */
export interface FootnoteParts {
  before: string;
  own: string;
  after: string;
}

export function footnoteIn({ info_fields: { footnote } }: CategoryResults): string {
  return typeof footnote === 'string' ? footnote : '';
}

/** Takes the first candidate that is there as our own, unless it is only a part of another that is there too. */
export function splitFootnote(footnote: string, candidates: string[]): FootnoteParts {
  const found = candidates.filter((text) => text !== '' && footnote.includes(text));
  const own = found.find((text) => !found.some((other) => other !== text && other.includes(text)));
  if (!own) return { before: footnote, own: '', after: '' };
  const start = footnote.indexOf(own);
  return { before: footnote.slice(0, start), own, after: footnote.slice(start + own.length) };
}

export function withOwnText({ before, own, after }: FootnoteParts, text: string): string {
  if (text === own) return before + own + after;
  return [before.trim(), text, after.trim()].filter(Boolean).join(' ');
}

export function statesAny(footnote: string, verdict: LimitVerdict): boolean {
  return footnote.includes(VERDICT_ENDINGS[verdict]);
}

/** The words in which the footnote ends its verdict on an analyte, if it has one. */
export function verdictOn(footnote: string, displayName: string): string | undefined {
  return statementOn(displayName).exec(footnote)?.groups?.verdict;
}

/** For when a person has chosen to replace the values that these verdicts were on. */
export function withoutVerdictsOn(footnote: string, displayNames: string[]): string {
  return displayNames.reduce((text, name) => text.replace(statementOn(name), ''), footnote);
}

/** One sentence that begins with the name, and then a verdict. */
function statementOn(displayName: string): RegExp {
  const sentence = `${literal(displayName)}(,| is| was) ((?!\\. ).)*\\.`;
  const endings = Object.values(VERDICT_ENDINGS).map(literal).join('|');
  return new RegExp(`(?<=^ ?|\\.\\s)${sentence} (?<verdict>${endings}) ?`);
}

function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
