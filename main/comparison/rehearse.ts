import type { Approval } from '../../shared/analysts.ts';
import type { Review } from '../results/evaluate.ts';
import { evaluateSample } from '../results/evaluate-sample.ts';
import { Runs } from '../results/runs/runs.ts';
import { changeDelivery, deliveriesOfResult } from '../store/deliveries.ts';
import { type StoredResult, saveChoices } from '../store/results.ts';
import { now } from '../store/store.ts';

/**
 * Looks at the outbox as it would be if the result were approved, or sent again, and then undoes that. The
 * release itself is run, so that what is shown cannot differ from what would be queued.
 */
export function rehearseRelease<Seen>(
  { store, catalogues }: Review,
  result: StoredResult,
  look: () => Seen,
): Seen {
  const { id, instrumentId, sample, state, version, choices } = result;
  return store.rehearse(() => {
    const newest = deliveriesOfResult(store, id).at(-1);
    if (state === 'parked' && newest) changeDelivery(store, newest, { state: 'queued' });
    if (state === 'held' && sample) {
      const anyone: Approval = { name: '', at: now(), proof: 'pin', pinSetBy: null };
      saveChoices(store, id, { ...choices, approval: { version, by: [anyone, anyone] } });
      evaluateSample({ store, catalogues, runs: new Runs(store) }, { instrumentId, sample });
    }
    return look();
  });
}
