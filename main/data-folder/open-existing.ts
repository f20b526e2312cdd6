import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf } from '../basics/errors.ts';
import { explainFullDisk } from './disk.ts';
import { connect, type Database } from './driver.ts';
import { damaged, isDamage, sizeOf, unusable, versionOf, wasCreated } from './health.ts';

/** Opens a database to read. Null if it has not been created yet; one that was, and is gone, is refused. */
export function openExisting(path: string): Database | null {
  // Asked first: an engine that is creating the database leaves the note last.
  const expected = wasCreated(path);
  // Not even opened when empty, because SQLite would delete its write-ahead log.
  const database = sizeOf(path) > 0 ? openIfSetUp(path) : null;
  if (database || !expected) return database;
  throw unusable(path, existsSync(path) ? 'is damaged (it is empty)' : 'is missing');
}

function openIfSetUp(path: string): Database | null {
  // A kill during the switch to a write-ahead log leaves a journal, which only a writer can roll back.
  const database = connect(path, { readonly: !existsSync(`${path}-journal`), fileMustExist: true });
  try {
    if (versionOf(database) > 0) return database;
  } catch (error) {
    database.close();
    throw isDamage(error) ? damaged(path, messageOf(error)) : explainFullDisk(dirname(path), error);
  }
  database.close();
  return null;
}
