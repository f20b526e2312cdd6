import { existsSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { codeOf, messageOf, UserError } from '../basics/errors.ts';
import { listBackups } from './backup-files.ts';
import type { Database } from './driver.ts';

/** Without this note beside it, a database that is lost would look like one that is yet to be made. */
function notePath(path: string): string {
  return `${path}.created`;
}

/** Backups count too: on a new PC, they are all that tells of it. */
export function wasCreated(path: string): boolean {
  return existsSync(notePath(path)) || listBackups(path).length > 0;
}

export function markCreated(path: string): void {
  if (existsSync(notePath(path))) return;
  const note = `This folder has had a ${basename(path)}. If it is lost, restore it from a backup.\n`;
  writeFileSync(notePath(path), note, { flush: true });
}

/** Zero for a file that is not there. */
export function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

export function versionOf(database: Database): number {
  return Number(database.pragma('user_version', { simple: true }));
}

export function isDamage(error: unknown): boolean {
  const code = codeOf(error) ?? '';
  return code === 'SQLITE_NOTADB' || code.startsWith('SQLITE_CORRUPT');
}

/** The first fault in SQLite's words, or null. The quick check does not compare indexes with their tables. */
export function findDamage(database: Database, check: 'quick_check' | 'integrity_check'): string | null {
  try {
    const verdict = String(database.pragma(`${check}(1)`, { simple: true }));
    return verdict === 'ok' ? null : verdict.replace(/^\*\*\*.*\n/, '');
  } catch (error) {
    if (isDamage(error)) return messageOf(error);
    throw error;
  }
}

export function restoreCommand(path: string): string {
  return `assay-bridge restore ${basename(path, '.sqlite')} --data-dir "${dirname(path)}"`;
}

/** `state` follows the file's name, as in "is missing". */
export function unusable(path: string, state: string): UserError {
  return new UserError(
    `${path} ${state}. Nothing was put in its place. To go back to its last backup, stop Assay Bridge and run: ${restoreCommand(path)}`,
  );
}

export function damaged(path: string, fault: string): UserError {
  return unusable(path, `is damaged (${fault})`);
}
