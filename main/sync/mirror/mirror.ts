import { setTimeout as sleep } from 'node:timers/promises';
import { startLoop } from '../../basics/loop.ts';
import type { Log } from '../../data-folder/log.ts';
import { LimsError } from '../../lims/errors.ts';
import type { Review } from '../../results/evaluate.ts';
import type { Link } from '../link.ts';
import { backOff, type SyncTiming } from '../timing.ts';
import { refreshMirror } from './refresh-mirror.ts';

export interface MirrorOptions {
  review: Review;
  link: Link;
  timing: SyncTiming;
  log: Log;
  /** After every attempt, with what stopped it, or null. */
  onRefreshed(error: unknown): void;
}

export interface Mirror {
  refresh(options?: { thorough: boolean }): void;
  /** Resolves once a refresh that began after `time` has ended, well or not, or soon after `time` at the latest. */
  caughtUpTo(time: number): Promise<void>;
  stop(): Promise<void>;
}

const THOROUGH_EVERY_MS = 30 * 60 * 1000;
const LONGEST_WAIT_MS = 5000;

/** Keeps the local copy of orders and samples fresh. Its success or failure is the connection's state. */
export function startMirror({ review, link, timing, log, onRefreshed }: MirrorOptions): Mirror {
  let thoroughDueAt = 0;
  let failuresInARow = 0;
  let lastEndedBeganAt = 0;
  let notBefore = 0;
  const waiters = new Set<{ time: number; resolve(): void }>();

  const loop = startLoop(async () => {
    if (performance.now() < notBefore) return notBefore - performance.now();
    const beganAt = Date.now();
    const thorough = performance.now() >= thoroughDueAt;
    let failure: unknown = null;
    try {
      await refreshMirror(review, link, timing, thorough);
      if (thorough) thoroughDueAt = performance.now() + THOROUGH_EVERY_MS;
      failuresInARow = 0;
    } catch (error) {
      failure = error;
      failuresInARow += 1;
      if (error instanceof LimsError) notBefore = performance.now() + (error.retryAfterMs ?? 0);
      else log.error({ err: error }, 'The mirror could not be refreshed');
    }

    lastEndedBeganAt = beganAt;
    for (const waiter of waiters) if (waiter.time <= beganAt) waiter.resolve();
    onRefreshed(failure);
    // Trying a refused key every few seconds could get it locked.
    if (failure instanceof LimsError && failure.kind === 'credentials') return timing.longestRetryMs;
    return failure ? Math.min(backOff(failuresInARow, timing), timing.pollMs) : timing.pollMs;
  });

  return {
    refresh(options) {
      if (options?.thorough) thoroughDueAt = 0;
      loop.wake();
    },
    async caughtUpTo(time) {
      if (lastEndedBeganAt >= time) return;
      const patienceMs = Math.min(Math.max(time + LONGEST_WAIT_MS - Date.now(), 0), LONGEST_WAIT_MS);
      const done = new AbortController();
      const waiter = { time, resolve: () => done.abort() };
      waiters.add(waiter);
      loop.wake();
      await sleep(patienceMs, undefined, { signal: done.signal }).catch(() => {});
      waiters.delete(waiter);
    },
    async stop() {
      for (const waiter of waiters) waiter.resolve();
      await loop.stop();
    },
  };
}
