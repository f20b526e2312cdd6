import type { Prep } from '../../shared/prep.ts';
import { injectionsById, setPrep } from '../store/injections.ts';
import { getInstrument } from '../store/instruments.ts';
import type { StoredResult } from '../store/results.ts';
import type { Store } from '../store/store.ts';
import { type NamedInjection, nameInjection } from './calculation/preparation/preparations.ts';
import { sampleIdsOf } from './sample-facts.ts';

/** A mass and a volume belong to the preparation, so they go to its other dilutions too. */
export function enterPrep(store: Store, result: StoredResult, injectionId: number, typed: Prep): void {
  const { settings } = getInstrument(store, result.instrumentId);
  const ids = result.sample ? sampleIdsOf(store, result.sample) : [];
  const injections = injectionsById(store, result.workings.injectionIds).map((injection) =>
    nameInjection(injection, settings, ids),
  );
  const target = injections.find(({ id }) => id === injectionId);
  if (!target) return;

  const { overall: _overall, ...three } = target.prep;
  // An overall factor stands in for the three, so typing a mass gives it up.
  setPrep(store, target.originId, { ...(typed.mass ? three : target.prep), ...typed });
  const { mass, volume } = typed;
  for (const { originId, prep } of injections.filter((other) => isOtherDilution(other, target))) {
    setPrep(store, originId, { ...prep, ...(mass && { mass }), ...(volume && { volume }) });
  }
}

/** A rerun at the same dilution may have been weighed afresh, so it keeps what it has. */
function isOtherDilution(other: NamedInjection, target: NamedInjection): boolean {
  const dilutionOf = ({ name, data }: NamedInjection) => name.dilution ?? data.factors.dilution ?? '1';
  return (
    other.originId !== target.originId &&
    other.name.preparation === target.name.preparation &&
    other.data.factors.mass === target.data.factors.mass &&
    dilutionOf(other) !== dilutionOf(target)
  );
}
