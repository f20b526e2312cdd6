import { LimsError } from '../../lims/errors.ts';
import { backOff, type SyncTiming } from '../timing.ts';

const MOST_SAMPLES_AT_ONCE = 4;

/** The pause after a failure stops growing here, since one sample's fault must not stall the others for long. */
const MOST_FAILURES_COUNTED = 3;

/**
 * How hard the outbox may press the LIMS. It starts with one sample, takes on one more after each success,
 * and falls back to one at any failure, so that a LIMS in trouble is only ever probed.
 */
export class Pace {
  readonly #timing: SyncTiming;
  #samplesAtOnce = 1;
  #failuresEver = 0;
  #failuresInARow = 0;
  #pausedUntil = 0;

  constructor(timing: SyncTiming) {
    this.#timing = timing;
  }

  get samplesAtOnce(): number {
    return this.#samplesAtOnce;
  }

  get isFull(): boolean {
    return this.#samplesAtOnce === MOST_SAMPLES_AT_ONCE;
  }

  get failuresInARow(): number {
    return this.#failuresInARow;
  }

  /** How long nothing may be started. */
  pauseLeftMs(): number {
    return this.#pausedUntil - performance.now();
  }

  /** Taken when a cycle begins, for `succeeded`. */
  mark(): number {
    return this.#failuresEver;
  }

  /** Returns whether it shows the LIMS to be well, which a cycle that began before the last failure does not. */
  succeeded(mark: number): boolean {
    if (mark !== this.#failuresEver) return false;
    this.#failuresInARow = 0;
    this.#samplesAtOnce = Math.min(this.#samplesAtOnce + 1, MOST_SAMPLES_AT_ONCE);
    return true;
  }

  failed(error: unknown): void {
    this.#samplesAtOnce = 1;
    this.#failuresEver += 1;
    this.#failuresInARow += 1;
    // One failure may be that sample's alone, so only a run of them pauses the rest.
    if (this.#failuresInARow > 1)
      this.pauseFor(backOff(Math.min(this.#failuresInARow - 1, MOST_FAILURES_COUNTED), this.#timing));
    if (!(error instanceof LimsError)) return;
    this.pauseFor(error.retryAfterMs ?? 0);
    if (error.kind === 'credentials') this.pauseFor(this.#timing.longestRetryMs);
  }

  /** It never cuts short a pause that another cycle's failure called for. */
  pauseFor(ms: number): void {
    this.#pausedUntil = Math.max(this.#pausedUntil, performance.now() + ms);
  }

  resume(): void {
    this.#failuresInARow = 0;
    this.#pausedUntil = 0;
  }
}
