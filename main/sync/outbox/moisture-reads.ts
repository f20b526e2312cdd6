import { isDeepStrictEqual } from 'node:util';
import { toWire } from '../../../shared/decimal.ts';
import type { FullSample } from '../../../shared/lims/records.ts';
import { evaluateDryResults, type Review } from '../../results/evaluate.ts';
import { moistureIn, moistureOf } from '../../results/moisture.ts';
import type { SampleKey } from '../../store/injections.ts';
import {
  type MoistureWait,
  noteMoistureAsked,
  samplesAwaitingMoisture,
  saveLimsMoisture,
} from '../../store/lims-moisture.ts';
import type { Link } from '../link.ts';
import { isNumeric } from '../merging/amounts.ts';
import { asInput } from '../merging/carry-over.ts';
import type { SyncTiming } from '../timing.ts';
import { workingDataOf } from './misreading.ts';

// All in rounds of the mirror, which are 10 s.
const SHORTEST_WAIT = 3;
const LONGEST_WAIT = 180;
const BETWEEN_READS = 0.2;

/** A sample that has waited for 20 minutes is asked about once a minute. */
const WAIT_PER_AGE = 1 / 20;

/** Keeps what a read says of the sample's moisture, and looks again at the results that depend on it. */
export function noteMoisture(review: Review, key: SampleKey, sample: FullSample): void {
  const { store } = review;
  const before = moistureOf(store, key);
  // Moisture has one unit, so no read-back rule is needed.
  const percent = moistureIn(asInput(workingDataOf(sample)?.categories.moisture ?? {}));
  saveLimsMoisture(store, key, isNumeric(percent) ? toWire(percent) : null);
  if (!isDeepStrictEqual(before, moistureOf(store, key))) evaluateDryResults(review, key);
}

/** When a sample is next asked about: ever less often, as its results age. */
export function moistureDueAt({ heldAt, askedAt }: MoistureWait, { pollMs }: SyncTiming): number {
  const ageMs = askedAt - Date.parse(heldAt);
  return askedAt + Math.min(Math.max(ageMs * WAIT_PER_AGE, SHORTEST_WAIT * pollMs), LONGEST_WAIT * pollMs);
}

/** Asks the LIMS about the samples whose results wait for a moisture, which another PC may have sent. */
export class MoistureReads {
  readonly #review: Review;
  readonly #link: Link;
  readonly #timing: SyncTiming;
  /** Those that a person has asked for, which do not wait. */
  #hurried: string[] = [];
  #restingUntil = 0;

  constructor(review: Review, link: Link, timing: SyncTiming) {
    this.#review = review;
    this.#link = link;
    this.#timing = timing;
  }

  hurry(): void {
    this.#hurried = this.#waiting().map(({ sampleId }) => sampleId);
  }

  /** The sample that is next in turn, due or not. */
  next(): { sampleId: string; dueAt: number } | undefined {
    const [hurried] = this.#hurried;
    if (hurried) return { sampleId: hurried, dueAt: 0 };

    const now = Date.now();
    const [first] = this.#waiting()
      // A time in the future was noted while the PC's clock was ahead.
      .map((wait) => ({ ...wait, dueAt: wait.askedAt > now ? 0 : moistureDueAt(wait, this.#timing) }))
      .sort((a, b) => a.dueAt - b.dueAt);
    const restMs = this.#restingUntil - performance.now();
    return first && { sampleId: first.sampleId, dueAt: Math.max(first.dueAt, now + restMs) };
  }

  async read(sampleId: string): Promise<void> {
    const { store } = this.#review;
    const key = { lims: this.#link.lims, sampleId };
    this.#hurried = this.#hurried.filter((id) => id !== sampleId);
    this.#restingUntil = performance.now() + BETWEEN_READS * this.#timing.pollMs;
    noteMoistureAsked(store, key);
    const { sample } = await this.#link.client.readSample(sampleId);
    store.transaction(() => noteMoisture(this.#review, key, sample));
  }

  #waiting(): MoistureWait[] {
    return samplesAwaitingMoisture(this.#review.store, this.#link.lims);
  }
}
