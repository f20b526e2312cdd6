import type { DiskGuard } from '../data-folder/disk.ts';
import type { Log } from '../data-folder/log.ts';
import { indexSome } from '../store/search/indexing.ts';
import type { Store } from '../store/store.ts';

/** Between two batches it rests, so that a long catching up takes a small share of the engine's time. */
const TIMING = { lookEveryMs: 10_000, restMs: 30 };

/**
 * Keeps the search index up to date, outside the commits of results. Searches read what it has not reached
 * yet row by row, so being behind only slows them. Returns what stops it.
 */
export function keepSearchable(store: Store, disk: DiskGuard, log: Log, timing = TIMING): () => void {
  let timer = setTimeout(work, timing.lookEveryMs).unref();
  let failing = false;

  function work(): void {
    let isBehind = false;
    try {
      // The last room on a disk is kept for the outbox.
      isBehind = disk.problem() === null && indexSome(store);
      failing = false;
    } catch (error) {
      if (!failing) log.error({ err: error }, 'The search index could not be brought up to date');
      failing = true;
    }
    timer = setTimeout(work, isBehind ? timing.restMs : timing.lookEveryMs).unref();
  }

  return () => clearTimeout(timer);
}
