import type { CompletionRequest } from '../../../shared/contract/completion.ts';
import type { FullOrder, FullSample } from '../../../shared/lims/records.ts';
import type { Lab } from '../../lab.ts';
import type { SampleRead } from '../../lims/client.ts';
import { LimsError } from '../../lims/errors.ts';
import { recordAudit } from '../../store/audit.ts';
import { insertSubmission } from '../../store/submissions.ts';
import { beginChecks } from '../../sync/outbox/later-checks.ts';
import { readBackRuleOf } from '../../sync/outbox/read-back-rule.ts';
import { restsOnUntestedRule } from '../../sync/outbox/rule-trial.ts';
import type { CycleContext } from '../../sync/outbox/sample-cycle.ts';
import { holds, look } from '../../sync/publishing/publish.ts';
import { isAsShown } from '../../sync/publishing/resubmitted.ts';
import { baseOf } from '../../sync/publishing/shown.ts';
import { changeStatus } from '../change-status.ts';
import {
  type Confirmed,
  changed,
  type Readied,
  refusal,
  requireAsShown,
  requireNoObstacle,
  requireSameSamples,
  requireStillReady,
} from './checks.ts';
import type { Step } from './jobs.ts';
import { planOf, plansOf } from './preview.ts';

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
      if (!isAsShown(cycle, sample, earlier.shown)) throw changed(sample.id);
      looked.push(sample);
    }
    function lastCheck(order: FullOrder): void {
      requireSameSamples(order.samples, request);
      requireNoObstacle(looked.map((sample) => planOf(cycle, order, sample)));
      // With the earlier reads, so that only a change to the order or to this PC's warnings shows.
      for (const { shown, confirmed } of readied) requireAsShown([planOf(cycle, order, shown)], confirmed);
      step({ stage: 'completing', done: total, total });
    }
    await changeStatus(lab, { analyst, orderId, message, action: 'complete', lastCheck }, cycle.link);
  });
  return true;
}

/** Has the CoA made that the person asked for. */
async function ready(
  cycle: CycleContext,
  order: FullOrder,
  confirmed: Confirmed,
  analyst: string,
): Promise<Readied> {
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
