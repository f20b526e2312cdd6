import { ORDER_STATUS } from '../../../shared/lims/order-status.ts';
import type { FullSample } from '../../../shared/lims/records.ts';
import type { TestResults } from '../../../shared/lims/test-results.ts';
import type { SampleRead } from '../../lims/client.ts';
import { LimsError } from '../../lims/errors.ts';
import type { Catalogues } from '../../results/catalogues.ts';
import { deleteCheck } from '../../store/checks.ts';
import {
  changeDelivery,
  countAttempt,
  countLoss,
  type Delivery,
  deliveriesOfSample,
  isLive,
  markSent,
} from '../../store/deliveries.ts';
import type { SampleKey } from '../../store/injections.ts';
import { getOrder, seenCompletedAt } from '../../store/mirror.ts';
import { saveProgress } from '../../store/sample-progress.ts';
import { now, type Store } from '../../store/store.ts';
import { insertSubmission } from '../../store/submissions.ts';
import type { Link } from '../link.ts';
import { carryOver } from '../merging/carry-over.ts';
import { type JudgedDelivery, type TableVerdicts, withJudgement } from '../merging/judgement.ts';
import { type MergeInput, merge } from '../merging/merge.ts';
import { progressOf } from '../mirror/progress.ts';
import { backOff, type SyncTiming } from '../timing.ts';
import { advanceChecks, beginChecks, checkBy, checkNotBefore, noteOrder } from './later-checks.ts';
import { aftermathOf, recordHarmless, repairMisreading, workingDataOf } from './misreading.ts';
import { noteMoisture } from './moisture-reads.ts';
import { readBackRuleOf } from './read-back-rule.ts';
import type { RuleTrial } from './rule-trial.ts';
import { park, settle } from './settle.ts';

export interface CycleContext {
  store: Store;
  link: Link;
  catalogues: Catalogues;
  timing: SyncTiming;
}

interface Write {
  body: TestResults;
  /** That of the read which it is built on. */
  signedAt: number;
  deliveries: Delivery[];
}

const NO_SUCH_SAMPLE = ['not_found', 'invalid_sample_id'];
const GONE = 'Its values have gone from the LIMS. It will be sent again.';
const NOT_RETURNED = 'The LIMS accepted it, but did not return the values when asked. It will be sent again.';

/**
 * Read, merge, write and verify, for one sample. Each submission replaces all of a sample's results, so
 * nothing is ever written except on top of a read made just before. It throws if the LIMS cannot be reached.
 */
export class SampleCycle {
  readonly #context: CycleContext;
  readonly #sample: SampleKey;
  /** By delivery. A release's record never changes, so it is read once. */
  readonly #tables = new Map<number, TableVerdicts | undefined>();

  readonly #onLastAnswer: () => Promise<void>;

  /** `onLastAnswer` is awaited once the cycle needs the LIMS no more, before its last commit. */
  constructor(context: CycleContext, sampleId: string, onLastAnswer = async () => {}) {
    this.#onLastAnswer = onLastAnswer;
    this.#context = context;
    this.#sample = { lims: context.link.lims, sampleId };
  }

  async run(trial: RuleTrial, only?: number): Promise<void> {
    const { sampleId } = this.#sample;
    // One that must wait for another sample's trial stays due, and starts again from a fresh read.
    const write = await this.#readAndCommit((read) =>
      trial.admits(sampleId, read.sample) ? this.#prepareWrite(read, only) : null,
    );
    if (!write) return;
    try {
      await this.#context.link.client.submitTestResults(sampleId, write.body, { signedAt: write.signedAt });
    } catch (error) {
      if (!isRefusalOfData(error)) throw error;
      return this.#handleRefusal(error, write.deliveries, trial);
    }

