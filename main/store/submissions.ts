import { z } from 'zod';
import { type FullSample, fullSampleSchema } from '../../shared/lims/records.ts';
import { type ReadBackRule, type TestResults, testResultsSchema } from '../../shared/lims/test-results.ts';
import type { SampleKey } from './injections.ts';
import { type PackedText, pack, unpack } from './packed.ts';
import { now, type Store } from './store.ts';

/** One write to the LIMS, with the read that it was built on. */
export interface Submission {
  rawRead: string;
  /** The rule by which that read was understood. */
  rule: ReadBackRule | null;
  body: TestResults;
}

export interface StoredSubmission extends Submission {
  id: number;
  submittedAt: string;
  /** The first read after it. */
  rawReadBack: string | null;
  readBackAt: string | null;
}

type SubmissionRow = Omit<StoredSubmission, 'rawRead' | 'body' | 'rawReadBack'> & {
  rawRead: PackedText;
  body: PackedText;
  rawReadBack: PackedText | null;
};

const IS_LAST_OF_SAMPLE = 'id = (SELECT max(id) FROM submissions WHERE lims = ? AND sample_id = ?)';

function select(store: Store, condition: string, ...parameters: unknown[]): StoredSubmission[] {
  const rows = store.all<SubmissionRow>(
    `SELECT id, submitted_at AS submittedAt, read_back_rule AS rule, read_back_at AS readBackAt,
       coalesce(packed_read, raw_read) AS rawRead, coalesce(packed_body, body) AS body,
       coalesce(packed_read_back, raw_read_back) AS rawReadBack
     FROM submissions WHERE ${condition} ORDER BY id`,
    ...parameters,
  );
  return rows.map((row) => ({
    ...row,
    rawRead: unpack(row.rawRead),
    body: testResultsSchema.parse(JSON.parse(unpack(row.body))),
    rawReadBack: row.rawReadBack && unpack(row.rawReadBack),
  }));
}

export function insertSubmission(
  store: Store,
  sample: SampleKey,
  { rawRead, rule, body }: Submission,
  deliveryIds: number[] = [],
): void {
  store.run(
    `INSERT INTO submissions
       (lims, sample_id, submitted_at, packed_read, read_back_rule, packed_body, delivery_ids, raw_read, body)
     VALUES (?, ?, ?, ?, ?, ?, ?, '', '')`,
    sample.lims,
    sample.sampleId,
    now(),
    pack(rawRead),
    rule,
    pack(JSON.stringify(body)),
    JSON.stringify(deliveryIds),
  );
}

/** The sample's last submission, if nothing has been read since: just now, or before a crash. */
export function unverifiedSubmission(
  store: Store,
  { lims, sampleId }: SampleKey,
): StoredSubmission | undefined {
  return select(store, `${IS_LAST_OF_SAMPLE} AND read_back_at IS NULL`, lims, sampleId)[0];
}

/** Oldest first. There are several where the LIMS did not answer, or lost the values. */
export function submissionsOfDelivery(store: Store, deliveryId: number): StoredSubmission[] {
  return select(
    store,
    `(lims, sample_id) = (SELECT lims, sample_id FROM deliveries WHERE id = @deliveryId)
       AND @deliveryId IN (SELECT value FROM json_each(delivery_ids))`,
    { deliveryId },
  );
}

export function lastSubmission(store: Store, { lims, sampleId }: SampleKey): StoredSubmission | undefined {
  return select(store, IS_LAST_OF_SAMPLE, lims, sampleId)[0];
}

export function recordReadBack(store: Store, submissionId: number, rawRead: string): void {
  store.run(
    'UPDATE submissions SET packed_read_back = ?, read_back_at = ? WHERE id = ?',
    pack(rawRead),
    now(),
    submissionId,
  );
}

const rawReadSchema = z.object({ sample: fullSampleSchema });

export function sampleIn(rawRead: string): FullSample {
  return rawReadSchema.parse(JSON.parse(rawRead)).sample;
}
