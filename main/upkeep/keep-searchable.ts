import { performance } from 'node:perf_hooks';
import type { DiskGuard } from '../data-folder/disk.ts';
import type { Log } from '../data-folder/log.ts';
import { indexSome } from '../store/search/indexing.ts';
import type { Store } from '../store/store.ts';

/** Between two batches it rests, and for longer while results are being read or sent, which come first. */
const TIMING = { lookEveryMs: 10_000, restMs: 30, busyRestMs: 1000 };
/** The engine is busy if other work took more than this share of the last rest. */
const BUSY_SHARE = 0.25;

/**
 * Keeps the search index up to date, outside the commits of results. Searches read what it has not reached
 * yet row by row, so being behind only slows them. Returns what stops it.
 */
export function keepSearchable(store: Store, disk: DiskGuard, log: Log, timing = TIMING): () => void {
  let timer = setTimeout(work, timing.lookEveryMs).unref();
  let failing = false;
  let restBegan = performance.eventLoopUtilization();

  function work(): void {
    const isBusy = performance.eventLoopUtilization(restBegan).utilization > BUSY_SHARE;
    let isBehind = false;
    try {
      // The last room on a disk is kept for the outbox.
      isBehind = disk.problem() === null && indexSome(store);
      failing = false;
    } catch (error) {
      if (!failing) log.error({ err: error }, 'The search index could not be brought up to date');
      failing = true;
    }
    restBegan = performance.eventLoopUtilization();
    const restMs = isBusy ? timing.busyRestMs : timing.restMs;
    timer = setTimeout(work, isBehind ? restMs : timing.lookEveryMs).unref();
  }

  return () => clearTimeout(timer);
}
