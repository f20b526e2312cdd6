import type { ReadBackRule } from '../../../shared/lims/test-results.ts';
import type { Database } from '../../data-folder/sqlite.ts';

/** What it takes to turn rows into the API's records. */
export interface View {
  database: Database;
  readBack: ReadBackRule;
  /** The base of the links that this server gives out. */
  origin: string;
  now: Date;
}

export function dollarsOf(cents: number): number {
  return cents / 100;
}
