import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { flushFolder } from './durable.ts';
import { DATABASE_NAMES, type DatabaseName } from './folder.ts';
import { writePrivateFile } from './private-file.ts';

/** A restore that no engine has dealt with yet. What happened between its two times was lost. */
export interface PendingRestore {
  database: DatabaseName;
  backupAt: string;
  restoredAt: string;
}

const timesSchema = z.object({ backupAt: z.iso.datetime(), restoredAt: z.iso.datetime() });

export function pendingRestores(dataDir: string): PendingRestore[] {
  return DATABASE_NAMES.flatMap((database) => {
    const path = notePath(dataDir, database);
    return existsSync(path) ? [{ database, ...readTimes(path) }] : [];
  });
}

export function clearPendingRestores(dataDir: string): void {
  for (const database of DATABASE_NAMES) rmSync(notePath(dataDir, database), { force: true });
}

/** A second restore before an engine has run keeps the earlier backup's time, whose loss is still open. */
export function notePendingRestore(dataDir: string, { database, ...times }: PendingRestore): void {
  const earlier = pendingRestores(dataDir).find((restore) => restore.database === database);
  const backupAt = earlier && earlier.backupAt < times.backupAt ? earlier.backupAt : times.backupAt;
  writePrivateFile(notePath(dataDir, database), `${JSON.stringify({ ...times, backupAt })}\n`);
  flushFolder(dataDir);
}

function notePath(dataDir: string, database: DatabaseName): string {
  return join(dataDir, `restored-${database}.json`);
}

function readTimes(path: string): z.infer<typeof timesSchema> {
  try {
    return timesSchema.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch {
    // A note that cannot be read still tells of a restore, in which anything may have been lost.
    return { backupAt: new Date(0).toISOString(), restoredAt: new Date().toISOString() };
  }
}
