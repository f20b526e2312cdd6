import { chmodSync, copyFileSync, existsSync, mkdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { messageOf, UserError } from '../basics/errors.ts';
import { type Backup, backupsFolder, listBackups, timeForName } from '../data-folder/backup-files.ts';
import { explainFullDisk } from '../data-folder/disk.ts';
import { connect, type Database } from '../data-folder/driver.ts';
import { flushFile, moveDurably } from '../data-folder/durable.ts';
import { type DatabaseName, databasePath, dataPaths } from '../data-folder/folder.ts';
import { findDamage, markCreated, versionOf } from '../data-folder/health.ts';
import { takeLock } from '../data-folder/lock.ts';
import { lockBackups, removeWithJournals, withJournals } from '../data-folder/make-backup.ts';
import { notePendingRestore } from '../data-folder/pending-restores.ts';
import { OWNER_ONLY } from '../data-folder/private-file.ts';
import { MIGRATIONS as LIMS_MIGRATIONS } from '../local-lims/database/migrations.ts';
import { skipUsedOrderNumbers } from '../local-lims/database/order-numbers.ts';
import { MIGRATIONS as BRIDGE_MIGRATIONS } from '../store/migrations/index.ts';
import { countLosses, type Loss } from './losses.ts';

export interface RestoreOptions {
  dataDir: string;
  /** A backup's name. Without one, the newest. */
  from?: string;
  /** The highest order number that the lost LIMS can have handed out. */
  lastOrder?: number;
}

export interface Restored {
  backup: Backup;
  /** Null where the database that was replaced could not be read. */
  losses: Loss[] | null;
  setAsideIn: string | null;
  nextOrderNumber: number | null;
}

const NEWEST_VERSION = { bridge: BRIDGE_MIGRATIONS.length, lims: LIMS_MIGRATIONS.length };
const CHOOSE_ANOTHER = 'Nothing was changed. See "assay-bridge backup --list", and name another with --from.';

/**
 * Puts a backup in a database's place. A kill at any point leaves the old database whole, or the restored
 * one with its note, or none, which no engine accepts until the restore has been run again.
 */
export function restore(name: DatabaseName, options: RestoreOptions): Restored {
  const { dataDir } = options;
  const { lock, serverLock } = dataPaths(dataDir);
  const busy = `Assay Bridge is running on ${dataDir}. Stop it, and any server on that folder, and restore again.`;
  const draft = `${databasePath(dataDir, name)}.restoring`;
  const undo: (() => void)[] = [];
  try {
    for (const path of [lock, serverLock]) undo.push(takeLock(path, { busy }));
    undo.push(lockBackups(dataDir), () => removeWithJournals(draft));
    return restoreThrough(draft, name, options);
  } catch (error) {
    throw explainFullDisk(dataDir, error);
  } finally {
    for (const step of undo.reverse()) step();
  }
}

function restoreThrough(draft: string, name: DatabaseName, options: RestoreOptions): Restored {
  const path = databasePath(options.dataDir, name);
  const backup = chooseBackup(path, options.from);
  removeWithJournals(draft);
  copyFileSync(backup.path, draft);
  chmodSync(draft, OWNER_ONLY);

  const copy = connect(draft);
  let found: Pick<Restored, 'losses' | 'nextOrderNumber'>;
  try {
    refuseIfUnfit(copy, backup, NEWEST_VERSION[name]);
    const nextOrderNumber = name === 'lims' ? continueNumbering(copy, options.lastOrder) : null;
    found = { nextOrderNumber, losses: countLosses(name, path, copy) };
  } finally {
    copy.close();
  }
  flushFile(draft);

  const restoredAt = new Date().toISOString();
  markCreated(path);
  const setAsideIn = setAside(path, restoredAt);
  notePendingRestore(options.dataDir, { database: name, backupAt: backup.at, restoredAt });
  moveDurably(draft, path);
  return { backup, setAsideIn, ...found };
}

function chooseBackup(path: string, from: string | undefined): Backup {
  const backups = listBackups(path);
  const folder = backupsFolder(dirname(path));
  const backup = backups.find((each) => from === undefined || from === each.name || from === each.path);
  if (backup) return backup;
  if (backups.length > 0)
    throw new UserError(`${from} is not a backup of ${basename(path)} in ${folder}. ${CHOOSE_ANOTHER}`);
  throw new UserError(
    `There is no backup of ${basename(path)} in ${folder}. Copy one there under its own name, or start afresh with a new data folder.`,
  );
}

function refuseIfUnfit(copy: Database, { name }: Backup, newestVersion: number): void {
  const fault = findDamage(copy, 'integrity_check') ?? (versionOf(copy) === 0 ? 'it is empty' : null);
  if (fault) throw new UserError(`The backup ${name} is damaged (${fault}). ${CHOOSE_ANOTHER}`);
  if (versionOf(copy) > newestVersion)
    throw new UserError(`The backup ${name} was made by a newer Assay Bridge. ${CHOOSE_ANOTHER}`);
}

function continueNumbering(copy: Database, lastOrder: number | undefined): number {
  const next = skipUsedOrderNumbers(copy, lastOrder);
  if (next !== null) return next;
  throw new UserError(
    'Nothing was changed, because this folder has no record of the order numbers that were used after the backup. ' +
      'Add --last-order with the highest that was used (142 for 2603LAB0142), or any number safely above it.',
  );
}

/** Moves the database and its journals into a folder of their own, and returns it. */
function setAside(path: string, at: string): string | null {
  const folderFor = (label: string) =>
    join(dirname(path), 'set-aside', `${basename(path, '.sqlite')}-${label}`);
  // One name until it is complete, so that a second run reunites a database with its write-ahead log.
  const gathering = folderFor('unfinished');
  const placeOf = (file: string) => join(gathering, basename(file));
  const files = withJournals(path).filter((file) => existsSync(file));
  if (files.some((file) => existsSync(placeOf(file))))
    moveDurably(gathering, folderFor(`${timeForName(at)}-earlier`));

  // The database goes first. Left without its write-ahead log, it would pass for whole.
  for (const file of files) {
    mkdirSync(gathering, { recursive: true, mode: 0o700 });
    try {
      moveDurably(file, placeOf(file));
    } catch (error) {
      throw new UserError(
        `${file} cannot be moved aside (${messageOf(error)}). Close any program that has it open, and restore again.`,
      );
    }
  }
  if (!existsSync(gathering)) return null;
  const folder = folderFor(timeForName(at));
  moveDurably(gathering, folder);
  return folder;
}
