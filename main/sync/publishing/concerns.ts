import type { Concern } from '../../../shared/contract/publishing.ts';
import { HOLD_TITLES } from '../../../shared/holds.ts';
import { CATEGORY_NAMES, categoryLabel } from '../../../shared/lims/categories.ts';
import { ORDER_STATUS, orderStatusName } from '../../../shared/lims/order-status.ts';
import type { FullSample } from '../../../shared/lims/records.ts';
import { listed } from '../../basics/listed.ts';
import { isFlagged, lastSent } from '../../results/release.ts';
import { deliveriesOfResult, isRetraction } from '../../store/deliveries.ts';
import type { SampleKey } from '../../store/injections.ts';
import { getInstrument } from '../../store/instruments.ts';
import { orderedTestsOf } from '../../store/mirror.ts';
import { resultsInCategory, type StoredResult } from '../../store/results.ts';
import type { Store } from '../../store/store.ts';
import type { Base } from '../merging/carry-over.ts';

export function flaggedConcerns(store: Store, key: SampleKey): Concern[] {
  return resultsOf(store, key)
    .filter((result) => isFlagged(store, result))
    .map((result) => concernAbout(store, result, whyHeld(store, result)));
}

/** What keeps the sample's results from a client, whatever its order's status. */
export function obstaclesOf(store: Store, key: SampleKey, base: Base): Concern[] {
  const unfinished = resultsOf(store, key).flatMap((result) => {
    const why = whyUnfinished(store, result);
    return why ? concernAbout(store, result, why) : [];
  });
  return [
    ...unfinished,
    ...concerns(
      base.unsure.length > 0 &&
        `The unit of ${labelsOf(base.unsure)} is not known. Choose the read-back rule under Settings, Connection.`,
    ),
  ];
}

/** Every reason why the sample may not be published now. */
export function refusalsOf(store: Store, key: SampleKey, sample: FullSample, base: Base): Concern[] {
  const status = sample.order_status_id;
  const hasDraft = sample.has_lab_data_draft || sample.has_coa_draft || sample.coa_additions_draft.length > 0;
  return [
    ...obstaclesOf(store, key, base),
    ...concerns(
      status !== ORDER_STATUS.inProgress &&
        `Its order is ${orderStatusName(status)}. A sample is published only while its order is In Progress.`,
      // An empty draft over published results is how the last of them is taken back from the client.
      !sample.has_lab_data && testsIn(base).length === 0 && 'The LIMS has no results for this sample.',
      sample.has_lab_data && !hasDraft && 'It is published already, and the LIMS has no newer draft.',
    ),
  ];
}

/** What may be as the lab intends, but should be seen first. */
export function warningsOf(store: Store, key: SampleKey, sample: FullSample, base: Base): Concern[] {
  const lacking = (names: string[]) => names.filter((name) => !testsIn(base).includes(name));
  const ordered = orderedTestsOf(store, key);
  const untested = lacking(ordered.categories);
  const published = Object.entries(sample.lab_data?.categories ?? {});
  const dropped = lacking(published.flatMap(([name, { compounds }]) => (compounds?.length ? name : [])));
  const leftThere = resultsOf(store, key).filter((result) => {
    const sent = result.state === 'rejected' ? lastSent(deliveriesOfResult(store, result.id)) : undefined;
    return sent && !isRetraction(sent) && testsIn(base).includes(result.category);
  });

  return [
    ...concerns(
      untested.length > 0 &&
        `Ordered, but with no results in the LIMS: ${labelsOf(untested)}. They may be waiting on another PC.`,
      !ordered.complete &&
        'The LIMS does not say what one of its test packages holds, so a test may be missing.',
      sample.has_lab_data && 'The client already has results for this sample. These replace them.',
      dropped.length > 0 && `The client will no longer have: ${labelsOf(dropped)}.`,
    ),
    ...leftThere.map((result) =>
      concernAbout(
        store,
        result,
        'was set aside after it was sent, and its values may still be among these.',
      ),
    ),
    ...unmatchedSuggesting(store, key).map(({ id, name }) => ({
      message: `"${name}" is held without a sample, and may belong to this one.`,
      result: { id, queued: false },
    })),
  ];
}

function whyUnfinished(store: Store, result: StoredResult): string | null {
  if (result.state === 'held') return whyHeld(store, result);
  if (result.state !== 'queued' && result.state !== 'parked') return null;
  const newest = deliveriesOfResult(store, result.id).at(-1);
  const state = newest && isRetraction(newest) ? 'is still to be taken out of the LIMS' : 'is not delivered';
  return `${state}. ${newest?.reason ?? 'It is on its way.'}`;
}

function whyHeld(store: Store, result: StoredResult): string {
  const titles = [...new Set(result.holds.map(({ code }) => HOLD_TITLES[code]))].join(', ');
  return `${isFlagged(store, result) ? 'was sent, and is now flagged' : 'is held'}: ${titles}.`;
}

function concernAbout(
  store: Store,
  { id, state, category, instrumentId }: StoredResult,
  what: string,
): Concern {
  const instrument = getInstrument(store, instrumentId).settings.name;
  return {
    message: `${categoryLabel(category)} from ${instrument} ${what}`,
    result: { id, queued: state === 'queued' },
  };
}

function resultsOf(store: Store, key: SampleKey): StoredResult[] {
  return CATEGORY_NAMES.flatMap((category) => resultsInCategory(store, key, category));
}

function unmatchedSuggesting(store: Store, { sampleId }: SampleKey) {
  return store.all<{ id: number; name: string }>(
    `SELECT id, name_in_file AS name FROM results
     WHERE state = 'held' AND sample_id IS NULL AND holds ->> '$[0].code' = 'uncertain-sample'
       AND EXISTS (SELECT 1 FROM json_tree(holds) WHERE key = 'sampleId' AND atom = ?)`,
    sampleId,
  );
}

export function testsIn({ categories }: Base): string[] {
  return [...categories].flatMap(([name, { compounds }]) => (compounds.length > 0 ? name : []));
}

function labelsOf(categories: string[]): string {
  return listed(categories.map(categoryLabel));
}

function concerns(...messages: (string | false)[]): Concern[] {
  return messages.flatMap((message) => (message ? { message } : []));
}
