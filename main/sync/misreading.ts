import type { FullSample } from '../../shared/lims/records.ts';
import type { LabData } from '../../shared/lims/test-results.ts';
import type { SampleRead } from '../lims/client.ts';
import { deliveriesOfSample } from '../store/deliveries.ts';
import type { SampleKey } from '../store/injections.ts';
import type { Store } from '../store/store.ts';
import { insertSubmission, recordReadBack, sampleIn, unverifiedSubmission } from '../store/submissions.ts';
import { carryOver } from './carry-over.ts';
import type { Link } from './link.ts';
import { otherRule, ruleShownBy, undoMisreading } from './read-back.ts';
import { recordObservedRule } from './read-back-rule.ts';
import { park } from './settle.ts';

const MISREAD =
  "The LIMS does not follow the read-back rule that was expected, so this delivery moved other instruments' " +
  'values. They were put back. Check the sample in the LIMS and the rule under Settings, then send it again.';

/** The draft, or else the published data, which a new draft would replace when the order is next completed. */
export function workingDataOf(sample: FullSample): LabData | null {
  return (sample.has_lab_data_draft ? sample.lab_data_draft : sample.lab_data) ?? null;
}

/**
 * Compares a read with the sample's last submission, made just now or before a crash, to learn the
 * read-back rule. Returns true if that submission had moved other writers' values, which it then puts back.
 */
export async function repairLastSubmission(
  store: Store,
  link: Link,
  read: SampleRead,
  sample: SampleKey,
): Promise<boolean> {
  const submission = unverifiedSubmission(store, sample);
  if (!submission) return false;

  const exchange = {
    before: workingDataOf(sampleIn(submission.rawRead)),
    body: submission.body,
    after: workingDataOf(read.sample),
  };
  const shown = link.kind === 'embedded' ? link.readBack : ruleShownBy(exchange);
  const assumed = submission.rule;
  const restored = assumed && assumed !== shown && undoMisreading(exchange, assumed);

  if (!restored) {
    store.transaction(() => {
      recordReadBack(store, submission.id, read.raw);
      if (shown && link.kind === 'hosted') recordObservedRule(store, link, shown);
    });
    return false;
  }

  // The submission stays unverified until the repair has gone, so a failure here leads to another try.
  const rule = otherRule(assumed);
  const body = { categories: Object.fromEntries(carryOver(restored, rule).categories), skip_coa: true };
  await link.client.submitTestResults(sample.sampleId, body, { signedAt: read.signedAt });
  store.transaction(() => {
    recordReadBack(store, submission.id, read.raw);
    insertSubmission(store, sample, { rawRead: read.raw, rule, body });
    recordObservedRule(store, link, rule);
    for (const delivery of deliveriesOfSample(store, sample)) {
      if (delivery.state === 'queued' && delivery.sentAt) park(store, delivery, MISREAD);
    }
  });
  return true;
}
