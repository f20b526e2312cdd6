import type { SampleSummary } from '../../shared/contract/orders.ts';
import type { ResultState } from '../../shared/results.ts';
import type { SampleKey } from './injections.ts';
import type { SampleProgress } from './sample-progress.ts';
import type { Store } from './store.ts';

export interface OwnResult {
  id: number;
  category: string;
  state: ResultState;
  deliveredAt: string | null;
}

/** All that this PC knows of where a sample's tests stand. */
export interface SampleStanding {
  sample: SampleSummary;
  orderId: string;
  /** The categories of its test packages. */
  ordered: string[];
  progress: Omit<SampleProgress, 'outdated'> | null;
  results: OwnResult[];
}

const ORDERED = `SELECT json_group_array(test.value) FROM json_each(package_ids) AS package
  CROSS JOIN test_packages ON test_packages.lims = @lims AND test_packages.id = package.value
  CROSS JOIN json_each(categories) AS test`;

const PROGRESS = `SELECT json_object('readAt', read_at, 'dueOn', due_on, 'rush', json(iif(rush, 'true', 'false')),
    'rushed', json(rushed), 'draft', json(draft), 'published', json(published))
  FROM sample_progress WHERE lims = @lims AND id = samples.id`;

const RESULTS = `SELECT json_group_array(json_object('id', id, 'category', category, 'state', state,
    'deliveredAt', (SELECT max(delivered_at) FROM deliveries WHERE result_id = results.id)))
  FROM results WHERE lims = @lims AND sample_id = samples.id AND verdict <> 'moved'`;

// As JSON, since a page has hundreds of samples, and the driver is slow to make objects of their rows.
// Without json(), some versions of SQLite take a subquery's JSON for text.
const STANDING = `json_object(
  'sample', json_object('id', samples.id, 'name', name, 'limsId', lims_id, 'regulatorId', regulator_id),
  'orderId', order_id, 'ordered', json((${ORDERED})), 'progress', json((${PROGRESS})),
  'results', json((${RESULTS})))`;

export function standingOfSample(store: Store, { lims, sampleId }: SampleKey): SampleStanding | undefined {
  const sql = `SELECT ${STANDING} FROM samples WHERE lims = @lims AND id = @sampleId`;
  return store.column<string>(sql, { lims, sampleId }).map(parseStanding)[0];
}

export function standingsInOrder(store: Store, lims: string, orderId: string): SampleStanding[] {
  const sql = `SELECT ${STANDING} FROM samples INDEXED BY samples_by_order
    WHERE lims = @lims AND order_id = @orderId ORDER BY id`;
  return store.column<string>(sql, { lims, orderId }).map(parseStanding);
}

function parseStanding(json: string): SampleStanding {
  return JSON.parse(json);
}
