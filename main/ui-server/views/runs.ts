import type { RunSummary } from '../../../shared/contract/runs.ts';
import type { ResultState } from '../../../shared/results.ts';
import { fewCandidates } from '../../store/search/candidates.ts';
import { allOf, anyHoldsSearch, CANDIDATES, patternOf } from '../../store/search/conditions.ts';
import type { Store } from '../../store/store.ts';
import { sortedFirst } from './narrowing.ts';
import { chained, type ListQuery, pageOfLongList } from './paging.ts';

interface RunQuery extends ListQuery {
  instrumentId?: number;
  needingAttention: boolean;
  attentionFirst: boolean;
}

type RunRow = Pick<RunSummary, 'id' | 'label' | 'startedAt' | 'receivedAt'> & {
  instrumentId: number;
  instrumentName: string;
};

const COLUMNS = `runs.id, label, started_at AS startedAt, received_at AS receivedAt,
  instrument_id AS instrumentId, settings ->> 'name' AS instrumentName`;
const INSTRUMENT = 'CROSS JOIN instruments ON instruments.id = instrument_id';
const RESULTS = 'run_injections JOIN results USING (injection_id)';
const NEEDING_ATTENTION = `(SELECT run_id FROM ${RESULTS} WHERE state IN ('held', 'parked'))`;
/** A run whose results have all gone on to later runs has nothing to show. */
const HAS_RESULTS = `EXISTS (SELECT 1 FROM ${RESULTS} WHERE run_id = runs.id)`;
const HOLDS_SEARCH = `(${anyHoldsSearch('label', "settings ->> 'name'")} OR EXISTS (
  SELECT 1 FROM ${RESULTS} WHERE run_id = runs.id AND ${anyHoldsSearch('sample_id', 'name_in_file')}))`;
const NEWEST_FIRST = 'received_at DESC, runs.id DESC';

export function listRuns(store: Store, query: RunQuery) {
  const { keys, size } = pageOfLongList(query, firstRuns(store, query));
  return { ...size, items: keys.flatMap((id) => runSummary(store, id) ?? []) };
}

function firstRuns(store: Store, query: RunQuery): (most: number) => number[] {
  const { instrumentId, search, needingAttention, attentionFirst } = query;
  const candidates = fewCandidates(store, 'runs', search);
  const parameters = { instrumentId, search: patternOf(query), candidates: JSON.stringify(candidates) };
  const among = (ids: string) => sortedFirst('runs', `runs WHERE id IN ${ids}`, NEWEST_FIRST);
  const select = (runs: string, condition: string) => (most: number) =>
    store.column<number>(
      `SELECT runs.id FROM ${runs} ${search && INSTRUMENT}
       WHERE ${allOf(condition, instrumentId !== undefined && 'instrument_id = @instrumentId', search && HOLDS_SEARCH)}
       ORDER BY ${NEWEST_FIRST} LIMIT @most`,
      { ...parameters, most },
    );

  const all = candidates ? among(CANDIDATES) : 'runs';
  const urgent = select(among(NEEDING_ATTENTION), allOf(candidates && `runs.id IN ${CANDIDATES}`));
  if (needingAttention) return urgent;
  if (!attentionFirst) return select(all, HAS_RESULTS);
  return chained(urgent, select(all, `runs.id NOT IN ${NEEDING_ATTENTION} AND ${HAS_RESULTS}`));
}

export function runSummary(store: Store, id: number): RunSummary | undefined {
  const row = store.get<RunRow>(`SELECT ${COLUMNS} FROM runs ${INSTRUMENT} WHERE runs.id = ?`, id);
  return row && summaryOf(store, row);
}

function summaryOf(store: Store, { instrumentId, instrumentName, ...run }: RunRow): RunSummary {
  const counts = { held: 0, queued: 0, delivered: 0, parked: 0, rejected: 0, ignored: 0 };
  const byState = store.all<{ state: ResultState; count: number }>(
    `SELECT state, count(*) AS count FROM ${RESULTS} WHERE run_id = ? GROUP BY state`,
    run.id,
  );
  for (const { state, count } of byState) counts[state] = count;
  // An approval is asked for only where there is no other hold.
  const awaitingApproval = store.count(
    `SELECT count(*) AS count FROM ${RESULTS}
     WHERE run_id = ? AND +state = 'held' AND holds ->> '$[0].code' = 'needs-approval'`,
    run.id,
  );
  return { ...run, instrument: { id: instrumentId, name: instrumentName }, counts, awaitingApproval };
}
