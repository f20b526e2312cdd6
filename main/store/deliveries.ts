import { z } from 'zod';
import type { Category } from '../../shared/lims/categories.ts';
import { type CategoryResults, categoryResultsSchema } from '../../shared/lims/test-results.ts';
import { type Conflict, conflictSchema, type DeliveryState } from '../../shared/results.ts';
import type { SampleTurn } from './checks.ts';
import type { SampleKey } from './injections.ts';
import { refreshResultState } from './results.ts';
import { now, type Store } from './store.ts';

export interface Delivery {
  id: number;
  resultId: number;
  category: Category;
  /** With no compounds, it takes what the result sent earlier out of the LIMS. */
  payload: CategoryResults;
  /** The injections that its values came from. */
  injectionIds: number[];
  state: DeliveryState;
  reason: string | null;
  conflicts: Conflict[];
  /** Other writers' values that a person has chosen to replace. */
  mayOverwrite: Conflict[];
  /** It comes from a restored backup, and is not written without a person's word. */
  doubted: 0 | 1;
  attempts: number;
  losses: number;
  sentAt: string | null;
  /** The first time. */
  deliveredAt: string | null;
}

type DeliveryRow = Omit<Delivery, 'payload' | 'injectionIds' | 'conflicts' | 'mayOverwrite'> & {
  payload: string;
  injectionIds: string;
  conflicts: string;
  mayOverwrite: string;
};

/**
 * For this long after a delivery, a retracted value that comes back is taken for a stale writer's copy, and
 * is removed again. It outlasts the checks. Later, the same value may well be someone's own measurement.
 */
export const RETRACTION_GUARD_MS = 2 * 60 * 60 * 1000;

const idsSchema = z.array(z.int());
const conflictsSchema = z.array(conflictSchema);

/** Whether the outbox still looks after it. */
export function isLive({ state }: Delivery): boolean {
  return state === 'queued' || state === 'waiting' || state === 'delivered';
}

/** Whether it was submitted, or found there already. Either way its values are then this bridge's to replace. */
export function mayBeInLims({ sentAt, deliveredAt }: Delivery): boolean {
  return sentAt !== null || deliveredAt !== null;
}

export function isRetraction({ payload }: Delivery): boolean {
  return payload.compounds.length === 0;
}

function select(store: Store, condition: string, ...parameters: unknown[]): Delivery[] {
  const rows = store.all<DeliveryRow>(
    `SELECT id, result_id AS resultId, category, payload, state, reason, conflicts, may_overwrite AS mayOverwrite,
       injection_ids AS injectionIds, doubted, attempts, losses, sent_at AS sentAt, delivered_at AS deliveredAt
     FROM deliveries WHERE ${condition} ORDER BY id`,
    ...parameters,
  );
  return rows.map((row) => ({
    ...row,
    payload: categoryResultsSchema.parse(JSON.parse(row.payload)),
    injectionIds: idsSchema.parse(JSON.parse(row.injectionIds)),
    conflicts: conflictsSchema.parse(JSON.parse(row.conflicts)),
    mayOverwrite: conflictsSchema.parse(JSON.parse(row.mayOverwrite)),
  }));
}

/** Oldest first. */
export function deliveriesOfResult(store: Store, resultId: number): Delivery[] {
  return select(store, 'result_id = ?', resultId);
}

export function deliveriesOfSample(store: Store, { lims, sampleId }: SampleKey): Delivery[] {
  return select(store, 'lims = ? AND sample_id = ?', lims, sampleId);
}

/** Queues a version of a result in place of those before it. Returns the delivery's id. */
export function queueDelivery(
  store: Store,
  resultId: number,
  payload: CategoryResults,
  injectionIds: number[],
): number {
  store.run(
    "UPDATE deliveries SET state = 'superseded' WHERE result_id = ? AND state <> 'withdrawn'",
    resultId,
  );
  const id = store.insert(
    `INSERT INTO deliveries (result_id, lims, sample_id, category, payload, injection_ids, state, created_at)
     SELECT id, lims, sample_id, category, ?, ?, 'queued', ? FROM results WHERE id = ?`,
    JSON.stringify(payload),
    JSON.stringify(injectionIds),
    now(),
    resultId,
  );
  refreshResultState(store, resultId);
  return id;
}

