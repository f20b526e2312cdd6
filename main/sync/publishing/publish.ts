import type { Publication, PublishRequest } from '../../../shared/contract/publishing.ts';
import type { FullSample } from '../../../shared/lims/records.ts';
import type { CategoryResults, TestResults } from '../../../shared/lims/test-results.ts';
import { messageOf, UserError } from '../../basics/errors.ts';
import type { SampleRead } from '../../lims/client.ts';
import { LimsError } from '../../lims/errors.ts';
import { recordAudit } from '../../store/audit.ts';
import { insertSubmission } from '../../store/submissions.ts';
import { differs } from '../merging/amounts.ts';
import { carryOver } from '../merging/carry-over.ts';
import { sameAmount } from '../merging/claim.ts';
import { beginChecks } from '../outbox/later-checks.ts';
import { readBackRuleOf } from '../outbox/read-back-rule.ts';
import { restsOnUntestedRule } from '../outbox/rule-trial.ts';
import { type CycleContext, SampleCycle } from '../outbox/sample-cycle.ts';
import { refusalsOf, warningsOf } from './concerns.ts';
import { isAsShown } from './resubmitted.ts';
import { baseOf, contentsOf, versionOf } from './shown.ts';

// Call both in turn with the outbox. Nothing here is retried: publishing is one act of one person.

const CHANGED = 'This sample has changed since it was shown. Nothing was published. Look at it again.';
const CHOOSE_COA =
  'The LIMS has a draft CoA for this sample. Choose whether to keep it or to make a new one.';
const UNREADABLE =
  'The LIMS no longer has this sample, or some of its values had to be put back. Check it in the LIMS.';
const LOOK_FIRST = 'Look at what is published before you try again.';

export async function previewPublication(context: CycleContext, sampleId: string): Promise<Publication> {
  return publicationOf(context, sampleId, (await look(context, sampleId)).sample);
}

export async function publish(context: CycleContext, request: PublishRequest): Promise<{ hasCoa: boolean }> {
  const { store, link, timing } = context;
  const { sampleId, analyst } = request;
  const key = { lims: link.lims, sampleId };
  const audit = (summary: string, change?: { before: unknown; after: unknown }) =>
    recordAudit(store, { actor: analyst, subject: `sample:${sampleId}`, summary, ...change });

  let read = await look(context, sampleId);
  const shown = read.sample;

  /** Checks everything again, and commits what is about to be sent. Nothing is awaited between this and the write. */
  function commit(read: SampleRead, skipCoa: boolean): TestResults {
    const base = baseOf(context, read.sample);
    requireNoRefusal(refusalsOf(store, key, read.sample, base));
    requireConfirmed(publicationOf(context, sampleId, shown), request);
    if (!isAsShown(context, read.sample, shown) || !hasCoaAsShown(read.sample, shown, request))
      throw new UserError(CHANGED);
    const rule = readBackRuleOf(store, link);
    const categories = Object.fromEntries(base.categories);
    const body = skipCoa ? { categories, skip_coa: true } : { categories };
    insertSubmission(store, key, { rawRead: read.raw, rule, body });
    beginChecks(store, key, timing);
    return body;
  }

  if (restsOnUntestedRule(context, read.sample)) {
    const draft = store.transaction(() => commit(read, true));
    await link.client.submitTestResults(sampleId, draft, { signedAt: read.signedAt });
    read = await look(context, sampleId);
  }

  // On record before the write, so that a publication is never without its author, whatever happens next.
  const body = store.transaction(() => {
    const results = commit(read, request.coa === 'keep');
    const published = carryOver(read.sample.lab_data, readBackRuleOf(store, link)).categories;
    audit(`Asked to publish, with ${request.coa === 'keep' ? 'the CoA that was there' : 'a new CoA'}`, {
      before: Object.fromEntries(published),
      after: results.categories,
    });
    return results;
  });

  const outcome = await send(context, sampleId, body, read.signedAt);
  audit(
    'problem' in outcome ? outcome.problem : 'Published, and read back from the LIMS with the same values',
  );
  if ('problem' in outcome) throw new UserError(outcome.problem);
  return outcome;
}

