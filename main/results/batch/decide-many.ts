import type { Proof } from '../../../shared/analysts.ts';
import { CAUTION_LABELS } from '../../../shared/cautions.ts';
import type { BatchItem, BatchStep } from '../../../shared/contract/results.ts';
import { UserError } from '../../basics/errors.ts';
import { getResult, versionsOfResults } from '../../store/results.ts';
import type { Store } from '../../store/store.ts';
import { decide, STALE } from '../decide.ts';
import type { Review } from '../evaluate.ts';
import { isFlagged } from '../release.ts';
import { cautionsOf } from './cautions.ts';

interface BatchRequest {
  analyst: string;
  proof: Proof;
  items: BatchItem[];
}

/** Carries out each decision as it is asked for the next, in a transaction and with an audit entry of its own. */
export function* decideMany(review: Review, { analyst, proof, items }: BatchRequest): Generator<BatchStep> {
  const { store } = review;
  const pending = items.map((item) => ({ ...item }));
  for (const [index, item] of pending.entries()) {
    try {
      requireSeen(store, item);
      followingOwnChanges(store, pending.slice(index + 1), () => decide(review, { ...item, analyst, proof }));
      yield { id: item.id, skipped: null };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      yield { id: item.id, skipped: error.message };
    }
  }
}

function requireSeen(store: Store, { id, version, decision, seen }: BatchItem): void {
  if (decision.kind !== 'approve') return;
  const result = getResult(store, id);
  if (result?.version !== version) throw new UserError(STALE);
  const kinds = cautionsOf(result).map(({ kind }) => kind);
  if (isFlagged(store, result)) kinds.unshift('flagged');
  const unseen = kinds.find((kind) => !seen.includes(kind));
  if (unseen) throw new UserError(`It is marked “${CAUTION_LABELS[unseen]}”. Look at that, then approve it.`);
}

/**
 * One decision can change the results of later ones, as a duplicate's mass does its whole run. That does
 * not make them stale, unless they are approvals, which are only ever of the numbers that were shown.
 */
function followingOwnChanges(store: Store, later: BatchItem[], work: () => void): void {
  const followers = later.filter(({ decision }) => decision.kind !== 'approve');
  const ids = [...new Set(followers.map(({ id }) => id))];
  const before = versionsOfResults(store, ids);
  work();
  const after = versionsOfResults(store, ids);
  for (const item of followers) {
    if (item.version === before.get(item.id)) item.version = after.get(item.id) ?? item.version;
  }
}
