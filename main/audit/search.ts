import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { AuditFilter, AuditLine } from '../../shared/contract/audit.ts';
import { PAGE_SIZE } from '../../shared/contract/common.ts';
import { ABOUT, BRIDGE, headOf } from '../store/audit.ts';
import { distinctValues } from '../store/distinct.ts';
import { newestCandidates, newestOf } from '../store/search/candidates.ts';
import { allOf, anyHoldsSearch, CANDIDATES, patternOf } from '../store/search/conditions.ts';
import type { Store } from '../store/store.ts';

/** The trail is read in stretches of this many entries, so that a long search never holds up the engine. */
const STRETCH = 5000;
/** Or of this many, where the search index picks them out. */
const CANDIDATES_AT_ONCE = 200;
const NO_LIMIT = -1;
/** Dates that hold more entries than this, over a month of a large lab's, are sought in stretches too. */
const MOST_DATED = 250_000;
const AFTER_ALL_TIMES = '~';

const HOLDS_SEARCH = anyHoldsSearch('summary', 'actor', 'before', 'after', ABOUT);

interface Range {
  first: number;
  last: number;
}

interface Stretch extends Range {
  /** The only entries in it that can fit. */
  candidates?: number[];
}

/** A page of entries, newest first, from those numbered under `below`. */
export async function findEntries(
  store: Store,
  query: AuditFilter & { below?: number },
  signal?: AbortSignal,
) {
  const { first, last } = rangeOf(store, query);
  const found: AuditLine[] = [];
  let top = query.below === undefined ? last : Math.min(last, query.below - 1);
  while (top >= first && found.length <= PAGE_SIZE && !signal?.aborted) {
    const stretch = stretchUpTo(store, query.search, top);
    found.push(...select(store, query, stretch, 'DESC', PAGE_SIZE + 1 - found.length));
    top = entryBefore(store, stretch.first, query.actor) ?? first - 1;
    await letOthersRun();
  }
  return { items: found.slice(0, PAGE_SIZE), hasOlder: found.length > PAGE_SIZE };
}

/** Newest first, from the last stretch of the trail only. */
export function newestByPeople(store: Store, most: number): AuditLine[] {
  const last = headOf(store).id;
  return select(store, { search: '', peopleOnly: true }, { first: last - STRETCH + 1, last }, 'DESC', most);
}

/** Every entry that fits, oldest first, a stretch at a time. */
export function* stretchesOf(store: Store, filter: AuditFilter): Generator<AuditLine[]> {
  const { first, last } = rangeOf(store, filter);
  let bottom = first;
  while (bottom <= last) {
    const stretch = { first: bottom, last: Math.min(last, bottom + STRETCH - 1) };
    yield select(store, filter, stretch, 'ASC', NO_LIMIT);
    bottom = idAt(store, 'SELECT min(id) AS id FROM audit WHERE id > ?', stretch.last) ?? last + 1;
  }
}

export function listActors(store: Store): string[] {
  return store.column(distinctValues('audit', 'actor'));
}

function stretchUpTo(store: Store, search: string, last: number): Stretch {
  const wanted = { most: CANDIDATES_AT_ONCE, upTo: last };
  const byWords = newestCandidates(store, 'audit', search, wanted);
  const byChanges = byWords && newestCandidates(store, 'changes', search, wanted);
  if (!byWords || !byChanges) return { first: last - STRETCH + 1, last };
  const candidates = newestOf([...byWords, ...byChanges], CANDIDATES_AT_ONCE);
  return { first: candidates[CANDIDATES_AT_ONCE - 1] ?? Number.MIN_SAFE_INTEGER, last, candidates };
}

function entryBefore(store: Store, id: number, actor: string | undefined): number | null {
  return actor
    ? idAt(store, 'SELECT max(id) AS id FROM audit WHERE actor = ? AND id < ?', actor, id)
    : idAt(store, 'SELECT max(id) AS id FROM audit WHERE id < ?', id);
}

/** Numbers between which the entries of those dates lie. A clock can be set back, so others may too. */
function rangeOf(store: Store, { from, until }: AuditFilter): Range {
  const dated =
    (from || until) &&
    store.get<Range & { count: number }>(
      `SELECT coalesce(min(id), 1) AS first, coalesce(max(id), 0) AS last, count(*) AS count
       FROM (SELECT id FROM audit INDEXED BY audit_by_time WHERE at >= ? AND at < ? LIMIT ?)`,
      from ?? '',
      until ?? AFTER_ALL_TIMES,
      MOST_DATED,
    );
  if (dated && dated.count < MOST_DATED) return { first: dated.first, last: dated.last };
  return { first: idAt(store, 'SELECT min(id) AS id FROM audit') ?? 1, last: headOf(store).id };
}

function select(store: Store, filter: AuditFilter, stretch: Stretch, order: 'ASC' | 'DESC', limit: number) {
  const { search, actor, peopleOnly, from, until } = filter;
  const candidates = JSON.stringify(stretch.candidates);
  // The plus signs keep SQLite from choosing the index of times, which would read beyond the stretch.
  const conditions = allOf(
    stretch.candidates ? `id IN ${CANDIDATES}` : 'id BETWEEN @first AND @last',
    actor && 'actor = @actor',
    peopleOnly && 'actor <> @bridge',
    from && '+at >= @from',
    until && '+at < @until',
    search && HOLDS_SEARCH,
  );
  return store.all<AuditLine>(
    `SELECT *, ${ABOUT} AS about FROM audit WHERE ${conditions} ORDER BY id ${order} LIMIT @limit`,
    { ...stretch, candidates, actor, from, until, limit, bridge: BRIDGE, search: patternOf(filter) },
  );
}

function idAt(store: Store, sql: string, ...bounds: (string | number)[]): number | null {
  return store.get<{ id: number | null }>(sql, ...bounds)?.id ?? null;
}
