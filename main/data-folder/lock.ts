import { codeOf, UserError } from '../basics/errors.ts';
import { connect } from './driver.ts';

export class LockedError extends UserError {}

interface LockOptions {
  /** What to say if someone else holds it. */
  busy: string;
  /** Any number may share a lock, while nobody holds it alone. */
  shared?: boolean;
  /** How long to block before giving up. */
  waitMs?: number;
}

/** Returns what frees the lock. It is SQLite's, so the system frees it too if the process dies. */
export function takeLock(path: string, { busy, shared = false, waitMs = 0 }: LockOptions): () => void {
  const lock = connect(path, { timeout: waitMs });
  try {
    // With no journal file, a lock can be taken on a full disk.
    lock.pragma('journal_mode = MEMORY');
    lock.exec(shared ? 'BEGIN; SELECT count(*) FROM sqlite_schema' : 'BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    throw codeOf(error) === 'SQLITE_BUSY' ? new LockedError(busy) : error;
  }
  return () => lock.close();
}
