import { isDeepStrictEqual } from 'node:util';
import {
  MAX_SAMPLES_PER_ORDER,
  type NewSampleInput,
  type OrderChanges,
  type SampleChanges,
} from '../../shared/lims/new-order.ts';
import { ORDER_STATUS } from '../../shared/lims/order-status.ts';
import type { Database } from '../data-folder/sqlite.ts';
import { invalidRequest, refuseIfAny, wrongOrderStatus } from './api-error.ts';
import type { Stamp } from './database/logs.ts';
import { getOrder, inputOfOrder, noteOrderChange, type OrderRow, rewriteOrder } from './database/orders.ts';
import {
  addSample,
  getSample,
  inputOfSample,
  noteVisibleChange,
  rewriteSample,
  type SampleRow,
  samplesOfOrder,
} from './database/samples.ts';
import { activePackages, packagesOfSample } from './database/test-packages.ts';
import { refreshDraftCoa, refreshDraftCoas } from './drafts.ts';
import { partyProblems, problemsOfSamples, sampleProblems } from './order-checks.ts';
import type { View } from './records/view.ts';

// Each checks the record as it would be afterwards, by the rules for a new one. Call them in a transaction.

export function editOrder(view: View, order: OrderRow, changes: OrderChanges, stamp: Stamp): void {
  const { database } = view;
  const before = inputOfOrder(order);
  const changed = changedFields(before, changes);
  if (changed.length === 0) return;
  const after = { ...before, ...changes };
  refuseIfAny(partyProblems(database, order.lab_id, after));
  rewriteOrder(database, order, after);
  noteOrderChange(database, order, `Edited Order: ${changed.join(', ')}`, stamp);
  refreshDraftCoas(view, order, stamp);
}

export function editSample(view: View, sample: SampleRow, changes: SampleChanges, stamp: Stamp): void {
  const { database } = view;
  const before = inputOfSample(database, sample);
  const changed = changedFields(before, changes);
  if (changed.length === 0) return;
  const after = { ...before, ...changes };
  // A sample may keep a package that the lab no longer offers.
  const packages = [...packagesOfSample(database, sample.number), ...activePackages(database, sample.lab_id)];
  refuseIfAny(sampleProblems(after, getOrder(database, sample.order_number).industry_id, packages));
  rewriteSample(database, sample, after);
  noteVisibleChange(database, sample, `Edited Sample: ${changed.join(', ')}`, stamp);
  refreshDraftCoa(view, getSample(database, sample.number), stamp);
}

/** Returns the new samples. */
export function addSamples(database: Database, order: OrderRow, samples: NewSampleInput[], stamp: Stamp) {
  if (order.status_id === ORDER_STATUS.completed) {
    throw wrongOrderStatus(`Order ${order.id} is Completed. Revise it before adding a sample.`);
  }
  const count = samplesOfOrder(database, order.number).length;
  if (count + samples.length > MAX_SAMPLES_PER_ORDER) {
    throw invalidRequest(['samples', `An order holds at most ${MAX_SAMPLES_PER_ORDER} samples`]);
  }
  refuseIfAny(problemsOfSamples(samples, order.industry_id, activePackages(database, order.lab_id)));
  for (const sample of samples) addSample(database, order, sample, stamp);
  const added = samplesOfOrder(database, order.number).slice(count);
  noteOrderChange(database, order, `Added Samples: ${added.map(({ id }) => id).join(', ')}`, stamp);
  return added;
}

function changedFields(before: Record<string, unknown>, changes: object): string[] {
  return Object.entries(changes).flatMap(([field, value]) =>
    isDeepStrictEqual(before[field] ?? null, value) ? [] : field,
  );
}
