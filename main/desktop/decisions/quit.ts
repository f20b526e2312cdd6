import { setTimeout as sleep } from 'node:timers/promises';

const STOP_LIMIT_MS = 10_000;
const SHORTEST_RUN_MS = 60_000;

interface Quitting {
  stop(): Promise<void>;
  exit(): void;
  report(error: unknown): void;
}

/** Stops the engine once, however often it is asked, and then exits, even if stopping fails or a share hangs. */
export function createQuit({ stop, exit, report }: Quitting, limitMs = STOP_LIMIT_MS): () => Promise<void> {
  let quitting: Promise<void> | undefined;
  return () => {
    quitting ??= Promise.race([stop().catch(report), sleep(limitMs)]).then(exit);
    return quitting;
  };
}

/** How long to put off the restart that follows an uncaught error, so that a lasting fault cannot spin. */
export function restartDelayMs(uptimeMs: number): number {
  return Math.max(0, SHORTEST_RUN_MS - uptimeMs);
}
