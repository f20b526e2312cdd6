import { deleteCheck, getCheck, saveCheck } from '../../store/checks.ts';
import { resumeWaitingOfOrder, samplesWithLiveDeliveries } from '../../store/deliveries.ts';
import type { SampleKey } from '../../store/injections.ts';
import { getOrder, type MirroredOrder, saveOrder } from '../../store/mirror.ts';
import type { Store } from '../../store/store.ts';
import type { SyncTiming } from '../timing.ts';

// A writer that read a sample before this bridge wrote may write after it has verified, and erase its values.
// So a delivery is followed by checks, which are stored, and so survive a restart.

export function beginChecks(store: Store, sample: SampleKey, timing: SyncTiming): void {
  scheduleStage(store, sample, 0, timing);
}

/** After a read that needed no write. A check that is not due yet stays as it is. */
export function advanceChecks(store: Store, sample: SampleKey, timing: SyncTiming): void {
  const check = getCheck(store, sample);
  if (check && check.dueAt <= Date.now()) scheduleStage(store, sample, check.stage + 1, timing);
}

/** A check writes whatever it finds missing, so one that came sooner would cut a back-off short. */
export function checkNotBefore(store: Store, sample: SampleKey, dueAt: number): void {
  const check = getCheck(store, sample);
  if (check && check.dueAt < dueAt) saveCheck(store, sample, { ...check, dueAt });
}

/** Makes sure of a check at `dueAt` or before. */
export function checkBy(store: Store, sample: SampleKey, dueAt: number, timing: SyncTiming): void {
  const check = getCheck(store, sample) ?? { stage: timing.checkAfterMs.length, dueAt };
  saveCheck(store, sample, { stage: check.stage, dueAt: Math.min(check.dueAt, dueAt) });
}

/** Mirrors an order. One that is newly Completed has its published data compared with what this bridge sent. */
export function noteOrder(store: Store, lims: string, order: MirroredOrder, timing: SyncTiming): void {
  // A waiting delivery's reason names the status, which its next read brings up to date.
  if (getOrder(store, lims, order.id)?.statusId !== order.statusId)
    resumeWaitingOfOrder(store, lims, order.id);
  const newlyCompleted = saveOrder(store, lims, order);
  if (!newlyCompleted) return;
  for (const sampleId of samplesWithLiveDeliveries(store, lims, order.id)) {
    checkBy(store, { lims, sampleId }, Date.now() + timing.publishingMs, timing);
  }
}

function scheduleStage(store: Store, sample: SampleKey, stage: number, { checkAfterMs }: SyncTiming): void {
  const delayMs = checkAfterMs[stage];
  if (delayMs === undefined) deleteCheck(store, sample);
  else saveCheck(store, sample, { stage, dueAt: Date.now() + delayMs });
}
