import { isDeepStrictEqual } from 'node:util';
import type { CompletionRequest, SampleToComplete } from '../../../shared/contract/completion.ts';
import type { FullOrder, FullSample } from '../../../shared/lims/records.ts';
import { UserError } from '../../basics/errors.ts';
import type { Lab } from '../../lab.ts';
import type { SampleRead } from '../../lims/client.ts';
import { LimsError } from '../../lims/errors.ts';
import { recordAudit } from '../../store/audit.ts';
import { insertSubmission } from '../../store/submissions.ts';
import { beginChecks } from '../../sync/later-checks.ts';
import { holds, look } from '../../sync/publishing/publish.ts';
import { baseOf, contentsOf } from '../../sync/publishing/shown.ts';
import { readBackRuleOf } from '../../sync/read-back-rule.ts';
import { restsOnUntestedRule } from '../../sync/rule-trial.ts';
import type { CycleContext } from '../../sync/sample-cycle.ts';
import { changeStatus } from '../change-status.ts';
import type { Step } from './jobs.ts';
import { planOf, plansOf } from './preview.ts';

type Confirmed = CompletionRequest['samples'][number];

interface Readied {
  confirmed: Confirmed;
  /** The read that was found to be what the person confirmed. */
  shown: FullSample;
  /** The sample with the CoA that they asked for. */
  withCoa: FullSample;
  makesCoa: boolean;
}

/** Has each sample's CoA made, checks that nothing has moved meanwhile, and only then changes the status. */
export async function completeOrder(lab: Lab, request: CompletionRequest, step: Step): Promise<true> {
  const { connection } = lab;
  const { orderId, analyst, message, samples } = request;
  const total = samples.length;
  const { lims } = connection.link;
  const inTurn = <Value>(work: (cycle: CycleContext) => Promise<Value>) =>
    connection.inTurnWithOutbox((cycle) => {
      if (cycle.link.lims !== lims) throw refusal('The connection has changed to another LIMS.');
      return work(cycle);
    });

  const readied: Readied[] = [];
  try {
    // First as a whole, so that no CoA is replaced for an order that will be refused anyway.
    const order = await connection.link.client.order(orderId);
    const plans = await plansOf(lab, order, step);
    requireSameSamples(plans, request);
    requireNoObstacle(plans);
    for (const confirmed of samples) requireAsShown(plans, confirmed);

    for (const [done, confirmed] of samples.entries()) {
      step({ stage: 'certificates', done, total });
      readied.push(await inTurn((cycle) => ready(cycle, order, confirmed, analyst)));
    }
  } catch (error) {
    throw error instanceof LimsError ? refusal(error.message) : error;
  }

  // In one turn, so that nothing from this bridge arrives between the last look and the change of status.
  await inTurn(async (cycle) => {
    const looked: FullSample[] = [];
    for (const [done, earlier] of readied.entries()) {
      step({ stage: 'checking', done, total });
      const { sample } = await look(cycle, earlier.confirmed.id);
      requireStillReady(sample, earlier);
      requireSameContents(cycle, sample, earlier.shown);
      looked.push(sample);
    }
    function lastCheck(order: FullOrder): void {
      requireSameSamples(order.samples, request);
      requireNoObstacle(looked.map((sample) => planOf(cycle, order, sample)));
      // With the earlier reads, so that only a change to the order or to this PC's warnings shows.
      for (const { shown, confirmed } of readied) requireAsShown([planOf(cycle, order, shown)], confirmed);
      step({ stage: 'completing', done: total, total });
    }
    await changeStatus(lab, cycle.link, { analyst, orderId, message, action: 'complete', lastCheck });
  });
  return true;
}

/** Has the CoA made that the person asked for. */
async function ready(cycle: CycleContext, order: FullOrder, confirmed: Confirmed, analyst: string): Promise<Readied> {
  let read = await look(cycle, confirmed.id);
  const shown = read.sample;
  const plan = planOf(cycle, order, shown);
  requireNoObstacle([plan]);
  requireAsShown([plan], confirmed);

  const makesCoa = plan.coa === 'new' || (plan.coa === 'choose' && confirmed.coa === 'new');
  recordAudit(cycle.store, {
    actor: analyst,
    subject: `sample:${confirmed.id}`,
    summary: `Asked to complete its order, with ${makesCoa ? 'a new CoA' : 'no new CoA'}`,
    after: Object.fromEntries(baseOf(cycle, shown).categories),
  });
  if (makesCoa) {
    // No CoA is made from values that a wrong read-back rule may be about to move.
    if (restsOnUntestedRule(cycle, shown)) read = await submitAgain(cycle, read, { skip_coa: true });
    read = await submitAgain(cycle, read, {});
  }
  return { confirmed, shown, withCoa: read.sample, makesCoa };
}

/** The API makes a CoA only from a submission, so the draft is sent back as it was just read. */
async function submitAgain(cycle: CycleContext, read: SampleRead, options: { skip_coa?: true }) {
  const { store, link, timing } = cycle;
  const { id } = read.sample;
  const key = { lims: link.lims, sampleId: id };
  const sent = baseOf(cycle, read.sample).categories;
  const body = { categories: Object.fromEntries(sent), ...options };
  store.transaction(() => {
    insertSubmission(store, key, { rawRead: read.raw, rule: readBackRuleOf(store, link), body });
    beginChecks(store, key, timing);
  });
  await link.client.submitTestResults(id, body, { signedAt: read.signedAt });

  const after = await look(cycle, id);
  const found = baseOf(cycle, after.sample).categories;
  if (found.size !== sent.size || ![...sent].every(([name, category]) => holds(found.get(name), category)))
    throw changed(id);
  return after;
}

function requireStillReady(sample: FullSample, { withCoa, makesCoa }: Readied): void {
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

/** All that the dialog showed of a sample and that making its CoA should leave alone. */
function requireSameContents(cycle: CycleContext, sample: FullSample, shown: FullSample): void {
  const contentsIn = (read: FullSample) => [
    read.sample_name,
    read.coa_additions_draft.map(({ filename, public_key }) => [filename, public_key]),
    // A LIMS may put what it is sent in an order of its own.
    new Set(
      contentsOf(cycle, read, baseOf(cycle, read)).categories.map(({ compounds, ...category }) => [
        category,
        new Set(compounds),
      ]),
    ),
  ];
  if (!isDeepStrictEqual(contentsIn(sample), contentsIn(shown))) throw changed(sample.id);
}

function requireSameSamples(inLims: { id: string }[], { samples }: CompletionRequest): void {
  const listOf = (list: { id: string }[]) => JSON.stringify(list.map(({ id }) => id).sort());
  if (listOf(inLims) !== listOf(samples))
    throw refusal('Its samples have changed since they were shown. Look at it again.');
}

function requireNoObstacle(plans: SampleToComplete[]): void {
  const causes = plans.flatMap(({ id, refusals }) => refusals.map(({ message }) => `${id}: ${message}`));
  if (causes.length > 0) throw refusal(causes.join(' '));
}

function requireAsShown(plans: SampleToComplete[], { id, version, coa }: Confirmed): void {
  const plan = plans.find((candidate) => candidate.id === id);
  if (plan?.version !== version) throw changed(id);
  if (plan.coa === 'choose' && !coa)
    throw refusal(`Sample ${id} has a draft CoA. Choose whether to keep it or to make a new one.`);
}

function changed(sampleId: string): UserError {
  return refusal(`The order or its sample ${sampleId} has changed since it was shown. Look at it again.`);
}

function refusal(why: string): UserError {
  return new UserError(`The order was not completed. ${why}`);
}
