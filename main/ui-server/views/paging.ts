import { type ListSize, PAGE_SIZE } from '../../../shared/contract/common.ts';
import { patternOf } from '../../store/search/conditions.ts';
import type { Store } from '../../store/store.ts';

export interface ListQuery {
  search: string;
  page: number;
}

interface PagedSql {
  columns: string;
  /** The FROM and WHERE clauses. They may use `@search`, which is null when nothing is sought. */
  from: string;
  orderBy: string;
}

/** How many rows a long list is counted to, from the start of the page. Those of a search cost more to find. */
const COUNTED = { listed: 1000, found: 200 };

/** For a list that does not grow with the years, and so is counted whole. */
export function selectPage<Row>(store: Store, sql: PagedSql, query: ListQuery, parameters: object) {
  const values = { ...parameters, search: patternOf(query), offset: offsetOf(query) };
  return {
    rows: store.all<Row>(
      `SELECT ${sql.columns} ${sql.from} ORDER BY ${sql.orderBy} LIMIT ${PAGE_SIZE} OFFSET @offset`,
      values,
    ),
    total: store.count(`SELECT count(*) AS count ${sql.from}`, values),
  };
}

/**
 * For a list that does grow. `firstKeys` gives the keys of its first rows, and is asked for little more than
 * reaches to the page. Without a `total` that is known already, the list is counted only so far.
 */
export function pageOfLongList<Key>(
  query: ListQuery,
  firstKeys: (most: number) => Key[],
  total?: number,
): { keys: Key[]; size: ListSize } {
  const offset = offsetOf(query);
  if (total !== undefined) return { keys: firstKeys(offset + PAGE_SIZE).slice(offset), size: { total } };

  const counted = offset + (query.search ? COUNTED.found : COUNTED.listed);
  const keys = firstKeys(counted + 1);
  return {
    keys: keys.slice(offset, offset + PAGE_SIZE),
    size: keys.length > counted ? { total: counted, hasMore: true } : { total: keys.length },
  };
}

/** The first keys of several lists, one after the other. */
export function chained<Key>(...lists: ((most: number) => Key[])[]): (most: number) => Key[] {
  return (most) => {
    let keys: Key[] = [];
    for (const firstKeys of lists) if (keys.length < most) keys = keys.concat(firstKeys(most - keys.length));
    return keys;
  };
}

function offsetOf({ page }: ListQuery): number {
  return (page - 1) * PAGE_SIZE;
}
