import type { OrderedSample, SampleSummary, TestState } from '../../shared/contract/orders.ts';
import { CATEGORY_NAMES } from '../../shared/lims/categories.ts';
import { ORDER_STATUS } from '../../shared/lims/order-status.ts';
import type { ResultState } from '../../shared/results.ts';
import { orderedTestsOf } from '../store/mirror.ts';
import { getProgress, type SampleProgress } from '../store/sample-progress.ts';
import type { Store } from '../store/store.ts';

interface OwnResult {
  id: number;
  category: string;
  state: ResultState;
  deliveredAt: string | null;
}

/** Where instruments share a category, the result that most needs a person stands for it. */
const BY_URGENCY: ResultState[] = ['parked', 'held', 'queued', 'delivered', 'rejected'];

/** Where each of a sample's tests stands, from this bridge's results and the last read of the LIMS. */
export function withTests(
  store: Store,
  lims: string,
  sample: SampleSummary,
  statusId: number,
): OrderedSample {
  const key = { lims, sampleId: sample.id };
  const ordered = orderedTestsOf(store, key).categories;
  const progress = getProgress(store, key);
  const results = store
    .all<OwnResult>(
      `SELECT id, category, state, (SELECT max(delivered_at) FROM deliveries WHERE result_id = results.id) AS deliveredAt
       FROM results WHERE lims = ? AND sample_id = ? AND verdict <> 'moved' ORDER BY deliveredAt DESC`,
      lims,
      sample.id,
    )
    .sort((a, b) => BY_URGENCY.indexOf(a.state) - BY_URGENCY.indexOf(b.state));
  const known = [
    ordered,
    progress?.draft ?? [],
    progress?.published ?? [],
    results.map(({ category }) => category),
  ];
  const concerned = CATEGORY_NAMES.filter((category) => known.some((list) => list.includes(category)));

  const tests = concerned.map((category) => {
    const result = results.find((own) => own.category === category) ?? null;
    return {
      category,
      result,
      ordered: ordered.includes(category),
      rush: progress?.rushed.includes(category) ?? false,
      state: stateOf(category, result, progress, statusId),
    };
  });
  return {
    ...sample,
    dueOn: progress?.dueOn ?? null,
    rush: progress?.rush ?? false,
    readAt: progress?.readAt ?? null,
    tests: tests.filter((test) => test.ordered || !lacksResult(test)),
  };
}

export function lacksResult({ state }: { state: TestState }): boolean {
  return state === 'missing' || state === 'unread';
}

function stateOf(
  category: string,
  result: OwnResult | null,
  progress: SampleProgress | null,
  statusId: number,
): TestState {
  const own = result?.state;
  if (own === 'held' || own === 'parked' || own === 'queued') return own;
  const isNewerThanRead = (result?.deliveredAt ?? '') > (progress?.readAt ?? '');
  // A delivery that completing did not publish is parked.
  const delivered = statusId === ORDER_STATUS.completed ? 'published' : 'draft';
  if (isNewerThanRead) return own === 'delivered' ? delivered : 'unread';

  if (progress?.draft.includes(category)) return 'draft';
  if (progress?.published.includes(category)) return 'published';
  return progress ? 'missing' : 'unread';
}
