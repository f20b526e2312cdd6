import { setTimeout as sleep } from 'node:timers/promises';
import { LimsError } from './errors.ts';
import type { HttpAnswer } from './network/messages.ts';

/** So that one wrong header cannot hold results back for days. */
const MAX_RETRY_AFTER_MS = 60 * 60 * 1000;
const SHORT_WAIT_MS = 5000;

export function retryAfterOf(answer: HttpAnswer): number | null {
  const header = answer.header('retry-after')?.trim() ?? '';
  const waitMs = /^\d+(\.\d+)?$/.test(header) ? Number(header) * 1000 : timeUntil(header, answer);
  return Number.isNaN(waitMs) ? null : Math.min(Math.max(waitMs, 0), MAX_RETRY_AFTER_MS);
}

/** By the server's own clock, since this PC's may be wrong. */
function timeUntil(date: string, answer: HttpAnswer): number {
  return Date.parse(date) - (Date.parse(answer.header('date') ?? '') || Date.now());
}

/** Keeps every call of one client back until the time that the LIMS named. */
export class Pause {
  #endsAt = 0;

  extendBy(waitMs: number): void {
    this.#endsAt = Math.max(this.#endsAt, performance.now() + waitMs);
  }

  /** Whether the rest is worth waiting for, in a call that must end by `deadlineAt`. */
  isShort(deadlineAt: number): boolean {
    return this.#leftMs() <= SHORT_WAIT_MS && this.#endsAt < deadlineAt;
  }

  /** Returns early if the call is aborted, and fails at once if the wait is long. */
  async waitOut(deadlineAt: number, signal: AbortSignal): Promise<void> {
    // Another call's answer may extend the pause meanwhile.
    while (this.#leftMs() > 0 && !signal.aborted) {
      const retryAfterMs = this.#leftMs();
      if (!this.isShort(deadlineAt)) {
        const message = `The LIMS is busy, and asked for no calls for another ${Math.ceil(retryAfterMs / 1000)} s.`;
        throw new LimsError('try-later', `${message} Nothing was sent.`, { retryAfterMs });
      }
      await sleep(retryAfterMs, undefined, { signal }).catch(() => {});
    }
  }

  #leftMs(): number {
    return Math.ceil(this.#endsAt - performance.now());
  }
}
