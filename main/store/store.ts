import type BetterSqlite3 from 'better-sqlite3';
import { type Database, openDatabase, openDatabaseToRead } from '../data-folder/sqlite.ts';
import { MIGRATIONS } from './migrations/index.ts';

/** The bridge's database, with each statement prepared once. */
export class Store {
  readonly #database: Database;
  readonly #statements = new Map<string, BetterSqlite3.Statement>();

  private constructor(database: Database) {
    this.#database = database;
  }

  static open(path: string): Store {
    return new Store(openDatabase(path, MIGRATIONS));
  }

  /** Null until an engine has finished creating it. */
  static openToRead(path: string): Store | null {
    const database = openDatabaseToRead(path, MIGRATIONS);
    return database && new Store(database);
  }

  get<Row>(sql: string, ...parameters: unknown[]): Row | undefined {
    return this.#prepare(sql).get(...parameters) as Row | undefined;
  }

  all<Row>(sql: string, ...parameters: unknown[]): Row[] {
    return this.#prepare(sql).all(...parameters) as Row[];
  }

  /** The first column of each row. */
  column<Value>(sql: string, ...parameters: unknown[]): Value[] {
    const statement = this.#prepare(sql).pluck();
    try {
      return statement.all(...parameters) as Value[];
    } finally {
      statement.pluck(false);
    }
  }

  /** For a query that selects one column named `count`. */
  count(sql: string, ...parameters: unknown[]): number {
    return this.get<{ count: number }>(sql, ...parameters)?.count ?? 0;
  }

  /** Returns the number of rows changed. */
  run(sql: string, ...parameters: unknown[]): number {
    return this.#prepare(sql).run(...parameters).changes;
  }

  /** Returns the new row's id. */
  insert(sql: string, ...parameters: unknown[]): number {
    return Number(this.#prepare(sql).run(...parameters).lastInsertRowid);
  }

  transaction<Value>(work: () => Value): Value {
    return this.#database.transaction(work)();
  }

  /** Does the work and undoes it, to learn what would come of it. */
  rehearse<Value>(work: () => Value): Value {
    this.#database.exec('SAVEPOINT rehearsal');
    try {
      return work();
    } finally {
      // Some failures, such as a full disk, have ended the transaction already.
      if (this.#database.inTransaction) this.#database.exec('ROLLBACK TO rehearsal; RELEASE rehearsal');
    }
  }

  close(): void {
    this.#database.close();
  }

  #prepare(sql: string): BetterSqlite3.Statement {
    const known = this.#statements.get(sql);
    if (known) return known;
    const statement = this.#database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}

export function now(): string {
  return new Date().toISOString();
}

/** The operand of `LIKE ? ESCAPE '\'` that finds the text anywhere, with its own % and _ taken literally. */
export function containing(text: string): string {
  return `%${text.replace(/[\\%_]/g, '\\$&')}%`;
}
