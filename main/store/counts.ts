import type { ExportStatus } from '../../shared/contract/exports.ts';
import type { Counts } from '../../shared/contract/overview.ts';
import type { ResultState } from '../../shared/results.ts';
import type { Store } from './store.ts';

const STATE_COLUMNS = { results: 'state', exports: 'status' };

export function countWork(store: Store): Counts {
  const exports = (status: ExportStatus) => countExports(store, { status });
  const results = (state: ResultState) => countResults(store, { state });

  // One transaction, so that a result that moves on while another process counts is counted once.
  return store.transaction(() => ({
    exports: { read: exports('read'), refused: exports('refused') },
    results: {
      held: results('held'),
      queued: results('queued'),
      delivered: results('delivered'),
      parked: results('parked'),
    },
  }));
}

export function countResults(store: Store, filter: { state: ResultState; instrumentId?: number }): number {
  return tally(store, 'results', filter.state, filter.instrumentId);
}

export function countExports(store: Store, filter: { status?: ExportStatus; instrumentId?: number }): number {
  return tally(store, 'exports', filter.status, filter.instrumentId);
}

function tally(
  store: Store,
  list: keyof typeof STATE_COLUMNS,
  state?: string,
  instrumentId?: number,
): number {
  // A command may be reading a database that no engine has upgraded yet.
  const source = store.get("SELECT 1 FROM sqlite_schema WHERE name = 'tallies'")
    ? `SELECT state, instrument_id, count FROM tallies WHERE list = '${list}'`
    : `SELECT ${STATE_COLUMNS[list]} AS state, instrument_id, 1 AS count FROM ${list}`;
  return store.count(
    `SELECT sum(count) AS count FROM (${source})
     WHERE (@state IS NULL OR state = @state) AND (@instrumentId IS NULL OR instrument_id = @instrumentId)`,
    { state, instrumentId },
  );
}
