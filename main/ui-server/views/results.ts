import type { ResultDetail, ResultSummary } from '../../../shared/contract/results.ts';
import type { ResultState } from '../../../shared/results.ts';
import { approvalsOf, approvalsThatCount } from '../../results/approval.ts';
import { isFlagged } from '../../results/release.ts';
import { historyOf } from '../../store/audit.ts';
import { currentLims, describeLims } from '../../store/connection.ts';
import { countResults } from '../../store/counts.ts';
import { deliveriesOfResult, isRetraction } from '../../store/deliveries.ts';
import { injectionsById } from '../../store/injections.ts';
import { getInstrument } from '../../store/instruments.ts';
import { getSample } from '../../store/mirror.ts';
import { getOutline, getResult, type ResultOutline } from '../../store/results.ts';
import { newestCandidates, newestOf } from '../../store/search/candidates.ts';
import { allOf, anyHoldsSearch, CANDIDATES, patternOf } from '../../store/search/conditions.ts';
import type { Store } from '../../store/store.ts';
import { newestPassing } from './narrowing.ts';
import { type ListQuery, pageOfLongList } from './paging.ts';
import { publishedStateOf } from './published-state.ts';

const WITH_NAMES = `CROSS JOIN instruments ON instruments.id = instrument_id
  LEFT JOIN samples ON samples.lims = results.lims AND samples.id = sample_id`;
const HOLDS_SEARCH = anyHoldsSearch(
  'name_in_file',
  'sample_id',
  'samples.name',
  'samples.lims_id',
  'category',
  "settings ->> 'name'",
);

export function listResults(store: Store, query: ListQuery & { states: ResultState[] }) {
  const states = [...new Set(query.states)];
  const total = states.reduce((sum, state) => sum + countResults(store, { state }), 0);
  // State by state, since the index has only those of one state in order.
  const firstIds = (most: number) =>
    newestOf(
      states.flatMap((state) => newestInState(store, state, query.search, most)),
      most,
    );
  const { keys, size } = pageOfLongList(query, firstIds, query.search ? undefined : total);
  const results = keys.flatMap((id) => getOutline(store, id) ?? []);
  return { ...size, items: results.map((result) => summaryOf(store, result)) };
}

function newestInState(store: Store, state: ResultState, search: string, most: number): number[] {
  return newestPassing(
    { most, among: countResults(store, { state }) },
    (tried) => newestCandidates(store, 'results', search, { most: tried }),
    (candidates) =>
      store.column(
        `SELECT results.id FROM results INDEXED BY results_by_state ${search && WITH_NAMES}
         WHERE ${allOf('state = @state', candidates && `results.id IN ${CANDIDATES}`, search && HOLDS_SEARCH)}
         ORDER BY results.id DESC LIMIT @most`,
        { state, candidates, most, search: patternOf({ search }) },
      ),
  );
}

export function resultDetail(store: Store, id: number): ResultDetail | null {
  const result = getResult(store, id);
  if (!result) return null;
  const { version, workings, choices } = result;
  const delivery = deliveriesOfResult(store, id).at(-1);
  const { release } = getInstrument(store, result.instrumentId).settings;
  const given = approvalsOf(result);
  const approvals = result.state === 'held' ? approvalsThatCount(given, release) : given;
  return {
    ...summaryOf(store, result),
    version,
    ...workings,
    weights: choices.weights,
    overrides: choices.overrides.filter(({ key }) => workings.waived.includes(key)),
    weightUses: workings.weights,
    injections: injectionsById(store, workings.injectionIds).map((injection) => ({
      ...injection.data,
      id: injection.id,
      path: injection.path,
      receivedAt: injection.receivedAt,
      used: workings.usedIds.includes(injection.id),
      qc: workings.qcIds.includes(injection.id),
    })),
    approvedBy: approvals.map(({ name }) => name),
    twoPerson: release === 'two-person',
    delivery: delivery ? { ...delivery, retraction: isRetraction(delivery) } : null,
    history: historyOf(store, `result:${id}`),
  };
}

function summaryOf(store: Store, result: ResultOutline): ResultSummary {
  const { id, state, instrumentId, category, nameInFile, sample, holds, updatedAt } = result;
  return {
    id,
    state,
    category,
    nameInFile,
    holds,
    flagged: isFlagged(store, result),
    publication: publishedStateOf(store, result),
    updatedAt,
    instrument: { id: instrumentId, name: getInstrument(store, instrumentId).settings.name },
    sample: sample && { id: sample.sampleId, name: getSample(store, sample)?.name ?? '' },
    reason: reasonOf(store, result),
  };
}

export function reasonOf(store: Store, { id, state, reason, sample }: ResultOutline): string | null {
  const delivery =
    state === 'queued' || state === 'parked' ? deliveriesOfResult(store, id).at(-1) : undefined;
  if (!delivery) return reason;
  if (sample && sample.lims !== currentLims(store)) {
    return `It is for ${describeLims(sample.lims)}, and waits until that is the connection again.`;
  }
  const purpose = isRetraction(delivery) ? 'Its values are to be taken out of the LIMS.' : null;
  return [purpose, delivery.reason].filter(Boolean).join(' ') || null;
}
