import { setTimeout as sleep } from 'node:timers/promises';

/** A burst of changes, as when a backlog drains, reaches the screens at most this often. */
const QUIET_MS = 200;

/** Tells the screens that something may have changed. They ask again for what they show. */
export class Changes {
  readonly #listeners = new Set<() => void>();

  announce(): void {
    for (const listener of this.#listeners) listener();
  }

  /** Yields at once, then after changes, until the signal aborts. */
  async *follow(signal: AbortSignal | undefined): AsyncGenerator<{ at: string }> {
    let changed = true;
    let wake = () => {};
    const listener = () => {
      changed = true;
      wake();
    };
    this.#listeners.add(listener);
    signal?.addEventListener('abort', listener, { once: true });
    try {
      while (true) {
        if (!changed)
          await new Promise<void>((resolve) => {
            wake = resolve;
          });
        if (signal?.aborted) return;
        changed = false;
        yield { at: new Date().toISOString() };
        await sleep(QUIET_MS, undefined, { signal }).catch(() => {});
      }
    } finally {
      this.#listeners.delete(listener);
    }
  }
}
