import { UserError } from '../basics/errors.ts';
import { currentLims } from '../store/connection.ts';
import { deliveriesOfResult } from '../store/deliveries.ts';
import {
  injectionsById,
  injectionsOfOrigin,
  type StoredInjection,
  setOwnOrigin,
  setSample,
  setVanished,
} from '../store/injections.ts';
import { getSample } from '../store/mirror.ts';
import { resultsOfSample, type StoredResult } from '../store/results.ts';
import type { Store } from '../store/store.ts';
import { idsOf } from './calculation/choose-injections.ts';
import { lastSent, takeBack } from './release.ts';

/** Moves the injections that a result uses to a sample, and takes their values out of the one that they leave. */
export function assignSample(store: Store, result: StoredResult, sampleId: string): void {
  const { instrumentId, sample: from, workings, holds } = result;
  const to = { lims: currentLims(store), sampleId };
  if (!getSample(store, to))
    throw new UserError(`The LIMS has no sample ${sampleId}. Choose one from the list.`);
  if (from?.lims === to.lims && from.sampleId === sampleId)
    throw new UserError(`It already belongs to ${sampleId}.`);

  const moving = injectionsById(store, workings.usedIds.length > 0 ? workings.usedIds : workings.qcIds);
  const originIds = new Set(moving.map(({ originId }) => originId));
  const unchosen = holds.some(({ remedies }) => remedies.some(({ kind }) => kind === 'choose-injections'));
  if (unchosen && originIds.size > 1) {
    throw new UserError('Choose the injection that belongs to the other sample first, and then assign it.');
  }

  for (const originId of originIds) {
    const versions = moving.filter((injection) => injection.originId === originId);
    partFromOtherVersions(store, originId, versions);
    setSample(store, Math.min(...idsOf(versions)), to, 'person');
  }

  // An injection can feed a result in each of the instrument's categories.
  for (const { id } of from ? resultsOfSample(store, instrumentId, from) : []) {
    const sent = lastSent(deliveriesOfResult(store, id));
    if (sent?.injectionIds.some((injectionId) => workings.usedIds.includes(injectionId))) takeBack(store, id);
  }
}

/** What looked like a revision may be another vial under a reused name. An older version that stays is held. */
function partFromOtherVersions(store: Store, originId: number, moving: StoredInjection[]): void {
  const staying = injectionsOfOrigin(store, originId).filter(({ id }) => !idsOf(moving).includes(id));
  const [newestStaying, newestMoving] = [staying.at(-1), moving.at(-1)];
  if (!newestStaying || !newestMoving) return;
  setOwnOrigin(store, idsOf(moving));
  setOwnOrigin(store, idsOf(staying));
  if (newestStaying.id > newestMoving.id) return;
  for (const { id } of staying) setVanished(store, id, newestMoving.exportId);
}
