import { isDeepStrictEqual } from 'node:util';
import { dayOfLimsTime } from '../../../shared/days.ts';
import { GENERAL_CATEGORY } from '../../../shared/lims/categories.ts';
import type { FullOrder, FullSample, LabDataRecord, SampleDetails } from '../../../shared/lims/records.ts';
import { type SampleProgress, saveProgress } from '../../store/sample-progress.ts';
import { now, type Store } from '../../store/store.ts';
import type { Link } from '../link.ts';
import { categoryOfTestType } from './ordered-categories.ts';

/** Reads a sample, and keeps in the mirror what the lists leave out. */
export async function readSampleProgress(store: Store, link: Link, sampleId: string): Promise<FullSample> {
  const readAt = now();
  const { sample } = await link.client.readSample(sampleId);
  saveProgress(store, { lims: link.lims, sampleId: sample.id }, progressOf(sample, readAt));
  return sample;
}

/** The same for an order's samples, but for those whose results it leaves out, which need a read of their own. */
export async function readOrderProgress(store: Store, link: Link, orderId: string): Promise<FullOrder> {
  const readAt = now();
  const order = await link.client.order(orderId);
  store.transaction(() => {
    for (const sample of order.samples.filter(showsItsResults))
      saveProgress(store, { lims: link.lims, sampleId: sample.id }, progressOf(sample, readAt));
  });
  return order;
}

export function showsItsResults(sample: SampleDetails): boolean {
  return (
    sample.has_lab_data === Boolean(sample.lab_data) &&
    sample.has_lab_data_draft === Boolean(sample.lab_data_draft)
  );
}

function categoriesWithResults(labData: LabDataRecord | null | undefined): string[] {
  return Object.entries(labData?.categories ?? {})
    .filter(([category, { compounds }]) => category !== GENERAL_CATEGORY && compounds?.length)
    .map(([category]) => category);
}

export function progressOf(sample: SampleDetails, readAt: string): SampleProgress {
  const { lab_data: published, lab_data_draft: draft, rushed_test_types: rushed } = sample;
  const typeOf = (abbreviation: string) =>
    sample.test_types.find((type) => type.abbreviation === abbreviation) ?? { abbreviation };
  // A draft that follows publishing carries the published categories along.
  const isNew = (category: string) =>
    !isDeepStrictEqual(draft?.categories[category]?.compounds, published?.categories[category]?.compounds);
  const hasOtherValues = (category: string) =>
    !isDeepStrictEqual(valuesOf(draft, category), valuesOf(published, category));
  return {
    readAt,
    dueOn: dayOfLimsTime(sample.due_date),
    rush: sample.has_rushed_test_types === true || rushed.length > 0,
    rushed: rushed.flatMap((abbreviation) => categoryOfTestType(typeOf(abbreviation)) ?? []),
    draft: categoriesWithResults(draft).filter(isNew),
    published: categoriesWithResults(published),
    outdated: draft ? categoriesWithResults(published).filter(hasOtherValues) : [],
  };
}

function valuesOf(labData: LabDataRecord | null | undefined, category: string): Map<string, unknown> {
  return new Map(labData?.categories[category]?.compounds?.map(({ name, value }) => [name, value]));
}
