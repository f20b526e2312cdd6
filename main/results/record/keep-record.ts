import { digest } from '../../basics/digest.ts';
import { saveReleaseRecord } from '../../store/release-records.ts';
import type { Store } from '../../store/store.ts';
import { type Recorded, recordOf } from './record.ts';

/** Keeps how a result stands with the delivery that has just been queued. Returns a hash for the audit trail. */
export function keepRecord(store: Store, result: Recorded, deliveryId: number): string {
  const text = JSON.stringify(recordOf(store, result));
  saveReleaseRecord(store, deliveryId, text, result.workings);
  return digest(text);
}

/** The entry of the audit trail that has this record's hash. A record that was edited has none. */
export function entryVouchingFor(store: Store, resultId: number, text: string): number | undefined {
  return store.get<{ id: number }>(
    'SELECT id FROM audit WHERE subject = ? AND instr(after, ?)',
    `result:${resultId}`,
    digest(text),
  )?.id;
}
