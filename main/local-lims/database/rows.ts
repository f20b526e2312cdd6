import type BetterSqlite3 from 'better-sqlite3';
import type { Database } from '../../data-folder/sqlite.ts';

type Value = string | number | Uint8Array | null;

const statements = new WeakMap<Database, Map<string, BetterSqlite3.Statement>>();

/** For a query that a list makes for each of its records, where preparing it would take longer than running it. */
export function rowsOf<Row>(database: Database, sql: string, ...parameters: Value[]): Row[] {
  const prepared = statements.get(database) ?? new Map<string, BetterSqlite3.Statement>();
  const statement = prepared.get(sql) ?? database.prepare(sql);
  statements.set(database, prepared.set(sql, statement));
  return statement.all(...parameters) as Row[];
}

/** A time as it is stored and returned: UTC, without a zone. */
export function timestampOf(date: Date): string {
  return date.toISOString().replace('Z', '');
}

/** Adds a row and returns its row ID. The table and column names come from the code, never from a request. */
export function insert(database: Database, table: string, row: Record<string, Value>): number {
  const columns = Object.keys(row);
  const sql = `INSERT INTO ${table} (${columns}) VALUES (${columns.map((column) => `@${column}`)})`;
  return Number(database.prepare(sql).run(row).lastInsertRowid);
}

/** Sets columns of the rows that match `key`. As with `insert`, the names come from the code. */
export function update(
  database: Database,
  table: string,
  key: Record<string, Value>,
  changes: Record<string, Value>,
): void {
  const terms = (row: object) => Object.keys(row).map((column) => `${column} = @${column}`);
  database
    .prepare(`UPDATE ${table} SET ${terms(changes)} WHERE ${terms(key).join(' AND ')}`)
    .run({ ...changes, ...key });
}

export interface Paging {
  start: number;
  limit: number;
}

export interface Page<Row> {
  rows: Row[];
  more: boolean;
}

/** Conditions with one `?` each, and their values. One whose value is undefined is left out. */
export type Conditions = Record<string, Value | undefined>;

interface ListQuery {
  select: string;
  where: Conditions;
  orderBy: string;
}

export function selectPage<Row>(database: Database, query: ListQuery, { start, limit }: Paging): Page<Row> {
  const given = Object.entries(query.where).filter(([, value]) => value !== undefined);
  const where = given.map(([condition]) => condition).join(' AND ');
  const rows = database
    .prepare<unknown[], Row>(`${query.select} WHERE ${where} ORDER BY ${query.orderBy} LIMIT ? OFFSET ?`)
    .all(...given.map(([, value]) => value), limit + 1, start);
  return { rows: rows.slice(0, limit), more: rows.length > limit };
}

/** For a late page of a list of known length, given the query for that list in reverse. */
export function selectPageFromEnd<Row>(
  database: Database,
  reversed: ListQuery,
  { start, limit }: Paging,
  total: number,
): Page<Row> {
  if (start >= total) return { rows: [], more: false };
  const end = Math.min(start + limit, total);
  const { rows } = selectPage<Row>(database, reversed, { start: total - end, limit: end - start });
  return { rows: rows.reverse(), more: end < total };
}

/** For a row that a foreign key or an earlier step guarantees. */
export function present<Row>(row: Row | undefined): Row {
  if (row === undefined) throw new Error('A row that the LIMS database must hold is missing.');
  return row;
}
