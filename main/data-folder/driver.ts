import { createRequire } from 'node:module';
import type BetterSqlite3 from 'better-sqlite3';
import { codeOf, UserError } from '../basics/errors.ts';

export type Database = BetterSqlite3.Database;

const FIRST_NAPI_FOR_VERSION_13 = 10;

/** better-sqlite3 13 needs no rebuild for Electron, but it crashes Node 20, which gets version 12. */
export function connect(path: string, options?: BetterSqlite3.Options): Database {
  const modern = Number(process.versions.napi) >= FIRST_NAPI_FOR_VERSION_13;
  const Driver: typeof BetterSqlite3 = loadDriver(modern ? 'better-sqlite3' : 'better-sqlite3-node20');
  return new Driver(path, options);
}

function loadDriver(name: string): typeof BetterSqlite3 {
  try {
    return createRequire(import.meta.url)(name);
  } catch (error) {
    if (codeOf(error) !== 'MODULE_NOT_FOUND') throw error;
    throw new UserError(
      `The SQLite driver ${name} is not installed. Use Node 22 or later, or install a C++ compiler and run "npm ci".`,
    );
  }
}
