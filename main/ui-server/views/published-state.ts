import type { PublishedState } from '../../../shared/contract/results.ts';
import { deliveriesOfResult, isRetraction } from '../../store/deliveries.ts';
import type { ResultOutline } from '../../store/results.ts';
import { getProgress } from '../../store/sample-progress.ts';
import type { Store } from '../../store/store.ts';

export function publishedStateOf(
  store: Store,
  { id, state, category, sample }: ResultOutline,
): PublishedState {
  const progress = sample && getProgress(store, sample);
  if (!progress?.published.includes(category)) return 'none';
  const last = deliveriesOfResult(store, id).findLast(({ deliveredAt }) => deliveredAt !== null);
  if (!last?.deliveredAt) return 'none';

  // A read from before the delivery says nothing of how the draft stands to what is published.
  if (progress.readAt < last.deliveredAt) return 'other';
  if (isRetraction(last)) return progress.outdated.includes(category) ? 'other' : 'none';
  return state === 'delivered' && !progress.draft.includes(category) ? 'same' : 'other';
}
