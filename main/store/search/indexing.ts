import type { Store } from '../store.ts';
import { INDEXED_LISTS, LIST_NAMES, type ListName } from './lists.ts';

export function lastIndexedId(store: Store, list: ListName): number {
  return store.count('SELECT last_id AS count FROM search_marks WHERE list = ?', list);
}

/** The first rows that the index lacks, or has as they no longer are. */
export function unindexedIds(store: Store, list: ListName, most: number): number[] {
  return store.column<number>(
    `SELECT id FROM search_stale WHERE list = @list
     UNION SELECT id FROM ${INDEXED_LISTS[list].table} WHERE id > (SELECT last_id FROM search_marks WHERE list = @list)
     ORDER BY id LIMIT @most`,
    { list, most },
  );
}

/** Indexes some rows of the first list that is behind, in one commit. Returns false if none was. */
export function indexSome(store: Store, batches = 1): boolean {
  for (const list of LIST_NAMES) {
    const ids = unindexedIds(store, list, INDEXED_LISTS[list].rowsAtOnce * batches);
    if (ids.length === 0) continue;
    store.transaction(() => index(store, list, ids));
    return true;
  }
  return false;
}

function index(store: Store, list: ListName, ids: number[]): void {
  const { table, text } = INDEXED_LISTS[list];
  // The closing spaces make each of the last two letters the start of a trigram, for the shortest searches.
  store.run(
    `INSERT OR REPLACE INTO ${list}_text (rowid, text)
     SELECT id, concat_ws(' ', ${text}, ' ') FROM ${table} WHERE id IN (SELECT value FROM json_each(?))`,
    JSON.stringify(ids),
  );
  const done = { list, lastId: ids.at(-1) };
  store.run('DELETE FROM search_stale WHERE list = @list AND id <= @lastId', done);
  store.run('UPDATE search_marks SET last_id = @lastId WHERE list = @list AND last_id < @lastId', done);
}
