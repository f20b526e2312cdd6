import type { FolderHealth } from '../../../shared/contract/overview.ts';
import { completenessOf } from './completeness.ts';
import type { FoundFile } from './scan.ts';
import type { WatchTiming } from './timing.ts';

const STILL_CHANGING = 'It is still being written.';
const EMPTY = 'It is empty. It will be read once something is written to it.';
const UNFILLED = 'Its end is still blank, as during a copy. If nothing is writing it, export it again.';

/** Why a file may be unfinished, and for how long it must then be unchanged. */
export interface Doubt {
  reason: string;
  until: 'doubtfulSettleMs' | 'shrunkSettleMs';
}

export const STOPS_SHORT: Doubt = {
  reason: 'It seems to stop short, so it may still be being written. It will be read if it stays so.',
  until: 'doubtfulSettleMs',
};

/** One version of a file that has not been handed over. Times are monotonic, except `noticedAt`. */
export interface Candidate {
  file: FoundFile;
  noticedAt: number;
  /** When any version of the file began to wait. */
  waitingSince: number;
  unchangedSince: number;
  dueAt: number;
  /** When its last read began. Time that passes after that says nothing of those bytes. */
  readAt: number;
  failures: number;
  /** Why it waits, if not just for the settle time. */
  reason: string | null;
}

/** Decides when each file is worth reading, and whether what was read is finished. It does no I/O. */
export function createSettler(timing: () => WatchTiming) {
  let candidates = new Map<string, Candidate>();

  function notice(file: FoundFile, earlier: Candidate | undefined, now: number): Candidate {
    return {
      file,
      noticedAt: Date.now(),
      waitingSince: earlier?.waitingSince ?? now,
      unchangedSince: now,
      dueAt: now + timing().settleMs,
      readAt: now,
      failures: 0,
      reason: earlier ? STILL_CHANGING : null,
    };
  }

  function retryLater(candidate: Candidate, reason: string): void {
    const delay = Math.min(timing().retryMs * 2 ** candidate.failures, timing().maxRetryMs);
    candidate.failures += 1;
    candidate.dueAt = performance.now() + delay;
    candidate.reason = reason;
  }

  /** If the doubt has not been waited out, the file waits on, with its reason. */
  function mustWait(candidate: Candidate, { reason, until }: Doubt): boolean {
    const trustedAt = candidate.unchangedSince + timing()[until];
    if (candidate.readAt >= trustedAt) return false;
    candidate.dueAt = trustedAt;
    candidate.reason = reason;
    return true;
  }

  return {
    retryLater,
    mustWait,

    /** Takes all the files of a scan that are not known yet, and forgets any other. Returns whether any is new. */
    observe(files: FoundFile[]): boolean {
      // One time for all, so that files found together fall due together and keep their order.
      const now = performance.now();
      const isAnyNew = files.some(({ path, stamp }) => candidates.get(path)?.file.stamp !== stamp);
      candidates = new Map(
        files.map((file) => {
          const earlier = candidates.get(file.path);
          return [file.path, earlier?.file.stamp === file.stamp ? earlier : notice(file, earlier, now)];
        }),
      );
      return isAnyNew;
    },

    /** The files to read now, oldest first. */
    due(): Candidate[] {
      const now = performance.now();
      return [...candidates.values()]
        .filter(({ dueAt }) => dueAt <= now)
        .sort((a, b) => a.file.modifiedMs - b.file.modifiedMs);
    },

    nextDueAt(): number {
      return [...candidates.values()].reduce((soonest, { dueAt }) => Math.min(soonest, dueAt), Infinity);
    },

    beginRead(candidate: Candidate): void {
      candidate.readAt = performance.now();
    },

    /** Whether these bytes may be handed over. If not, the file waits on, with the reason. */
    admit(candidate: Candidate, bytes: Uint8Array): boolean {
      if (bytes.length === 0) {
        candidate.dueAt = Infinity;
        candidate.reason = EMPTY;
        return false;
      }
      const completeness = completenessOf(bytes);
      if (completeness === 'unfilled') {
        // Filling need not change the size or the time, so the content itself is looked at again.
        retryLater(candidate, UNFILLED);
        candidate.unchangedSince = candidate.dueAt;
        return false;
      }
      return completeness === 'complete' || !mustWait(candidate, STOPS_SHORT);
    },

    /** The file changed after the scan, so its wait starts again. */
    restart(candidate: Candidate): void {
      candidates.set(candidate.file.path, notice(candidate.file, candidate, performance.now()));
    },

    finish(candidate: Candidate): void {
      candidates.delete(candidate.file.path);
    },

    waiting(): FolderHealth['waiting'] {
      const overdueIfBefore = performance.now() - timing().settleMs;
      return [...candidates.values()].flatMap(({ file, reason, waitingSince }) =>
        reason && waitingSince <= overdueIfBefore ? [{ path: file.path, reason }] : [],
      );
    },
  };
}
