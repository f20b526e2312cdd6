/** All in milliseconds. */
export interface WatchTiming {
  /** From the end of one scan to the next, when nothing asks for it sooner. */
  scanIntervalMs: number;
  /** The same for a large folder that has change events, where that scan is only their safety net. */
  largeScanIntervalMs: number;
  /** From a watcher's event to its scan, so that a burst of events costs one scan. */
  eventDelayMs: number;
  /** How long a file must be seen unchanged. */
  settleMs: number;
  /** The same for a file that looks cut short, such as text whose last line has no line end. */
  doubtfulSettleMs: number;
  /** The same for a file that holds only part of what it did, as halfway through a rewrite. */
  shrunkSettleMs: number;
  /** The first wait after a failure. It doubles each time, up to `maxRetryMs`. */
  retryMs: number;
  maxRetryMs: number;
  /** How long a file call may take before the folder is reported as not answering. */
  stallMs: number;
}

const LOCAL: WatchTiming = {
  scanIntervalMs: 10_000,
  largeScanIntervalMs: 30_000,
  eventDelayMs: 50,
  settleMs: 1500,
  doubtfulSettleMs: 60_000,
  shrunkSettleMs: 10_000,
  retryMs: 2000,
  maxRetryMs: 60_000,
  stallMs: 30_000,
};

/** Windows caches a share's listings and file details for 10 s, so a shorter quiet proves nothing. */
const SHARE: WatchTiming = { ...LOCAL, scanIntervalMs: 5000, settleMs: 12_000, shrunkSettleMs: 30_000 };

export function defaultTiming(place: 'local' | 'share'): WatchTiming {
  return place === 'share' ? SHARE : LOCAL;
}
