import type { OrderFilter, OrderQuery } from '../../../shared/contract/orders.ts';
import { localDay } from '../../../shared/days.ts';
import { isOpen } from '../../../shared/lims/order-status.ts';
import { IS_OPEN } from '../../store/sample-progress.ts';
import { fewCandidates } from '../../store/search/candidates.ts';
import { allOf, anyHoldsSearch, patternOf } from '../../store/search/conditions.ts';
import type { Store } from '../../store/store.ts';
import { CANDIDATE_ORDERS, SAMPLE_HOLDS_SEARCH } from './find-samples.ts';
import { sortedFirst } from './narrowing.ts';
import { chained } from './paging.ts';

const FROM_ITS_SAMPLES = `FROM samples INDEXED BY samples_by_order LEFT JOIN sample_progress AS progress USING (lims, id)
  WHERE samples.lims = @lims AND order_id = orders.id`;
const FROM_ITS_RESULTS =
  "FROM results WHERE results.lims = @lims AND sample_id = samples.id AND verdict <> 'moved'";

/** What one of an open order's samples must meet. */
const SAMPLE_FILTERS: Record<Exclude<OrderFilter, 'open'>, string> = {
  rush: 'rush',
  due: 'due_on <= @today',
  held: `EXISTS (SELECT 1 ${FROM_ITS_RESULTS} AND +state IN ('held', 'parked'))`,
  missing: `EXISTS (
    SELECT 1 FROM json_each(package_ids) AS package
    CROSS JOIN test_packages ON test_packages.lims = @lims AND test_packages.id = package.value
    CROSS JOIN json_each(categories) AS test
    WHERE test.value NOT IN (SELECT value FROM json_each(draft) UNION SELECT value FROM json_each(published))
      AND NOT EXISTS (SELECT 1 ${FROM_ITS_RESULTS} AND category = test.value AND state <> 'rejected'))`,
};

const CLIENT_NAME = '(SELECT name FROM clients WHERE clients.lims = @lims AND clients.id = client_id)';
const HOLDS_SEARCH = `(${anyHoldsSearch('orders.id', 'orders.lims_id', CLIENT_NAME)} OR EXISTS (
  SELECT 1 FROM samples INDEXED BY samples_by_order
  WHERE samples.lims = @lims AND order_id = orders.id AND ${SAMPLE_HOLDS_SEARCH}))`;

const NEWEST_FIRST = 'orders.ordered_at DESC, orders.id DESC';
const URGENT_FIRST = `(SELECT coalesce(max(rush), 0) ${FROM_ITS_SAMPLES}) DESC,
  (SELECT min(due_on) ${FROM_ITS_SAMPLES}) NULLS LAST, ordered_at, orders.id DESC`;

const BY_STATUS = 'orders INDEXED BY orders_by_status';
const AMONG_CANDIDATES = sortedFirst(
  'orders',
  `${CANDIDATE_ORDERS} CROSS JOIN orders ON orders.lims = @lims AND orders.id = found.order_id`,
  NEWEST_FIRST,
);

/** Returns what gives the IDs of the list's first orders. */
export function firstOrders(store: Store, lims: string, query: OrderQuery): (most: number) => string[] {
  const { search, statusId, only, sort } = query;
  const candidates = fewCandidates(store, 'orders', search);
  const conditions = allOf(
    'orders.lims = @lims',
    statusId !== undefined && 'status_id = @statusId',
    only && only !== 'open' && `EXISTS (SELECT 1 ${FROM_ITS_SAMPLES} AND ${SAMPLE_FILTERS[only]})`,
    search && HOLDS_SEARCH,
  );
  const parameters = {
    lims,
    statusId,
    today: localDay(new Date()),
    search: patternOf(query),
    candidates: JSON.stringify(candidates),
  };
  const select = (orders: string, condition: string, orderBy: string) => (most: number) =>
    store.column<string>(
      `SELECT orders.id FROM ${orders} WHERE ${allOf(condition, conditions)} ORDER BY ${orderBy} LIMIT @most`,
      { ...parameters, most },
    );

  const open = select(BY_STATUS, IS_OPEN, sort === 'urgent' ? URGENT_FIRST : NEWEST_FIRST);
  if (only || (statusId !== undefined && isOpen(statusId))) return open;
  const unsearched = statusId === undefined ? 'orders INDEXED BY orders_by_date' : BY_STATUS;
  const all = candidates ? AMONG_CANDIDATES : unsearched;
  if (sort === 'newest') return select(all, '', NEWEST_FIRST);
  return chained(open, select(all, `NOT ${IS_OPEN}`, NEWEST_FIRST));
}
