export interface ScanLoop {
  /** Asks for a scan after this delay, unless one is planned sooner. */
  request(delayMs: number): void;
  stop(): void;
}

/** Runs one scan at a time. `scan` never rejects, and resolves to the delay before the next. */
export function createScanLoop(scan: () => Promise<number>): ScanLoop {
  let timer: NodeJS.Timeout | undefined;
  let plannedAt = Infinity;
  let running = false;
  let stopped = false;

  function request(delayMs: number): void {
    plannedAt = Math.min(plannedAt, performance.now() + delayMs);
    if (running || stopped) return;
    clearTimeout(timer);
    timer = setTimeout(run, Math.max(0, Math.ceil(plannedAt - performance.now())));
  }

  async function run(): Promise<void> {
    plannedAt = Infinity;
    running = true;
    const delayMs = await scan();
    running = false;
    request(delayMs);
  }

  return {
    request,
    stop() {
      stopped = true;
      clearTimeout(timer);
    },
  };
}
