import { basename, dirname } from 'node:path';
import { messageOf, UserError } from '../basics/errors.ts';
import { hasRoom, isDiskFull, type MeasureSpace, measureDisk } from './disk.ts';
import { sizeOf } from './health.ts';

/** A backup never eats into the outbox's reserve, and no older one is removed to make way for it. */
export function ensureRoomForBackup(path: string, measureSpace: MeasureSpace = measureDisk): void {
  const bytes = sizeOf(path) + sizeOf(`${path}-wal`);
  if (!hasRoom(measureSpace(dirname(path)), bytes)) throw new UserError(noRoom(path));
}

export function explainBackupFailure(path: string, error: unknown): string {
  if (error instanceof UserError) return error.message;
  if (isDiskFull(error)) return noRoom(path);
  return `${basename(path)} could not be backed up (${messageOf(error)}). Check the backups folder in ${dirname(path)}.`;
}

function noRoom(path: string): string {
  return `${basename(path)} was not backed up, because the disk that holds ${dirname(path)} has no room for a copy. Free some space on it.`;
}
