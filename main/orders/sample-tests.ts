import type { OrderedSample, TestState } from '../../shared/contract/orders.ts';
import { CATEGORY_NAMES } from '../../shared/lims/categories.ts';
import { ORDER_STATUS } from '../../shared/lims/order-status.ts';
import type { ResultState } from '../../shared/results.ts';
import type { OwnResult, SampleStanding } from '../store/sample-standing.ts';

/** Where instruments share a category, the result that most needs a person stands for it. */
const BY_URGENCY: ResultState[] = ['parked', 'held', 'queued', 'delivered', 'rejected'];

/** Where each of a sample's tests stands, from this bridge's results and the last read of the LIMS. */
export function withTests(standing: SampleStanding, statusId: number): OrderedSample {
  const { sample, ordered, progress } = standing;
  const results = standing.results.toSorted(mostUrgentFirst);
  const concerned = new Set([
    ...ordered,
    ...(progress?.draft ?? []),
    ...(progress?.published ?? []),
    ...results.map(({ category }) => category),
  ]);

  const tests = CATEGORY_NAMES.filter((category) => concerned.has(category)).map((category) => {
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

function mostUrgentFirst(one: OwnResult, other: OwnResult): number {
  const byUrgency = BY_URGENCY.indexOf(one.state) - BY_URGENCY.indexOf(other.state);
  return byUrgency || (other.deliveredAt ?? '').localeCompare(one.deliveredAt ?? '');
}

function stateOf(
  category: string,
  result: OwnResult | null,
  progress: SampleStanding['progress'],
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
