const SECOND = 1000;
const MINUTE = 60 * SECOND;

export interface SyncTiming {
  /** How often orders and samples are mirrored. */
  pollMs: number;
  firstRetryMs: number;
  longestRetryMs: number;
  /** The wait before each of the checks that follow a delivery. */
  checkAfterMs: number[];
  /** How long the LIMS is given to publish, after an order is seen Completed. */
  publishingMs: number;
}

export const SYNC_TIMING: SyncTiming = {
  pollMs: 10 * SECOND,
  firstRetryMs: SECOND,
  longestRetryMs: MINUTE,
  checkAfterMs: [5 * SECOND, 30 * SECOND, 5 * MINUTE, 60 * MINUTE],
  publishingMs: MINUTE,
};

/** Doubles with each failure. The jitter keeps several PCs from colliding again and again. */
export function backOff(failures: number, { firstRetryMs, longestRetryMs }: SyncTiming): number {
  const ceiling = Math.min(firstRetryMs * 2 ** Math.max(failures - 1, 0), longestRetryMs);
  return Math.round(ceiling * (0.5 + Math.random() / 2));
}
