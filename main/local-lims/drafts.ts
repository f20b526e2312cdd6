import { isDeepStrictEqual } from 'node:util';
import type { TestResults } from '../../shared/lims/test-results.ts';
import type { Database } from '../data-folder/sqlite.ts';
import type { CertificateSource } from './certificate/source.ts';
import {
  addFile,
  type FileContent,
  type FileRow,
  filesIn,
  filesOf,
  publishFile,
  sourceOf,
  withdrawFile,
} from './database/files.ts';
import { findSubmission, publishResults, type Submission, saveDraft } from './database/lab-data.ts';
import type { Stamp } from './database/logs.ts';
import type { OrderRow } from './database/orders.ts';
import { present } from './database/rows.ts';
import {
  noteSampleChange,
  noteVisibleChange,
  type SampleRow,
  samplesOfOrder,
  subjectOf,
  updateSample,
} from './database/samples.ts';
import { PDF } from './files/file-types.ts';
import { certificateSource } from './records/certificate-source.ts';
import type { View } from './records/view.ts';

// The rules of draft and published data. Call each in a transaction.
// A generated CoA stands only beside the results that it was made from. An uploaded one is the lab's own.

export function submitResults(view: View, sample: SampleRow, results: TestResults, stamp: Stamp): void {
  saveDraft(view.database, sample, results, stamp);
  if (results.skip_coa) withdrawOutdatedCoa(view.database, sample, 'draft', stamp);
  else generateCoa(view, sample, { createdAt: stamp.time, results }, stamp);
}

/** Replaces the sample's draft CoA. */
export function saveDraftCoa(
  database: Database,
  sample: SampleRow,
  content: FileContent,
  stamp: Stamp,
): FileRow {
  const earlier = coaOf(database, sample, 'draft');
  if (earlier) withdrawFile(database, earlier);
  const replacing = earlier && !earlier.generated ? `, replacing ${earlier.filename}` : '';
  const message = `${content.source ? 'Generated' : 'Uploaded'} CoA: ${content.filename}${replacing}`;
  noteSampleChange(database, sample, message, stamp);
  return addFile(database, subjectOf(sample), 'coa', content, stamp.time);
}

/** Makes a generated draft CoA anew, if details that it prints have changed. */
export function refreshDraftCoa(view: View, sample: SampleRow, stamp: Stamp): void {
  const coa = coaOf(view.database, sample, 'draft');
  if (!coa?.generated) return;
  const draft = present(findSubmission(view.database, sample.number, 'draft') ?? undefined);
  const current = JSON.stringify(certificateSource(view, sample, draft));
  if (current !== JSON.stringify(sourceOf(view.database, coa))) generateCoa(view, sample, draft, stamp);
}

export function refreshDraftCoas(view: View, order: OrderRow, stamp: Stamp): void {
  for (const sample of samplesOfOrder(view.database, order.number)) refreshDraftCoa(view, sample, stamp);
}

/** Publishes a sample's draft results, CoA and additions. What has no draft stays as it is. */
export function publishSample(database: Database, sample: SampleRow, stamp: Stamp, dated = stamp.time): void {
  const hasResults = publishResults(database, sample, dated);
  const coa = coaOf(database, sample, 'draft');
  const additions = filesIn(filesOf(database, subjectOf(sample)), 'coa_addition', 'draft');
  const parts = Object.entries({ 'Test Results': hasResults, CoA: coa, 'CoA Additions': additions[0] });
  const published = parts.flatMap(([name, draft]) => (draft ? name : []));
  if (published.length === 0) return;

  if (coa) {
    const earlier = coaOf(database, sample, 'published');
    if (earlier) withdrawFile(database, earlier);
    publishFile(database, coa);
  }
  for (const addition of additions) publishFile(database, addition);
  updateSample(database, sample, { date_published: dated });
  noteVisibleChange(database, sample, `Published ${published.join(', ')}`, stamp);
  withdrawOutdatedCoa(database, sample, 'published', stamp);
}

export function publishOrder(database: Database, order: OrderRow, stamp: Stamp): void {
  for (const sample of samplesOfOrder(database, order.number)) publishSample(database, sample, stamp);
  for (const document of filesOf(database, { orderNumber: order.number })) publishFile(database, document);
}

function coaOf(database: Database, sample: SampleRow, state: 'draft' | 'published'): FileRow | undefined {
  return filesIn(filesOf(database, subjectOf(sample)), 'coa', state)[0];
}

function generateCoa(view: View, sample: SampleRow, submission: Submission, stamp: Stamp): void {
  const source = certificateSource(view, sample, submission);
  const content = { filename: `${sample.id}-coa.pdf`, mediaType: PDF.mediaType, source };
  saveDraftCoa(view.database, sample, content, stamp);
}

function withdrawOutdatedCoa(
  database: Database,
  sample: SampleRow,
  state: 'draft' | 'published',
  stamp: Stamp,
): void {
  const coa = coaOf(database, sample, state);
  if (!coa?.generated) return;
  const printed = sourceOf<CertificateSource>(database, coa).results.categories;
  if (isDeepStrictEqual(printed, findSubmission(database, sample.number, state)?.results.categories)) return;
  withdrawFile(database, coa);
  noteSampleChange(database, sample, `Withdrew the ${state} CoA, which showed earlier results`, stamp);
}
