import type { FullSample } from '../../../shared/lims/records.ts';
import type { LabData, ReadBackRule } from '../../../shared/lims/test-results.ts';
import type { SampleRead } from '../../lims/client.ts';
import { deliveriesOfSample } from '../../store/deliveries.ts';
import type { SampleKey } from '../../store/injections.ts';
import type { Store } from '../../store/store.ts';
import { insertSubmission, recordReadBack, sampleIn, unverifiedSubmission } from '../../store/submissions.ts';
import type { Link } from '../link.ts';
import { carryOver } from '../merging/carry-over.ts';
import { otherRule, ruleShownBy, undoMisreading } from '../merging/read-back.ts';
import { recordObservedRule } from './read-back-rule.ts';
import { park } from './settle.ts';

const MISREAD =
  "The LIMS does not follow the read-back rule that was expected, so this delivery moved other instruments' " +
  'values. They were put back. Check the sample in the LIMS and the rule under Settings, then send it again.';

/** The draft, or else the published data, which a new draft would replace when the order is next completed. */
export function workingDataOf(sample: FullSample): LabData | null {
  return (sample.has_lab_data_draft ? sample.lab_data_draft : sample.lab_data) ?? null;
}

/** What the first read after a submission says of the read-back rule. */
type Aftermath = Harmless | Misreading;

interface Harmless {
  kind: 'harmless';
  submissionId: number;
  shown: ReadBackRule | null;
}

/** The submission moved other writers' values. */
interface Misreading {
  kind: 'misreading';
  submissionId: number;
  shown: ReadBackRule;
  restored: LabData;
}

/** Compares a read with the sample's last submission, made just now or before a crash. Null if one already was. */
export function aftermathOf(store: Store, link: Link, read: SampleRead, sample: SampleKey): Aftermath | null {
  const submission = unverifiedSubmission(store, sample);
  if (!submission) return null;

  const { id: submissionId, rawRead, body, rule: assumed } = submission;
  const exchange = { before: workingDataOf(sampleIn(rawRead)), body, after: workingDataOf(read.sample) };
  const shown = link.kind === 'embedded' ? link.readBack : ruleShownBy(exchange);
  const restored = assumed && assumed !== shown && undoMisreading(exchange, assumed);
  return restored
    ? { kind: 'misreading', submissionId, shown: otherRule(assumed), restored }
    : { kind: 'harmless', submissionId, shown };
}

/** Call it in a transaction. */
export function recordHarmless(
  store: Store,
  link: Link,
  read: SampleRead,
  { submissionId, shown }: Harmless,
): void {
  recordReadBack(store, submissionId, read.raw);
  if (shown && link.kind === 'hosted') recordObservedRule(store, link, shown);
}

/** Puts the values back. The submission stays unverified until then, so a failure here leads to another try. */
export async function repairMisreading(
  store: Store,
  link: Link,
  read: SampleRead,
  sample: SampleKey,
  { submissionId, shown: rule, restored }: Misreading,
): Promise<void> {
  const body = { categories: Object.fromEntries(carryOver(restored, rule).categories), skip_coa: true };
  await link.client.submitTestResults(sample.sampleId, body, { signedAt: read.signedAt });
  store.transaction(() => {
    recordReadBack(store, submissionId, read.raw);
    insertSubmission(store, sample, { rawRead: read.raw, rule, body });
    recordObservedRule(store, link, rule);
    for (const delivery of deliveriesOfSample(store, sample)) {
      if (delivery.state === 'queued' && delivery.sentAt) park(store, delivery, MISREAD);
    }
  });
}
