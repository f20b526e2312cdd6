import { startLoop } from '../basics/loop.ts';
import type { Lab } from '../lab.ts';
import { LimsError } from '../lims/errors.ts';
import { getOrder } from '../store/mirror.ts';
import { nextOrderToRead, noteOrderTried } from '../store/sample-progress.ts';
import type { Link } from '../sync/link.ts';
import { readOrderProgress, readSampleProgress, showsItsResults } from '../sync/mirror/progress.ts';

/** With the mirror's 10 s, these give a call a second, and each order every 5 minutes. */
const CALLS_PER_POLL = 10;
const FRESH_FOR_POLLS = 30;
const SHORTEST_PAUSE_MS = 100;

/** Keeps the due dates, rush marks and results of open orders in the mirror. Returns what stops it. */
export function readOpenOrders({ store, connection, changes, log, syncTiming }: Lab): () => void {
  const { pollMs } = syncTiming;
  const pauseMs = Math.max(pollMs / CALLS_PER_POLL, SHORTEST_PAUSE_MS);
  let samplesLeft: { link: Link; sampleId: string }[] = [];
  let stopped = false;

  /** Makes one call at most. Returns whether the screens should not wait for the mirror's next refresh. */
  async function readNext(link: Link): Promise<boolean> {
    const left = samplesLeft.shift();
    if (left?.link === link) {
      await readSampleProgress(store, link, left.sampleId);
      return false;
    }

    const next = nextOrderToRead(store, link.lims, pollMs * FRESH_FOR_POLLS);
    const order = next && getOrder(store, link.lims, next.id);
    if (!next || !order) return false;
    // Before the call, so that an order which always fails holds up no other.
    noteOrderTried(store, link.lims, order.id, order.statusId);
    const { samples } = await readOrderProgress(store, link, order.id);
    samplesLeft = samples
      .filter((sample) => !showsItsResults(sample))
      .map(({ id }) => ({ link, sampleId: id }));
    return !next.isRoutine;
  }

  const loop = startLoop(async () => {
    try {
      if (connection.status.state === 'online' && (await readNext(connection.link))) changes.announce();
      return pauseMs;
    } catch (error) {
      if (error instanceof LimsError) return Math.max(error.retryAfterMs ?? 0, pollMs);
      if (!stopped) log.error({ err: error }, 'An open order could not be read');
      return syncTiming.longestRetryMs;
    }
  });

  // It is not waited for: closing the connection, which comes later, is what ends a call under way.
  return () => {
    stopped = true;
    void loop.stop();
  };
}
