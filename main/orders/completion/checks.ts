import { isDeepStrictEqual } from 'node:util';
import type { CompletionRequest, SampleToComplete } from '../../../shared/contract/completion.ts';
import type { FullSample } from '../../../shared/lims/records.ts';
import { UserError } from '../../basics/errors.ts';

// Each of these stops the completion of an order that is no longer what the person confirmed.

export type Confirmed = CompletionRequest['samples'][number];

export interface Readied {
  confirmed: Confirmed;
  /** The read that was found to be what the person confirmed. */
  shown: FullSample;
  /** The sample with the CoA that they asked for. */
  withCoa: FullSample;
  makesCoa: boolean;
}

export function requireStillReady(sample: FullSample, { withCoa, makesCoa }: Readied): void {
  const resultsOf = ({ lab_data_draft, lab_data }: FullSample) => [
    lab_data_draft?.categories,
    lab_data?.categories,
  ];
  if (!isDeepStrictEqual(resultsOf(sample), resultsOf(withCoa))) throw changed(sample.id);

  // A LIMS may take a moment to make the CoA, which is then no change.
  const wasAwaited = makesCoa && !withCoa.has_coa_draft;
  if (wasAwaited && !sample.has_coa_draft)
    throw refusal(`The LIMS has made no CoA for sample ${sample.id} so far. Try again, or upload one.`);
  if (!wasAwaited && sample.coa_draft?.public_key !== withCoa.coa_draft?.public_key) throw changed(sample.id);
}

export function requireSameSamples(inLims: { id: string }[], { samples }: CompletionRequest): void {
  const listOf = (list: { id: string }[]) => JSON.stringify(list.map(({ id }) => id).sort());
  if (listOf(inLims) !== listOf(samples))
    throw refusal('Its samples have changed since they were shown. Look at it again.');
}

export function requireNoObstacle(plans: SampleToComplete[]): void {
  const causes = plans.flatMap(({ id, refusals }) => refusals.map(({ message }) => `${id}: ${message}`));
  if (causes.length > 0) throw refusal(causes.join(' '));
}

export function requireAsShown(plans: SampleToComplete[], { id, version, coa }: Confirmed): void {
  const plan = plans.find((candidate) => candidate.id === id);
  if (plan?.version !== version) throw changed(id);
  if (plan.coa === 'choose' && !coa)
    throw refusal(`Sample ${id} has a draft CoA. Choose whether to keep it or to make a new one.`);
}

export function changed(sampleId: string): UserError {
  return refusal(`The order or its sample ${sampleId} has changed since it was shown. Look at it again.`);
}

export function refusal(why: string): UserError {
  return new UserError(`The order was not completed. ${why}`);
}
