import { LONGEST_LABEL, type Taught } from '../../../shared/layout.ts';
import { type Cell, filledCells, type Row } from '../table/cells.ts';
import { labelKey } from '../table/columns.ts';
import { splitHeading } from './heading-units.ts';

export interface Match extends Taught {
  cell: Cell;
}

/** How far some cells are the ones that a layout was taught. */
export interface Likeness {
  matches: Match[];
  /** What is to be read, and is not there. */
  missing: string[];
  /** Of all that was taught, read or not, the number found and its share. */
  count: number;
  share: number;
}

/** From the closest way of being the same heading to the loosest, which lets its unit change. */
const SPELLINGS: ((text: string) => string)[] = [
  (text) => text.toLowerCase(),
  labelKey,
  (text) => {
    const { label, unit } = splitHeading(text);
    return unit ? labelKey(label) : '';
  },
];
const NO_HEADING = /^[-+\d.,:/ ]*$/;

const MOST_NAMED = 5;
const LEAST_FOUND_OF_NEAR_MISS = 2;
const LEAST_SHARE_OF_NEAR_MISS = 2 / 3;

export type Matcher = (cells: Cell[]) => Likeness;

export function createMatcher(everyTaught: Taught[]): Matcher {
  const taught = everyTaught.filter(({ text }) => text !== '');
  const spellings = SPELLINGS.map((spell) => {
    const bySpelling = new Map<string, Taught[]>();
    for (const one of taught)
      bySpelling.set(spell(one.text), [...(bySpelling.get(spell(one.text)) ?? []), one]);
    bySpelling.delete('');
    return { spell, bySpelling };
  });

  return (cells) => {
    const matches = new Map<Cell, Match>();
    const found = new Set<string>();
    const candidates = cells.filter(({ text }) => text.length <= LONGEST_LABEL);
    for (const [closeness, { spell, bySpelling }] of spellings.entries()) {
      const foundCloser = new Set(found);
      for (const cell of candidates) {
        if (matches.has(cell) || (closeness > 0 && NO_HEADING.test(cell.text))) continue;
        const one = bySpelling.get(spell(cell.text))?.find(({ text }) => !foundCloser.has(text));
        if (!one) continue;
        matches.set(cell, { ...one, cell });
        found.add(one.text);
      }
    }
    return {
      matches: cells.flatMap((cell) => matches.get(cell) ?? []),
      missing: taught
        .filter(({ role, text }) => role !== 'ignored' && !found.has(text))
        .map(({ text }) => text),
      count: found.size,
      share: found.size / Math.max(1, taught.length),
    };
  };
}

export function isWhole({ count, missing }: Likeness): boolean {
  return count > 0 && missing.length === 0;
}

/** So like what was taught that it is that format with something renamed or dropped, and no other. */
export function isNear({ count, share }: Likeness): boolean {
  return count >= LEAST_FOUND_OF_NEAR_MISS && share >= LEAST_SHARE_OF_NEAR_MISS;
}

export function isLiker(first: Likeness, second: Likeness | undefined): boolean {
  if (!second) return first.count > 0;
  return isWhole(first) === isWhole(second) ? first.count > second.count : isWhole(first);
}

export interface Header extends Likeness {
  row: Row;
}

/** The row that is most like the headings, and the first of equals. */
export function likeliestHeader(rows: Row[], match: Matcher): Header | undefined {
  let best: Header | undefined;
  for (const row of rows) {
    const likeness = match(filledCells(row));
    if (isLiker(likeness, best)) best = { ...likeness, row };
    if (best?.share === 1) break;
  }
  return best;
}

export function quoted(texts: string[]): string {
  const more = texts.length > MOST_NAMED ? [`${texts.length - MOST_NAMED} more`] : [];
  return new Intl.ListFormat('en').format([
    ...texts.slice(0, MOST_NAMED).map((text) => `"${text}"`),
    ...more,
  ]);
}