/** Only a read says what happened, since an answer can be lost after the LIMS has acted. */
async function send(
  context: CycleContext,
  sampleId: string,
  body: TestResults,
  signedAt: number,
): Promise<{ hasCoa: boolean } | { problem: string }> {
  const { store, link } = context;
  let failure = '';
  try {
    await link.client.submitTestResults(sampleId, body, { signedAt, publish: true });
  } catch (error) {
    if (!(error instanceof LimsError)) throw error;
    if (error.kind !== 'try-later') return { problem: `Nothing was published. ${error.message}` };
    failure = error.message;
  }

  let after: FullSample;
  try {
    after = (await look(context, sampleId)).sample;
  } catch (error) {
    if (!(error instanceof LimsError || error instanceof UserError)) throw error;
    return { problem: `It may or may not be published. ${messageOf(error)} ${LOOK_FIRST}` };
  }

  const published = carryOver(after.lab_data, readBackRuleOf(store, link)).categories;
  const sent = Object.entries(body.categories);
  const isThere =
    after.has_lab_data &&
    sent.length === published.size &&
    sent.every(([name, category]) => holds(published.get(name), category));
  // Where only the CoA or a detail was new, the values were there before too.
  const isStillDraft = failure !== '' && (after.has_lab_data_draft || after.has_coa_draft);
  if (isThere && !isStillDraft) return { hasCoa: after.has_coa === true };
  const problem = failure
    ? `It is not published so far. ${failure}`
    : 'The LIMS accepted it, but does not show these results as published.';
  return { problem: `${problem} ${LOOK_FIRST}` };
}

export async function look(context: CycleContext, sampleId: string): Promise<SampleRead> {
  const read = await new SampleCycle(context, sampleId).look();
  if (!read) throw new UserError(UNREADABLE);
  // The LIMS also answers to other IDs, under which this bridge's results would not be found.
  if (read.sample.id !== sampleId)
    throw new UserError(`Publish this sample by its own ID, ${read.sample.id}.`);
  return read;
}

function publicationOf(context: CycleContext, sampleId: string, sample: FullSample): Publication {
  const { store, link } = context;
  const key = { lims: link.lims, sampleId };
  const base = baseOf(context, sample);
  const shown = {
    ...contentsOf(context, sample, base),
    warnings: warningsOf(store, key, sample, base),
  };
  return {
    ...shown,
    version: versionOf(shown, sample, base),
    refusals: refusalsOf(store, key, sample, base),
  };
}

function requireNoRefusal(refusals: Publication['refusals']): void {
  if (refusals.length > 0)
    throw new UserError(`Nothing was published. ${refusals.map(({ message }) => message).join(' ')}`);
}

function requireConfirmed({ version, draftCoa }: Publication, request: PublishRequest): void {
  if (version !== request.version) throw new UserError(CHANGED);
  if (draftCoa && !request.coa) throw new UserError(CHOOSE_COA);
  if (!draftCoa && request.coa === 'keep') throw new UserError('The LIMS has no draft CoA to keep.');
}

/** A trial write may cost a sample its draft CoA, which is no loss where a new one was asked for. */
function hasCoaAsShown(sample: FullSample, shown: FullSample, { coa }: PublishRequest): boolean {
  if (!sample.has_coa_draft && coa !== 'keep') return true;
  return sample.coa_draft?.public_key === shown.coa_draft?.public_key;
}

export function holds(published: CategoryResults | undefined, sent: CategoryResults): boolean {
  if (!published || differs(published.info_fields.status, sent.info_fields.status)) return false;
  return (
    published.compounds.length === sent.compounds.length &&
    sent.compounds.every(({ name, value }) => {
      const held = published.compounds.find((entry) => entry.name === name)?.value;
      return held === value || sameAmount(held, published, value, sent);
    })
  );
}
