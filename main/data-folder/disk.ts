import { statfsSync } from 'node:fs';
import { codeOf, UserError } from '../basics/errors.ts';

/** In bytes. */
export interface Space {
  free: number;
  total: number;
}
export type MeasureSpace = (dir: string) => Space | null;

export interface DiskGuard {
  /** Rejects if taking in a file of this size would eat into the reserve. */
  ensureRoom(bytes: number): Promise<void>;
  /** Takes any error, and remembers one that means a full disk. */
  noteFailure(error: unknown): void;
  /** The sentence for the alert. It looks at the disk again each time. */
  problem(): string | null;
}

interface DiskGuardOptions {
  measureSpace?: MeasureSpace;
  now?(): number;
}

const MEGABYTE = 2 ** 20;
const LARGEST_RESERVE = 64 * MEGABYTE;
const RESERVE_SHARE = 0.05;
/** A file is stored in the archive, and again as rows, which pass through the write-ahead log. */
const STORED_PER_BYTE = 4;
/** Longer than intake's longest pause between tries, so that a file that still waits keeps its alert up. */
const REMEMBERED_MS = 90_000;
/** The last is SQLite's when it has no room for the index of a write-ahead log. */
const FULL_CODES = new Set(['ENOSPC', 'EDQUOT', 'SQLITE_FULL', 'SQLITE_IOERR_SHMSIZE']);
/** Node 20 has no name for EDQUOT, and gives its number: Linux's or macOS's. */
const UNNAMED_QUOTA_CODE = /^Unknown system error -(122|69)$/;

/** Null where the system cannot tell, which is no reason to stop work. */
export function measureDisk(dir: string): Space | null {
  try {
    const { bavail, blocks, bsize } = statfsSync(dir);
    return blocks > 0 ? { free: bavail * bsize, total: blocks * bsize } : null;
  } catch {
    return null;
  }
}

/** Whether the bytes fit beside the reserve, which is kept so that the outbox can go on. */
export function hasRoom(space: Space | null, bytes: number): boolean {
  return !space || space.free - bytes >= Math.min(LARGEST_RESERVE, space.total * RESERVE_SHARE);
}

export function isDiskFull(error: unknown): boolean {
  const code = codeOf(error) ?? '';
  return FULL_CODES.has(code) || UNNAMED_QUOTA_CODE.test(code);
}

/** Puts a full disk into words, and returns any other error as it is. */
export function explainFullDisk(dataDir: string, error: unknown): unknown {
  if (!isDiskFull(error)) return error;
  return new UserError(`The disk that holds ${dataDir} is full. Free some space on it, and try again.`);
}

export function inMegabytes(bytes: number): string {
  return `${(bytes / MEGABYTE).toFixed(1)} MB`;
}

export function createDiskGuard(
  dataDir: string,
  { measureSpace = measureDisk, now = () => performance.now() }: DiskGuardOptions = {},
): DiskGuard {
  // No figure in it, so that the alert and the log do not change with every try.
  const sentence = `The disk that holds ${dataDir} is full, or nearly. New exports wait in their folders, and are read once there is room. Free some space on it.`;
  let refused = { bytes: 0, until: -Infinity };
  let failingUntil = -Infinity;
  const fits = (bytes: number) => hasRoom(measureSpace(dataDir), bytes * STORED_PER_BYTE);

  return {
    async ensureRoom(bytes) {
      if (fits(bytes)) return;
      refused = { bytes, until: now() + REMEMBERED_MS };
      throw new UserError(sentence);
    },

    noteFailure(error) {
      // A quota does not show in the free space, so only the end of the failures tells that it is over.
      if (isDiskFull(error) && fits(0)) failingUntil = now() + REMEMBERED_MS;
    },

    problem() {
      const waitingBytes = now() < refused.until ? refused.bytes : 0;
      return now() < failingUntil || !fits(waitingBytes) ? sentence : null;
    },
  };
}
