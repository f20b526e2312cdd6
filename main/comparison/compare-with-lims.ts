import type { Comparison } from '../../shared/contract/comparison.ts';
import { ORDER_STATUS, orderStatusName } from '../../shared/lims/order-status.ts';
import type { FullSample } from '../../shared/lims/records.ts';
import { UserError } from '../basics/errors.ts';
import type { Lab } from '../lab.ts';
import { LimsError } from '../lims/errors.ts';
import { STALE } from '../results/decide.ts';
import { describeLims } from '../store/connection.ts';
import { deliveriesOfSample } from '../store/deliveries.ts';
import type { SampleKey } from '../store/injections.ts';
import { getResult, type StoredResult } from '../store/results.ts';
import { now, type Store } from '../store/store.ts';
import { lastSubmission, sampleIn } from '../store/submissions.ts';
import { carryOver } from '../sync/merging/carry-over.ts';
import { withJudgement } from '../sync/merging/judgement.ts';
import { merge } from '../sync/merging/merge.ts';
import type { Overlay } from '../sync/merging/overlay.ts';
import { workingDataOf } from '../sync/outbox/misreading.ts';
import { readBackRuleOf } from '../sync/outbox/read-back-rule.ts';
import { compareCategories } from './compare-categories.ts';
import { rehearseRelease } from './rehearse.ts';

interface Read {
  read: Comparison['read'];
  inLims?: FullSample;
}

/** What the LIMS holds for a result's sample, beside what the outbox's own merge makes of that with the result. */
export async function compareWithLims(lab: Lab, id: number): Promise<Comparison> {
  const { store, review, connection } = lab;
  const { link } = connection;
  const { sample } = resultOf(store, id);
  if (!sample) throw new UserError('It has no sample yet. Assign it to one first.');
  if (sample.lims !== link.lims) {
    throw new UserError(`It is for ${describeLims(sample.lims)}, which is no longer the connection.`);
  }
  const { read, inLims } = await readOf(lab, sample);

  // It may have changed while the LIMS was being asked.
  const result = resultOf(store, id);
  const { compounds } = review.catalogues.of(sample.lims);
  const baseOf = () => carryOver(inLims && workingDataOf(inLims), readBackRuleOf(store, link));
  const deliveries = rehearseRelease(review, result, () =>
    deliveriesOfSample(store, sample).map((delivery) => withJudgement(store, delivery)),
  );
  const { categories, outcomes } = merge({ base: baseOf(), deliveries, compounds, now: Date.now() });
  const own = outcomes.find(({ delivery }) => delivery.resultId === id);
  return {
    read,
    obstacle: obstacleOf(result, own?.overlay, inLims),
    categories: compareCategories({
      before: Object.fromEntries(baseOf().categories),
      after: categories,
      category: result.category,
      ownNames: own?.delivery.payload.compounds.map(({ name }) => name) ?? [],
      conflicts: own?.overlay.kind === 'conflict' ? own.overlay.conflicts : [],
      compounds,
    }),
  };
}

function resultOf(store: Store, id: number): StoredResult {
  const result = getResult(store, id);
  if (!result) throw new UserError(STALE);
  return result;
}

async function readOf({ store, connection }: Lab, sample: SampleKey): Promise<Read> {
  const { state, message } = connection.status;
  // A LIMS that is known to be away would only keep the person waiting.
  if (state === 'offline') return storedRead(store, sample, message ?? 'The LIMS is not answering.');
  try {
    const fresh = await connection.link.client.readSample(sample.sampleId);
    return { read: { kind: 'fresh', at: now() }, inLims: fresh.sample };
  } catch (error) {
    if (!(error instanceof LimsError)) throw error;
    return storedRead(store, sample, error.message);
  }
}

function storedRead(store: Store, sample: SampleKey, why: string): Read {
  const last = lastSubmission(store, sample);
  if (!last) return { read: { kind: 'none', why } };
  return {
    read: { kind: 'stored', at: last.readBackAt ?? last.submittedAt, why },
    inLims: sampleIn(last.rawReadBack ?? last.rawRead),
  };
}

function obstacleOf({ holds, state }: StoredResult, overlay?: Overlay, inLims?: FullSample): string | null {
  if (holds.some(({ code }) => code !== 'needs-approval'))
    return 'Its holds must be cleared before it has values to send.';
  if (!overlay)
    return state === 'rejected' ? 'It is rejected, so nothing is sent.' : 'It has nothing to send.';
  if (overlay.kind === 'blocked') return overlay.reason;
  if (overlay.kind === 'conflict')
    return 'The LIMS holds other values, which this result did not write. None of it is sent until a person chooses which stay.';
  if (overlay.kind === 'present' || !inLims || inLims.order_status_id === ORDER_STATUS.inProgress)
    return null;
  return `Its order is ${orderStatusName(inLims.order_status_id)}. Nothing is written until it is In Progress.`;
}
