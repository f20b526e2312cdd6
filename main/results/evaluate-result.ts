import type { Hold } from '../../shared/holds.ts';
import type { Category } from '../../shared/lims/categories.ts';
import type { InstrumentSettings } from '../../shared/settings.ts';
import { digest } from '../basics/digest.ts';
import { currentLimits } from '../store/action-limits.ts';
import { BRIDGE, recordAudit } from '../store/audit.ts';
import { currentLims, describeLims } from '../store/connection.ts';
import { deliveriesOfResult, mayBeInLims, queueDelivery } from '../store/deliveries.ts';
import type { SampleKey, StoredInjection } from '../store/injections.ts';
import { type Evaluation, noChoices, type StoredResult, saveChoices } from '../store/results.ts';
import type { Store } from '../store/store.ts';
import { approvalHold } from './approval.ts';
import { type Calculation, calculate } from './calculation/calculate.ts';
import type { Catalogue } from './calculation/input.ts';
import { withoutQcFields } from './calculation/qc/qc-fields.ts';
import { isCall } from './calculation/qpcr.ts';
import { hasLostItsName } from './lost-name.ts';
import { keepRecord } from './record/keep-record.ts';
import { assumeSent, lastSent, recall, releaseOf } from './release.ts';
import type { Runs } from './runs/runs.ts';
import { sampleFactsOf } from './sample-facts.ts';
import { saveEvaluation } from './save-evaluation.ts';

export interface ResultInputs {
  instrumentId: number;
  instrument: InstrumentSettings;
  sample: SampleKey;
  category: Category;
  catalogue: Catalogue;
  runs: Runs;
  injections: StoredInjection[];
  existing: StoredResult | undefined;
}

/**
 * Calculates one result, and holds or releases it. The caller's transaction makes the release and its
 * delivery one commit.
 */
export function evaluateResult(store: Store, inputs: ResultInputs): void {
  const { instrumentId, instrument, sample, category, catalogue, injections, existing } = inputs;
  const save = (evaluation: Evaluation) =>
    saveEvaluation(store, { instrumentId, category, sample, originId: null }, existing, evaluation);
  const choices = existing?.choices ?? noChoices();
  const rejected = injections.filter(({ id }) => choices.rejection?.injectionIds.includes(id));
  const candidates = injections.filter((injection) => !rejected.includes(injection));

  const [first] = candidates;
  if (!first) {
    if (existing) recall(store, save(withoutCandidates(existing, rejected)));
    return;
  }

  const renamed = candidates.filter((injection) => hasLostItsName(store, injection));
  const calculation = calculate({
    instrument,
    category,
    candidates,
    rejected,
    renamed,
    choices,
    sample: sampleFactsOf(store, sample, category),
    limits: currentLimits(store).limits,
    runs: inputs.runs.of(injections, category, instrument),
    catalogue,
  });
  const { workings, payload } = calculation;
  const version = versionOf(calculation);
  const evaluation = { nameInFile: first.data.sample, reason: null, version, workings };
  const deliveries = existing ? deliveriesOfResult(store, existing.id) : [];
  const wasReleased = existing?.verdict === 'released';
  // Present or absent is a judgement, which a person always sees.
  const release =
    instrument.release === 'automatic' && workings.findings.some(isCall) ? 'review' : instrument.release;
  const edited = choices.edited || candidates.some(isEdited);
  // A check that passes later is not worth another approval, so the approved version stands.
  const apartFromQc = wasReleased && (edited || release !== 'automatic');
  const released = payload ? releaseOf(deliveries, payload, { apartFromQc }) : undefined;

  const restored = candidates.some(({ doubted }) => doubted);
  const holds = [...calculation.holds];
  if (!released && sample.lims !== currentLims(store)) holds.unshift(otherLimsHold(sample));
  // A version that may be in the LIMS is past approval, unless it was held since and a person overrode that.
  const isOverridden = release === 'automatic' ? workings.waived.length > 0 : choices.edited;
  const isPastApproval = released && mayBeInLims(released) && (wasReleased || !isOverridden);
  if (payload && holds.length === 0 && !isPastApproval) {
    const hold = approvalHold({
      release,
      edited,
      restored,
      payload,
      sent: lastSent(deliveries)?.payload,
      approvedBy: choices.approval?.version === version ? choices.approval.by : [],
      compounds: catalogue.compounds,
    });
    if (hold) holds.push(hold);
  }

  if (!payload || holds.length > 0) {
    if (existing && choices.approval && choices.approval.version !== version) {
      saveChoices(store, existing.id, { ...choices, approval: undefined });
    }
    const heldId = save({ ...evaluation, verdict: 'held', holds });
    recall(store, heldId);
    if (restored && payload) assumeSent(store, heldId, payload, workings.usedIds);
    return;
  }
  const id = save({ ...evaluation, verdict: 'released', holds: [] });
  if (released) return;
  const deliveryId = queueDelivery(store, id, payload, workings.usedIds);
  const traceHash = keepRecord(store, { id, instrumentId, sample, version, choices, workings }, deliveryId);
  recordAudit(store, {
    actor: BRIDGE,
    subject: `result:${id}`,
    summary: 'Queued for the LIMS',
    before: deliveries.at(-1)?.payload,
    after: { ...payload, traceHash },
  });
}

/** A check that passes while people are approving must not make them start again. */
function versionOf({ workings, holds, payload }: Calculation): string {
  const faults = workings.qc?.checks.filter(({ outcomes }) =>
    outcomes.some(({ verdict }) => verdict !== 'pass'),
  );
  const { injectionIds, qcIds, ...rest } = workings;
  const own = injectionIds.filter((id) => !qcIds.includes(id));
  return digest([{ ...rest, qc: faults }, own, holds, payload && withoutQcFields(payload)]);
}

/** It keeps its last workings, so that people can see what was rejected or moved. */
function withoutCandidates(existing: StoredResult, rejected: StoredInjection[]): Evaluation {
  const { nameInFile, version, workings, choices } = existing;
  const last = { nameInFile, version, workings, holds: [] };
  if (choices.rejection && rejected.some(({ id }) => workings.injectionIds.includes(id))) {
    return { ...last, verdict: 'rejected', reason: choices.rejection.reason };
  }
  return { ...last, verdict: 'moved', reason: 'Its readings no longer belong to this sample and category.' };
}

function isEdited({ assigned, prep }: StoredInjection): boolean {
  return assigned || Object.keys(prep).length > 0;
}

function otherLimsHold({ lims, sampleId }: SampleKey): Hold {
  return {
    code: 'other-lims',
    key: 'other-lims',
    message: `It was matched to ${sampleId} in ${describeLims(lims)}, which is no longer the connection. Connect to that LIMS again, or assign it to a sample in this one.`,
    remedies: [{ kind: 'assign-sample', suggestions: [] }],
  };
}
