import type { Database } from '../data-folder/driver.ts';
import type { DatabaseName } from '../data-folder/folder.ts';
import { openExisting } from '../data-folder/open-existing.ts';

export interface Loss {
  what: string;
  count: number;
}

/** Tables from which no row is ever removed, by what a person calls their rows. */
const COUNTED = {
  bridge: { exports: 'exports', 'rows of prep sheets': 'prep_rows', 'audit trail entries': 'audit' },
  lims: { orders: 'orders', samples: 'samples', 'log entries': 'logs' },
};

/** What the database at `path` has beyond its backup. Null if it cannot be read, as is usual by then. */
export function countLosses(name: DatabaseName, path: string, backup: Database): Loss[] | null {
  try {
    const present = openExisting(path);
    if (!present) return null;
    try {
      return Object.entries(COUNTED[name]).map(([what, table]) => ({
        what,
        count: Math.max(0, countRows(present, table) - countRows(backup, table)),
      }));
    } finally {
      present.close();
    }
  } catch {
    return null;
  }
}

function countRows(database: Database, table: string): number {
  return Number(database.prepare(`SELECT count(*) FROM ${table}`).pluck().get());
}
