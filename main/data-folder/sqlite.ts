import { closeSync, existsSync, openSync } from 'node:fs';
import { messageOf, UserError } from '../basics/errors.ts';
import { connect, type Database } from './driver.ts';
import { damaged, findDamage, markCreated, restoreCommand, sizeOf, versionOf } from './health.ts';
import { backUpBeforeUpgrade } from './make-backup.ts';
import { openExisting } from './open-existing.ts';
import { OWNER_ONLY } from './private-file.ts';

export { connect, type Database };

/** SQL that takes a database from the version before it. Released ones are never edited. */
export type Migration = string;

/** A larger one would hold up the start, and is left to the daily backup's check. */
const LARGEST_CHECKED_AT_START = 64 * 2 ** 20;

/** Opens or creates a database for writing, and brings it up to date. It is for its owner's eyes only. */
export function openDatabase(path: string, migrations: readonly Migration[]): Database {
  refuseIfUnfit(path, migrations);
  // SQLite gives its journal files the mode of the database.
  // Closing a file that is open in SQLite would drop this process's locks on it.
  if (!existsSync(path)) closeSync(openSync(path, 'a', OWNER_ONLY));

  const database = connect(path);
  try {
    database.pragma('journal_mode = WAL');
    // The driver's build lets WAL slip to NORMAL, under which a power cut can undo a commit.
    database.pragma('synchronous = FULL');
    migrate(database, migrations);
    markCreated(path);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** Opens a database beside its writer, changing nothing. Null if it has not been created yet. */
export function openDatabaseToRead(path: string, migrations: readonly Migration[]): Database | null {
  const database = openExisting(path);
  if (!database || versionOf(database) <= migrations.length) return database;
  database.close();
  throw new UserError(
    `${path} was written by a newer Assay Bridge, and was left as it is. Install that version or a later one. To go back to the backup from before the upgrade instead, run: ${restoreCommand(path)}`,
  );
}

/** Through a reader, because closing a writer would fold the write-ahead log into the damaged file. */
function refuseIfUnfit(path: string, migrations: readonly Migration[]): void {
  const database = openDatabaseToRead(path, migrations);
  if (!database) return;
  try {
    const fault = sizeOf(path) <= LARGEST_CHECKED_AT_START && findDamage(database, 'quick_check');
    if (fault) throw damaged(path, fault);
  } finally {
    database.close();
  }
}

/** All in one transaction, so that the version before can still open what a failed upgrade leaves. */
function migrate(database: Database, migrations: readonly Migration[]): void {
  const version = versionOf(database);
  if (version === migrations.length) return;
  if (version > 0) keepCopy(database);
  const upgrade = database.transaction(() => {
    // Asked again, because another process may have got here first.
    for (const migration of migrations.slice(versionOf(database))) database.exec(migration);
    database.pragma(`user_version = ${migrations.length}`);
  });
  upgrade.immediate();
}

function keepCopy(database: Database): void {
  try {
    backUpBeforeUpgrade(database);
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(
      `${database.name} was not upgraded, because it could not be backed up first (${messageOf(error)}). Check that its disk has room for a copy, and start again.`,
    );
  }
}
