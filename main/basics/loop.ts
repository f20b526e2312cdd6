export interface Loop {
  /** Runs the work now, or once more as soon as the run in progress ends. */
  wake(): void;
  /** Resolves when the run in progress has ended. */
  stop(): Promise<void>;
}

/** Runs `work` over and over, never twice at once. Each run returns how long to sleep, and must not throw. */
export function startLoop(work: () => Promise<number>): Loop {
  let stopped = false;
  let woken = false;
  let endSleep = () => {};

  async function run(): Promise<void> {
    while (!stopped) {
      woken = false;
      const delayMs = await work();
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, woken || stopped ? 0 : delayMs);
        endSleep = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    }
  }

  // The first run waits a turn, so that the caller has the loop in hand before the work can call back.
  const finished = Promise.resolve().then(run);
  return {
    wake() {
      woken = true;
      endSleep();
    },
    stop() {
      stopped = true;
      endSleep();
      return finished;
    },
  };
}
