import type { TestResults } from '../../../shared/lims/test-results.ts';
import type { Database } from '../../data-folder/sqlite.ts';
import type { Stamp } from './logs.ts';
import { insert } from './rows.ts';
import { noteSampleChange, type SampleRow } from './samples.ts';

export interface Submission {
  createdAt: string;
  results: TestResults;
}

/** Replaces the sample's draft. Call it in a transaction. */
export function saveDraft(database: Database, sample: SampleRow, results: TestResults, stamp: Stamp): void {
  database
    .prepare('DELETE FROM lab_data WHERE sample_number = ? AND published_at IS NULL')
    .run(sample.number);
  insert(database, 'lab_data', {
    sample_number: sample.number,
    created_at: stamp.time,
    results: JSON.stringify(results),
  });
  const categories = Object.keys(results.categories).join(', ') || 'none';
  noteSampleChange(database, sample, `Submitted Test Results: ${categories}`, stamp);
}

/** Returns whether there was a draft. A sample without one keeps what was published before. */
export function publishResults(database: Database, sample: SampleRow, dated: string): boolean {
  const { changes } = database
    .prepare('UPDATE lab_data SET published_at = ? WHERE sample_number = ? AND published_at IS NULL')
    .run(dated, sample.number);
  return changes > 0;
}

export function findSubmission(
  database: Database,
  sampleNumber: number,
  state: 'draft' | 'published',
): Submission | null {
  const row = database
    .prepare<[number], { created_at: string; results: string }>(
      `SELECT created_at, results FROM lab_data
       WHERE sample_number = ? AND published_at IS ${state === 'draft' ? 'NULL' : 'NOT NULL'} ORDER BY id DESC`,
    )
    .get(sampleNumber);
  return row ? { createdAt: row.created_at, results: JSON.parse(row.results) } : null;
}
