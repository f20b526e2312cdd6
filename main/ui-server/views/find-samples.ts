import type { SampleSummary } from '../../../shared/contract/orders.ts';
import { currentLims } from '../../store/connection.ts';
import { SAMPLE_COLUMNS, samplesNamed } from '../../store/mirror.ts';
import { fewCandidates } from '../../store/search/candidates.ts';
import { anyHoldsSearch, CANDIDATES, patternOf } from '../../store/search/conditions.ts';
import type { Store } from '../../store/store.ts';

const SAMPLES_FOUND = 20;
const NEWEST_FIRST = 'samples.id DESC';

export const SAMPLE_HOLDS_SEARCH = anyHoldsSearch(
  'samples.id',
  'samples.name',
  'samples.lims_id',
  'samples.regulator_id',
);
export const CANDIDATE_ORDERS = `(SELECT order_id FROM order_keys WHERE id IN ${CANDIDATES} AND +lims = @lims) AS found`;

/** A common word is found among these, with no need to sort the samples of every order that has it. */
const NEWEST = `(SELECT * FROM samples WHERE lims = @lims ORDER BY ${NEWEST_FIRST} LIMIT 1000) AS samples`;
const AMONG_CANDIDATES = `${CANDIDATE_ORDERS} CROSS JOIN samples INDEXED BY samples_by_order
  ON samples.lims = @lims AND samples.order_id = found.order_id`;

export function findSamples(store: Store, search: string): SampleSummary[] {
  const select = (samples: string, candidates?: number[]) =>
    store.all<SampleSummary>(
      `SELECT ${SAMPLE_COLUMNS} FROM ${samples} WHERE lims = @lims AND ${SAMPLE_HOLDS_SEARCH}
       ORDER BY ${NEWEST_FIRST} LIMIT ${SAMPLES_FOUND}`,
      { lims: currentLims(store), search: patternOf({ search }), candidates: JSON.stringify(candidates) },
    );
  const recent = select(NEWEST);
  if (recent.length === SAMPLES_FOUND) return recent;
  const candidates = fewCandidates(store, 'orders', search);
  return candidates ? select(AMONG_CANDIDATES, candidates) : select('samples');
}

export function lookUp(store: Store, code: string) {
  const lims = currentLims(store);
  const sampleIds = samplesNamed(store, lims, code).map(({ id }) => id);
  if (sampleIds.length > 0) return { sampleIds, orderIds: [] };
  const orderIds = store.column<string>(
    `SELECT id FROM orders INDEXED BY orders_by_folded_id WHERE lims = @lims AND id = @code COLLATE NOCASE
     UNION SELECT id FROM orders INDEXED BY orders_by_folded_lims_id WHERE lims = @lims AND lims_id = @code COLLATE NOCASE`,
    { lims, code },
  );
  return { sampleIds, orderIds };
}
