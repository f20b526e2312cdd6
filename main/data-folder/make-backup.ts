import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { messageOf } from '../basics/errors.ts';
import {
  type Backup,
  type BackupKind,
  backupOf,
  backupsFolder,
  isDailyBackupDue,
  removeOlderThan,
} from './backup-files.ts';
import { connect, type Database } from './driver.ts';
import { flushFile, moveDurably } from './durable.ts';
import { damaged, findDamage, isDamage, versionOf } from './health.ts';
import { takeLock } from './lock.ts';
import { openExisting } from './open-existing.ts';
import { OWNER_ONLY } from './private-file.ts';

const LOCK_WAIT_MS = 10_000;
const PAGES_PER_STEP = 2000;

/** One backup or restore at a time, whichever process makes it. */
export function lockBackups(dataDir: string): () => void {
  const busy = `Another backup or a restore is under way in ${dataDir}. Try again when it has finished.`;
  return takeLock(join(dataDir, 'backup.lock'), { busy, waitMs: LOCK_WAIT_MS });
}

/**
 * Copies a database beside its writer. Null if there is nothing to do. Its check blocks the thread.
 * `betweenSteps` may throw to give up.
 */
export async function makeBackup(
  path: string,
  kind: BackupKind,
  betweenSteps = () => {},
): Promise<Backup | null> {
  const draft = startDraft(path, kind);
  let source: Database | null = null;
  try {
    // An engine and a server on one folder may both have found it due.
    if (kind === 'daily' && !isDailyBackupDue(path)) return null;
    source = openExisting(path);
    if (!source) return null;
    // Outside a transaction, the copy would start over at each write and might never end.
    source.exec('BEGIN');
    versionOf(source);
    await source.backup(draft.path, {
      progress() {
        betweenSteps();
        // One flush of the whole copy at the end would hold up every commit on the disk.
        flushFile(draft.path);
        return PAGES_PER_STEP;
      },
    });
    source.close();
    return draft.keep();
  } catch (error) {
    throw explainDamage(path, error);
  } finally {
    source?.close();
    draft.end();
  }
}

/** Opening a database cannot wait for the online backup, so this uses SQLite's other way to copy. */
export function backUpBeforeUpgrade(database: Database): void {
  const draft = startDraft(database.name, 'upgrade');
  try {
    database.prepare('VACUUM INTO ?').run(draft.path);
    draft.keep();
  } catch (error) {
    throw explainDamage(database.name, error);
  } finally {
    draft.end();
  }
}

/** A database file with whatever SQLite keeps beside it. */
export function withJournals(path: string): string[] {
  return ['', '-wal', '-shm', '-journal'].map((suffix) => path + suffix);
}

export function removeWithJournals(path: string): void {
  for (const file of withJournals(path)) rmSync(file, { force: true });
}

/** An empty file to copy into. Its name is always the same, so that what a kill leaves does not pile up. */
function startDraft(databasePath: string, kind: BackupKind) {
  const folder = backupsFolder(dirname(databasePath));
  const path = join(folder, `${basename(databasePath)}.tmp`);
  const unlock = lockBackups(dirname(databasePath));
  const backup = backupOf(databasePath, kind, new Date().toISOString());
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    removeWithJournals(path);
    writeFileSync(path, '', { mode: OWNER_ONLY });
  } catch (error) {
    unlock();
    throw error;
  }

  return {
    path,
    keep(): Backup {
      const fault = checkCopy(path);
      if (fault) throw damaged(databasePath, fault);
      flushFile(path);
      moveDurably(path, backup.path);
      removeOlderThan(databasePath, backup);
      return backup;
    },
    end(): void {
      try {
        removeWithJournals(path);
      } finally {
        unlock();
      }
    },
  };
}

function checkCopy(path: string): string | null {
  const copy = connect(path, { fileMustExist: true });
  try {
    // So that a backup stays one file, whoever opens it.
    copy.pragma('journal_mode = DELETE');
    return findDamage(copy, 'integrity_check');
  } finally {
    copy.close();
  }
}

function explainDamage(path: string, error: unknown): unknown {
  return isDamage(error) ? damaged(path, messageOf(error)) : error;
}