    const verify = (read: SampleRead) => this.#verify(read, write.deliveries);
    // After a refusal, the deliveries go one by one, and more may follow.
    const isKept = await this.#readAndCommit(verify, { isLast: only === undefined });
    if (isKept) trial.cameBackUnmoved(sampleId);
  }

  /** Reads the sample and records where its deliveries stand, but leaves any write to the outbox. */
  look(): Promise<SampleRead | null> {
    const { store, timing } = this.#context;
    return this.#readAndCommit((read) => {
      if (this.#assess(read.sample, {}).newlyFound) beginChecks(store, this.#sample, timing);
      return read;
    });
  }

  /** Commits a fresh read together with what `use` makes of it. Null where the read has itself settled the deliveries. */
  async #readAndCommit<Value>(
    use: (read: SampleRead) => Value,
    { isLast = false } = {},
  ): Promise<Value | null> {
    const { store, link } = this.#context;
    const read = await this.#read();
    if (!read) return null;

    const aftermath = aftermathOf(store, link, read, this.#sample);
    if (aftermath?.kind === 'misreading') {
      await repairMisreading(store, link, read, this.#sample, aftermath);
      return null;
    }
    // Only now, so that a write which moved values lets no further sample start.
    if (isLast) await this.#onLastAnswer();
    return store.transaction(() => {
      if (aftermath) recordHarmless(store, link, read, aftermath);
      return use(read);
    });
  }

  /** Null where the LIMS no longer has the sample, whose deliveries are then parked. */
  async #read(): Promise<SampleRead | null> {
    const { store, link } = this.#context;
    const readAt = now();
    let read: SampleRead;
    try {
      read = await link.client.readSample(this.#sample.sampleId);
    } catch (error) {
      if (!(error instanceof LimsError) || !NO_SUCH_SAMPLE.includes(error.code ?? '')) throw error;
      store.transaction(() => {
        for (const delivery of this.#deliveries().filter(isLive)) park(store, delivery, error.message);
        deleteCheck(store, this.#sample);
      });
      return null;
    }
    // So that a correction which the client does not have yet is told at once.
    if (read.sample.has_lab_data) saveProgress(store, this.#sample, progressOf(read.sample, readAt));
    return read;
  }

  /** Commits the version that is about to be sent. Null if there is nothing to write. */
  #prepareWrite(read: SampleRead, only: number | undefined): Write | null {
    const { store, link, timing } = this.#context;
    const { categories, toWrite, newlyFound, publishedBy } = this.#assess(read.sample, { only });
    if (toWrite.length > 0 || newlyFound) beginChecks(store, this.#sample, timing);
    else advanceChecks(store, this.#sample, timing);
    if (publishedBy !== null) checkBy(store, this.#sample, publishedBy, timing);
    if (toWrite.length === 0) return null;
    // Two PCs that keep erasing each other must drift apart.
    if (toWrite.every(({ state }) => state === 'delivered')) {
      this.#retryLater(toWrite, GONE);
      return null;
    }

    const body = { categories, skip_coa: true };
    const submission = { rawRead: read.raw, rule: readBackRuleOf(store, link), body };
    const deliveryIds = toWrite.map(({ id }) => id);
    insertSubmission(store, this.#sample, submission, deliveryIds);
    for (const delivery of toWrite) markSent(store, delivery);
    return { body, signedAt: read.signedAt, deliveries: toWrite };
  }

  /** Returns whether the LIMS kept the write. */
  #verify({ sample }: SampleRead, written: Delivery[]): boolean {
    const accepted = written.map(({ id }) => id);
    const missing = this.#assess(sample, { accepted }).toWrite.filter(({ id }) => accepted.includes(id));
    for (const delivery of missing) countLoss(this.#context.store, delivery);
    if (missing.length > 0) this.#retryLater(missing, NOT_RETURNED);
    return missing.length === 0;
  }

  #retryLater(deliveries: Delivery[], reason: string): void {
    const { store, timing } = this.#context;
    const nextAttemptAt =
      Date.now() + backOff(Math.max(...deliveries.map(({ losses }) => losses)) + 1, timing);
    for (const delivery of deliveries) {
      countAttempt(store, delivery);
      changeDelivery(store, delivery, { state: 'queued', reason, nextAttemptAt });
    }
    checkNotBefore(store, this.#sample, nextAttemptAt);
  }

  /** Merges this bridge's deliveries over a read, and records where each of them stands. */
  #assess(sample: FullSample, options: Pick<MergeInput, 'only' | 'accepted'>) {
    const { store, link, catalogues } = this.#context;
    // First, so that a dry result is stopped before it goes out on a moisture that has changed.
    noteMoisture(this.#context, this.#sample, sample);
    const statusId = sample.order_status_id;
    const publishedBy = this.#noteOrderStatus(sample);
    // Once the order is Completed, only what is published reaches the client.
    const labData = statusId === ORDER_STATUS.completed ? sample.lab_data : workingDataOf(sample);
    const { categories, outcomes } = merge({
      ...options,
      base: carryOver(labData, readBackRuleOf(store, link)),
      deliveries: this.#deliveries().map((delivery) => this.#judged(delivery)),
      compounds: catalogues.of(link.lims).compounds,
      now: Date.now(),
    });
    return {
      categories,
      publishedBy,
      toWrite: settle(store, outcomes, { statusId, publishing: publishedBy !== null }),
      newlyFound: outcomes.some(
        ({ delivery, overlay }) => overlay.kind === 'present' && delivery.state !== 'delivered',
      ),
    };
  }

  #judged(delivery: Delivery): JudgedDelivery {
    const { id } = delivery;
    if (!this.#tables.has(id)) this.#tables.set(id, withJudgement(this.#context.store, delivery).table);
    return { ...delivery, table: this.#tables.get(id) };
  }

  /** Returns when the LIMS will have finished publishing, if the order has only just been completed. */
  #noteOrderStatus({ order_id: orderId, order_status_id: statusId }: FullSample): number | null {
    const { store, link, timing } = this.#context;
    const order = getOrder(store, link.lims, orderId);
    if (order && order.statusId !== statusId) noteOrder(store, link.lims, { ...order, statusId }, timing);
    const remainingMs = (seenCompletedAt(store, link.lims, orderId) ?? 0) + timing.publishingMs - Date.now();
    return remainingMs > 0 && remainingMs <= timing.publishingMs ? Date.now() + remainingMs : null;
  }

  async #handleRefusal(error: LimsError, written: Delivery[], trial: RuleTrial): Promise<void> {
    const { store } = this.#context;
    const named = written.filter(({ category }) => category === error.category);
    const suspects = named.length > 0 ? named : written;
    if (suspects.length > 1) {
      for (const { id } of suspects) await this.run(trial, id);
      return;
    }
    // A person may have replaced or withdrawn it while the request was under way.
    const delivery = this.#deliveries().find(({ id }) => id === suspects[0]?.id);
    if (delivery && isLive(delivery)) store.transaction(() => park(store, delivery, error.message));
  }

  #deliveries(): Delivery[] {
    return deliveriesOfSample(this.#context.store, this.#sample);
  }
}

/** Not a refusal for the order's status, which has then just changed: the next read says to what. */
function isRefusalOfData(error: unknown): error is LimsError {
  return error instanceof LimsError && error.kind === 'rejected' && error.code !== 'invalid_order_status';
}