export interface DeliveryChange {
  state: DeliveryState;
  reason?: string;
  conflicts?: Conflict[];
  awaitsRule?: boolean;
  nextAttemptAt?: number;
}

export function changeDelivery(store: Store, delivery: Delivery, change: DeliveryChange): void {
  store.run(
    `UPDATE deliveries SET state = @state, reason = @reason, conflicts = @conflicts, awaits_rule = @awaitsRule,
       next_attempt_at = @nextAttemptAt, delivered_at = coalesce(delivered_at, @deliveredAt)
     WHERE id = @id`,
    {
      id: delivery.id,
      state: change.state,
      reason: change.reason ?? null,
      conflicts: JSON.stringify(change.conflicts ?? []),
      awaitsRule: Number(change.awaitsRule ?? false),
      nextAttemptAt: change.nextAttemptAt ?? 0,
      deliveredAt: change.state === 'delivered' ? now() : null,
    },
  );
  refreshResultState(store, delivery.resultId);
}

export function clearDoubt(store: Store, delivery: Delivery): void {
  store.run('UPDATE deliveries SET doubted = 0 WHERE id = ?', delivery.id);
}

export function allowOverwrite(store: Store, delivery: Delivery): void {
  store.run('UPDATE deliveries SET may_overwrite = conflicts WHERE id = ?', delivery.id);
}

export function markSent(store: Store, delivery: Delivery): void {
  store.run('UPDATE deliveries SET sent_at = coalesce(sent_at, ?) WHERE id = ?', now(), delivery.id);
}

export function countAttempt(store: Store, delivery: Delivery): void {
  store.run('UPDATE deliveries SET attempts = attempts + 1 WHERE id = ?', delivery.id);
}

export function countLoss(store: Store, delivery: Delivery): void {
  store.run('UPDATE deliveries SET losses = losses + 1 WHERE id = ?', delivery.id);
}

/** The samples that are still being checked, and whose values the LIMS has lost at least so often. */
export function samplesLosingValues(store: Store, lims: string, losses: number): string[] {
  return store
    .all<{ sampleId: string }>(
      `SELECT DISTINCT sample_id AS sampleId
       FROM deliveries INDEXED BY deliveries_by_losses CROSS JOIN checks USING (lims, sample_id)
       WHERE lims = ? AND losses >= ? AND losses > 0 AND state IN ('queued', 'delivered') ORDER BY sample_id`,
      lims,
      losses,
    )
    .map(({ sampleId }) => sampleId);
}

/** The samples of an order for which this bridge has values in the LIMS, or on their way. */
export function samplesWithLiveDeliveries(store: Store, lims: string, orderId: string): string[] {
  return store
    .all<{ id: string }>(
      `SELECT id FROM samples WHERE lims = ? AND order_id = ? AND EXISTS (
         SELECT 1 FROM deliveries WHERE deliveries.lims = samples.lims AND sample_id = samples.id
         AND state IN ('queued', 'waiting', 'delivered'))`,
      lims,
      orderId,
    )
    .map(({ id }) => id);
}

/** The sample whose delivery is next in turn, due or not, other than those that are `busy`. */
export function nextQueued(store: Store, lims: string, busy: string[] = []): SampleTurn | undefined {
  return store.get(
    `SELECT sample_id AS sampleId, next_attempt_at AS dueAt FROM deliveries
     WHERE state = 'queued' AND lims = ? AND sample_id NOT IN (SELECT value FROM json_each(?))
     ORDER BY next_attempt_at, id LIMIT 1`,
    lims,
    JSON.stringify(busy),
  );
}

export function makeQueuedDue(store: Store, lims: string): void {
  store.run(
    "UPDATE deliveries SET next_attempt_at = 0 WHERE state = 'queued' AND lims = ? AND next_attempt_at > 0",
    lims,
  );
}

export function resumeWaitingOfOrder(store: Store, lims: string, orderId: string): void {
  store.run(
    `UPDATE deliveries SET state = 'queued', reason = NULL, next_attempt_at = 0
     WHERE state = 'waiting' AND lims = @lims
       AND sample_id IN (SELECT id FROM samples WHERE lims = @lims AND order_id = @orderId)`,
    { lims, orderId },
  );
}

export function resumeAwaitingRule(store: Store, lims: string): void {
  for (const delivery of select(store, "state = 'parked' AND lims = ? AND awaits_rule", lims)) {
    changeDelivery(store, delivery, { state: 'queued' });
  }
}
