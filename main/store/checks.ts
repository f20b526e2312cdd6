import type { SampleKey } from './injections.ts';
import type { Store } from './store.ts';

/** A later look at a sample, in case a writer with an older read has since erased this bridge's values. */
export interface Check {
  stage: number;
  dueAt: number;
}

/** When the outbox is next to look at a sample. */
export interface SampleTurn {
  sampleId: string;
  dueAt: number;
}

export function getCheck(store: Store, { lims, sampleId }: SampleKey): Check | undefined {
  return store.get(
    'SELECT stage, due_at AS dueAt FROM checks WHERE lims = ? AND sample_id = ?',
    lims,
    sampleId,
  );
}

export function saveCheck(store: Store, { lims, sampleId }: SampleKey, { stage, dueAt }: Check): void {
  store.run('INSERT OR REPLACE INTO checks VALUES (?, ?, ?, ?)', lims, sampleId, stage, dueAt);
}

export function deleteCheck(store: Store, { lims, sampleId }: SampleKey): void {
  store.run('DELETE FROM checks WHERE lims = ? AND sample_id = ?', lims, sampleId);
}

/** The sample whose check is next in turn, due or not, other than those that are `busy`. */
export function nextCheck(store: Store, lims: string, busy: string[]): SampleTurn | undefined {
  return store.get(
    `SELECT sample_id AS sampleId, due_at AS dueAt FROM checks
     WHERE lims = ? AND sample_id NOT IN (SELECT value FROM json_each(?)) ORDER BY due_at LIMIT 1`,
    lims,
    JSON.stringify(busy),
  );
}

export function countChecks(store: Store): number {
  return store.count('SELECT count(*) AS count FROM checks');
}

/** For checks that were set while the PC's clock was far ahead. */
export function bringChecksForward(store: Store, lims: string, latest: number): void {
  store.run('UPDATE checks SET due_at = @latest WHERE lims = @lims AND due_at > @latest', { lims, latest });
}
