import type { Compound } from '../../../shared/lims/compounds.ts';
import type { ClientRecord, OrderRecord, SampleRecord, TestPackage } from '../../../shared/lims/records.ts';
import { parseLimsTime } from '../../../shared/lims/timestamps.ts';
import { LimsError } from '../../lims/errors.ts';
import { evaluateChangedSamples, type Review } from '../../results/evaluate.ts';
import { isMirrored, saveClient, saveSample, saveTestPackage } from '../../store/mirror.ts';
import { getPreference, PREFERENCES, setPreference } from '../../store/preferences.ts';
import { now, type Store } from '../../store/store.ts';
import type { Link } from '../link.ts';
import { noteOrder } from '../outbox/later-checks.ts';
import type { SyncTiming } from '../timing.ts';
import { categoryOfTestType } from './ordered-categories.ts';
import { readList } from './read-list.ts';

const MINUTE = 60 * 1000;

/** Each refresh looks back this far, for a change that the LIMS dated before it could be seen. */
const OVERLAP_MS = 5 * MINUTE;

/** The LIMS filters samples by when their order changed, so an edited sample shows only in a wider look. */
const THOROUGH_OVERLAP_MS = 30 * 24 * 60 * MINUTE;

interface ReferenceLists {
  compounds: Compound[];
  packages: TestPackage[];
  clients: ClientRecord[];
}

/**
 * Brings the mirror up to date in one commit, so that no name is matched against half of it, and looks
 * again at the results that were waiting for it. A `thorough` refresh also reloads the reference lists.
 */
export async function refreshMirror(
  review: Review,
  { lims, client }: Link,
  timing: SyncTiming,
  thorough: boolean,
): Promise<void> {
  const { store, catalogues } = review;
  const newestChange = getPreference(store, PREFERENCES.mirror(lims))?.newestChange ?? null;
  const overlapMs = thorough ? THOROUGH_OVERLAP_MS : OVERLAP_MS;
  const filter = newestChange ? { modifiedSince: new Date(Date.parse(newestChange) - overlapMs) } : {};

  // Orders first: they set the time that the next refresh starts from, which must not pass the samples.
  const startedAt = performance.now();
  const orders = await readList(client.orders(filter));
  const pagingMs = performance.now() - startedAt;
  const samples = await readList(client.samples(filter));
  const lists: ReferenceLists | null =
    thorough || hasUnknownReference(store, lims, samples)
      ? {
          compounds: await client.compounds(),
          packages: await client.testPackages(),
          clients: await readList(client.clients()).catch(noClientsIfRefused),
        }
      : null;

  store.transaction(() => {
    const listsChanged = lists !== null && saveLists(store, lims, lists);
    if (listsChanged) catalogues.forget(lims);
    for (const order of orders) noteOrder(store, lims, mirroredOrder(order), timing);
    const changed = samples.map(mirroredSample).filter((sample) => saveSample(store, lims, sample));
    setPreference(store, PREFERENCES.mirror(lims), {
      mirroredAt: now(),
      newestChange: newestChangeAfter(orders, pagingMs, newestChange),
    });

    if (listsChanged || changed.length > 0) evaluateChangedSamples(review, lims, changed, listsChanged);
  });
}

/** After an edit made here, which the lists would show only at the next thorough refresh. */
export function mirrorEditedSample(review: Review, lims: string, record: SampleRecord): void {
  const { store } = review;
  const sample = mirroredSample(record);
  store.transaction(() => {
    if (saveSample(store, lims, sample)) evaluateChangedSamples(review, lims, [sample], false);
  });
}

/**
 * The time, on the LIMS's own clock, up to which the mirror is whole. An order may have changed unseen on
 * an early page while a later page showed a newer change, so the time that paging took is taken off.
 */
function newestChangeAfter(orders: OrderRecord[], pagingMs: number, previous: string | null): string | null {
  const newest = orders
    .flatMap(({ last_modified }) => instantOf(last_modified) ?? [])
    .sort()
    .at(-1);
  const whole = newest ? new Date(Date.parse(newest) - pagingMs).toISOString() : null;
  return previous && (!whole || previous > whole) ? previous : whole;
}

/** Clients' names are only for show, so a key that may not list them must not stop the results. */
function noClientsIfRefused(error: unknown): ClientRecord[] {
  if (error instanceof LimsError && error.kind !== 'try-later') return [];
  throw error;
}

/** A new sample may bring a client or a package that is newer than the lists. */
function hasUnknownReference(store: Store, lims: string, samples: SampleRecord[]): boolean {
  return samples
    .filter(({ id }) => !isMirrored(store, lims, 'samples', id))
    .some(
      ({ client_id, test_packages }) =>
        (typeof client_id === 'number' && !isMirrored(store, lims, 'clients', client_id)) ||
        test_packages.some(({ id }) => !isMirrored(store, lims, 'test_packages', id)),
    );
}

/** Returns whether anything changed that bears on a result. */
function saveLists(store: Store, lims: string, { compounds, packages, clients }: ReferenceLists): boolean {
  for (const { id, name } of clients) saveClient(store, lims, id, name);
  const changedPackages = packages.filter(({ id, test_types }) =>
    saveTestPackage(
      store,
      lims,
      id,
      test_types.flatMap((testType) => categoryOfTestType(testType) ?? []),
    ),
  );
  return setPreference(store, PREFERENCES.compounds(lims), compounds) || changedPackages.length > 0;
}

function mirroredOrder(order: OrderRecord) {
  return {
    id: order.id,
    limsId: order.lims_id || null,
    clientId: order.client_id ?? null,
    statusId: order.status_id,
    orderedAt: instantOf(order.ordered_date),
    completedAt: instantOf(order.completed_date),
  };
}

function mirroredSample(sample: SampleRecord) {
  return {
    id: sample.id,
    orderId: sample.order_id,
    name: sample.sample_name ?? '',
    limsId: sample.lims_id || null,
    regulatorId: sample.regulator_sample_id || null,
    packageIds: sample.test_packages.map(({ id }) => id),
    kinds: [sample.sample_type_name, sample.sample_category_name, sample.sample_industry_name].flatMap(
      (name) => name?.trim() || [],
    ),
  };
}

export function instantOf(limsTime: string | null | undefined): string | null {
  return (limsTime && parseLimsTime(limsTime)?.toISOString()) || null;
}
