import type { Proof } from '../../shared/analysts.ts';
import type { Decision } from '../../shared/results.ts';
import { UserError } from '../basics/errors.ts';
import { recordAudit } from '../store/audit.ts';
import { currentLims } from '../store/connection.ts';
import {
  allowOverwrite,
  changeDelivery,
  clearDoubt,
  type Delivery,
  deliveriesOfResult,
} from '../store/deliveries.ts';
import { injectionsById } from '../store/injections.ts';
import {
  type Choices,
  getResult,
  noChoices,
  resultsOfSample,
  type StoredResult,
  saveChoices,
} from '../store/results.ts';
import type { Store } from '../store/store.ts';
import { approve } from './approve.ts';
import { assignSample } from './assign-sample.ts';
import { enterPrep } from './enter-prep.ts';
import { evaluateOrigins, evaluateSamples, type Review } from './evaluate.ts';
import { takeBack } from './release.ts';

export interface DecisionRequest {
  id: number;
  version: string;
  analyst: string;
  proof: Proof;
  decision: Decision;
}

export const STALE = 'This result has changed since it was shown. Look at it again.';

/** Carries out a person's decision in one transaction. Returns the result that now holds the readings. */
export function decide(review: Review, { id, version, analyst, proof, decision }: DecisionRequest): number {
  const { store } = review;
  return store.transaction(() => {
    const result = getResult(store, id);
    if (result?.version !== version) throw new UserError(STALE);
    const { instrumentId, sample, originId } = result;

    const before = standingOf(store, result);
    const summary = apply(store, result, analyst, proof, decision);
    const after = { ...standingOf(store, getResult(store, id) ?? result), decision };
    recordAudit(store, { actor: analyst, subject: `result:${id}`, summary, before, after });

    const used = injectionsById(store, result.workings.usedIds);
    if (sample) evaluateSamples(review, [{ instrumentId, sample }]);
    if (originId !== null || decision.kind === 'assign-sample') {
      evaluateOrigins(review, [...new Set(used.map((injection) => injection.originId))]);
    }
    if (decision.kind !== 'assign-sample') return id;

    const homes = resultsOfSample(store, instrumentId, {
      lims: currentLims(store),
      sampleId: decision.sampleId,
    });
    const home = homes.find(({ workings }) =>
      used.some((injection) => workings.injectionIds.includes(injection.id)),
    );
    if (home && home.id !== id) recordAudit(store, { actor: analyst, subject: `result:${home.id}`, summary });
    return home?.id ?? id;
  });
}

/** All that a decision can change. */
function standingOf(store: Store, { choices, workings }: StoredResult) {
  const injections = injectionsById(store, workings.injectionIds).map(({ id, sample, prep }) => [
    id,
    { sample: sample?.sampleId, prep },
  ]);
  return { choices, injections: Object.fromEntries(injections) };
}

/** Returns a line for the result's history. */
function apply(
  store: Store,
  result: StoredResult,
  analyst: string,
  proof: Proof,
  decision: Decision,
): string {
  const { id, choices, workings, holds } = result;
  const choose = (changes: Partial<Choices>) =>
    saveChoices(store, id, { ...choices, ...changes, edited: true });

  switch (decision.kind) {
    case 'assign-sample':
      assignSample(store, result, decision.sampleId);
      return `Assigned "${result.nameInFile}" to sample ${decision.sampleId}`;

    case 'choose-injections':
      requireAll(
        decision.injectionIds,
        workings.injectionIds.filter((one) => !workings.qcIds.includes(one)),
      );
      choose({ injections: { chosen: decision.injectionIds, among: workings.injectionIds } });
      return `Chose ${decision.injectionIds.length} of ${workings.injectionIds.length} injections: ${decision.reason}`;

    case 'leave-out': {
      const lines = workings.lines.filter(({ key }) => decision.readingKeys.includes(key));
      requireAll(
        decision.readingKeys,
        lines.map(({ key }) => key),
      );
      choose({ leftOut: [...choices.leftOut, ...decision.readingKeys] });
      return `Left out ${lines.map(({ reading }) => reading.analyte).join(', ')}: ${decision.reason}`;
    }

    case 'enter-prep':
      requireAll([decision.injectionId], workings.injectionIds);
      enterPrep(store, result, decision.injectionId, decision.prep);
      return `Entered ${describeValues(decision.prep)}`;

    case 'correct': {
      const { readingKey, value, reason } = decision;
      const line = workings.lines.find(({ key }) => key === readingKey);
      if (!line) throw new UserError(STALE);
      choose({ corrections: { ...choices.corrections, [readingKey]: { value, reason, by: analyst } } });
      return `Corrected ${line.reading.analyte} (${line.reading.at}) from "${line.reading.raw}" to ${value}: ${reason}`;
    }

    case 'choose-class':
      choose({ productClass: decision.productClass });
      return `Chose the product class ${decision.productClass}`;

    case 'enter-weights':
      choose({ weights: { ...choices.weights, ...decision.weights } });
      return `Entered ${describeValues(decision.weights)}`;

    case 'accept': {
      const hold = holds.find(({ key }) => key === decision.holdKey);
      if (!hold?.remedies.some(({ kind }) => kind === 'accept'))
        throw new UserError('This hold cannot be accepted.');
      const { code, key, message } = hold;
      choose({
        overrides: [...choices.overrides, { code, key, message, by: analyst, reason: decision.reason }],
      });
      return `Accepted “${message}”: ${decision.reason}`;
    }

    case 'approve':
      return approve(store, result, analyst, proof);

    case 'reject':
      reject(store, result, `Rejected by ${analyst}: ${decision.reason}`);
      takeBack(store, id);
      return `Rejected: ${decision.reason}`;

    case 'reopen':
      saveChoices(store, id, { ...noChoices(), edited: true });
      return "Started over with today's settings";

    case 'send-again':
      sendAgain(store, stuckDelivery(store, id));
      return 'Asked to send it again';

    case 'overwrite': {
      const delivery = stuckDelivery(store, id);
      allowOverwrite(store, delivery);
      sendAgain(store, delivery);
      return `Chose to replace the values in the LIMS: ${decision.reason}`;
    }

    case 'withdraw':
      changeDelivery(store, stuckDelivery(store, id), { state: 'withdrawn' });
      reject(store, result, `Withdrawn by ${analyst}, leaving the LIMS as it is: ${decision.reason}`);
      return `Withdrew it, leaving the LIMS as it is: ${decision.reason}`;
  }
}

function reject(store: Store, { id, choices, workings }: StoredResult, reason: string): void {
  const injectionIds = [...(choices.rejection?.injectionIds ?? []), ...workings.injectionIds];
  saveChoices(store, id, { ...noChoices(), rejection: { injectionIds, reason } });
}

function sendAgain(store: Store, delivery: Delivery): void {
  clearDoubt(store, delivery);
  changeDelivery(store, delivery, { state: 'queued' });
}

function stuckDelivery(store: Store, resultId: number): Delivery {
  const newest = deliveriesOfResult(store, resultId).at(-1);
  if (newest?.state !== 'parked' && newest?.state !== 'conflict') throw new UserError(STALE);
  return newest;
}

function requireAll<Item>(named: Item[], present: Item[]): void {
  if (!named.every((item) => present.includes(item))) throw new UserError(STALE);
}

function describeValues(values: Record<string, string>): string {
  return Object.entries(values)
    .map(([name, value]) => `${name.replaceAll('_', ' ')} ${value}`)
    .join(', ');
}
