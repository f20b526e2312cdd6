import type { Completion, SampleToComplete } from '../../../shared/contract/completion.ts';
import type { FullOrder, FullSample } from '../../../shared/lims/records.ts';
import type { Lab } from '../../lab.ts';
import type { CycleContext } from '../../sync/outbox/sample-cycle.ts';
import { obstaclesOf, testsIn, warningsOf } from '../../sync/publishing/concerns.ts';
import { look } from '../../sync/publishing/publish.ts';
import { baseOf, contentsOf, versionOf } from '../../sync/publishing/shown.ts';
import { requireStatusFor } from '../change-status.ts';
import { filesOfOrder } from '../files.ts';
import type { Step } from './jobs.ts';

const COA_NOT_REPLACED = {
  message: 'No CoA replaces the published one, so the client may keep it, with the earlier results.',
};

export async function previewCompletion(lab: Lab, orderId: string, step: Step): Promise<Completion> {
  const order = await lab.connection.link.client.order(orderId);
  return { ...headOf(order), samples: await plansOf(lab, order, step) };
}

export async function plansOf(
  { connection }: Lab,
  order: FullOrder,
  step: Step,
): Promise<SampleToComplete[]> {
  requireStatusFor('complete', order);
  const plans: SampleToComplete[] = [];
  for (const { id } of order.samples) {
    step({ stage: 'reading', done: plans.length, total: order.samples.length });
    const plan = await connection.inTurnWithOutbox(async (cycle) => {
      const { sample } = await look(cycle, id);
      return planOf(cycle, order, sample);
    });
    plans.push(plan);
  }
  return plans;
}

/** What is shown of the order as a whole. */
function headOf(order: FullOrder) {
  return {
    clientName: order.client?.name || null,
    clientEmail: order.client?.email || null,
    documents: filesOfOrder(order).map(({ name }) => name),
  };
}

/** What the client would get for one sample. */
export function planOf(cycle: CycleContext, order: FullOrder, sample: FullSample): SampleToComplete {
  const { store, link } = cycle;
  const key = { lims: link.lims, sampleId: sample.id };
  const base = baseOf(cycle, sample);
  // Published results are replaced only where there is a draft.
  const replaced = { ...sample, has_lab_data: sample.has_lab_data && sample.has_lab_data_draft };
  const coa = coaOf(sample, testsIn(base).length > 0);
  const warnings = warningsOf(store, key, replaced, base);
  if (coa === 'none' && sample.has_coa) warnings.push(COA_NOT_REPLACED);
  const shown = {
    ...contentsOf(cycle, sample, base),
    warnings,
    coa,
  };
  // A person confirms only the samples' versions, so each stands for the order's part too.
  const ofOrder = [headOf(order), filesOfOrder(order).map(({ key }) => key)];
  return {
    ...shown,
    id: sample.id,
    name: sample.sample_name ?? '',
    version: versionOf([shown, ofOrder], sample, base),
    refusals: obstaclesOf(store, key, base),
  };
}

function coaOf(sample: FullSample, hasResults: boolean): SampleToComplete['coa'] {
  if (sample.has_coa_draft) return hasResults ? 'choose' : 'keep';
  if (sample.has_coa && !sample.has_lab_data_draft) return 'published';
  return hasResults ? 'new' : 'none';
}
