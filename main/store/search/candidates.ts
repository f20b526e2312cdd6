import type { Store } from '../store.ts';
import { lastIndexedId, unindexedIds } from './indexing.ts';
import type { ListName } from './lists.ts';

const TRIGRAM = 3;
/** With more than this to look through, reading the list in its own order is as quick. */
const MANY = 5000;
/** So it is where they are this share of the list, unless they are so few as to cost nothing. */
const COMMON = { share: 1 / 2, least: 100 };
const SHORT_AND_ASCII = /^[ -~]{1,2}$/;

export interface Wanted {
  most: number;
  /** The highest id. */
  upTo?: number;
}

/**
 * The ids of the newest rows that may hold the text, newest first. None that holds it is passed over, but
 * the caller must still test each. Null where the index cannot tell, so that every row must be tested.
 */
export function newestCandidates(store: Store, list: ListName, search: string, wanted: Wanted) {
  const { most, upTo = Number.MAX_SAFE_INTEGER } = wanted;
  // SQLite's LIKE stops reading at a NUL.
  if (search === '' || search.includes('\0')) return null;
  const unindexed = unindexedIds(store, list, MANY);
  if (unindexed.length === MANY) return null;

  const letters = [...search];
  const indexed =
    letters.length < TRIGRAM
      ? withTrigramBeginning(store, list, search)
      : withEveryTrigram(store, list, letters, { most, upTo });
  return (
    indexed &&
    newestOf(
      [...indexed, ...unindexed].filter((id) => id <= upTo),
      most,
    )
  );
}

/** All of them, for a list that is not in the order of its ids. Null too where they are many. */
export function fewCandidates(store: Store, list: ListName, search: string): number[] | null {
  const common = Math.max(Math.ceil(lastIndexedId(store, list) * COMMON.share), COMMON.least);
  const most = Math.min(common, MANY);
  const ids = newestCandidates(store, list, search, { most });
  return ids && ids.length < most ? ids : null;
}

export function newestOf(ids: number[], most: number): number[] {
  return [...new Set(ids)].sort((a, b) => b - a).slice(0, most);
}

function withEveryTrigram(store: Store, list: ListName, letters: string[], wanted: Required<Wanted>) {
  const trigrams = letters
    .slice(TRIGRAM - 1)
    .map((_, start) => letters.slice(start, start + TRIGRAM).join(''));
  // In quotes, nothing that a person types is an operator.
  const query = [...new Set(trigrams)].map((trigram) => `"${trigram.replaceAll('"', '""')}"`).join(' ');
  const first = (order: 'ASC' | 'DESC') =>
    store.column<number>(
      `SELECT rowid FROM ${list}_text WHERE ${list}_text MATCH @query AND rowid <= CAST(@upTo AS INTEGER)
       ORDER BY rowid ${order} LIMIT @most`,
      { query, ...wanted },
    );
  // The index is several times quicker to read forwards, which will do where that finds them all.
  const oldest = first('ASC');
  return oldest.length < wanted.most ? oldest : first('DESC');
}

/** Only for ASCII, where it is certain how the index has folded the letters. */
function withTrigramBeginning(store: Store, list: ListName, search: string): number[] | null {
  if (!SHORT_AND_ASCII.test(search)) return null;
  const ids = store.column<number>(
    `SELECT doc FROM ${list}_trigrams WHERE term >= @start AND term <= @start || char(1114111, 1114111) LIMIT ${MANY}`,
    { start: search.toLowerCase() },
  );
  return ids.length < MANY ? ids : null;
}
