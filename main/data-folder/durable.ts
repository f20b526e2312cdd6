import { closeSync, fsyncSync, openSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';
import { codeOf } from '../basics/errors.ts';

/** Windows and some network file systems cannot flush a folder. */
export const NO_FOLDER_FLUSH_CODES = new Set(['EPERM', 'EISDIR', 'EINVAL', 'ENOTSUP']);

/** Never for a live database: closing the file would drop this process's locks on it. */
export function flushFile(path: string): void {
  flush(path, 'r+');
}

/** A new name is durable only once its folder is flushed. */
export function flushFolder(dir: string): void {
  try {
    flush(dir, 'r');
  } catch (error) {
    if (!NO_FOLDER_FLUSH_CODES.has(codeOf(error) ?? '')) throw error;
  }
}

/** A rename that a power cut cannot undo, or put after a later one. */
export function moveDurably(from: string, to: string): void {
  renameSync(from, to);
  for (const dir of new Set([dirname(to), dirname(from)])) flushFolder(dir);
}

function flush(path: string, flags: string): void {
  const handle = openSync(path, flags);
  try {
    fsyncSync(handle);
  } finally {
    closeSync(handle);
  }
}
