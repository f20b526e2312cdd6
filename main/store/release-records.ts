import { z } from 'zod';
import { findingSchema, type Workings, workingsSchema } from '../../shared/workings.ts';
import { type PackedText, pack, unpack } from './packed.ts';
import type { Store } from './store.ts';

/** What the outbox reads of a record for every delivery, and so is kept uncompressed too. */
const verdictsSchema = workingsSchema.pick({ judgement: true }).extend({
  findings: z.array(findingSchema.pick({ compound: true, judged: true })),
});
export type Verdicts = z.infer<typeof verdictsSchema>;

export function saveReleaseRecord(
  store: Store,
  deliveryId: number,
  record: string,
  workings: Workings,
): void {
  const findings = workings.findings.flatMap(({ compound, judged }) => (judged ? { compound, judged } : []));
  const verdicts: Verdicts = { judgement: workings.judgement, findings };
  store.run(
    'INSERT INTO release_records (delivery_id, record, packed_record) VALUES (?, ?, ?)',
    deliveryId,
    JSON.stringify({ workings: verdicts }),
    pack(record),
  );
}

/** Nothing where it was judged by no limits. */
export function verdictsAtRelease(store: Store, deliveryId: number): Verdicts | undefined {
  const row = store.get<{ workings: string }>(
    `SELECT record -> '$.workings' AS workings FROM release_records
     WHERE delivery_id = ? AND record -> '$.workings.judgement' <> 'null'`,
    deliveryId,
  );
  return row && verdictsSchema.parse(JSON.parse(row.workings));
}

/** The very text that was saved, since the audit trail has its hash. */
export function releaseRecordOf(store: Store, deliveryId: number): string | undefined {
  const row = store.get<{ record: PackedText }>(
    'SELECT coalesce(packed_record, record) AS record FROM release_records WHERE delivery_id = ?',
    deliveryId,
  );
  return row && unpack(row.record);
}
