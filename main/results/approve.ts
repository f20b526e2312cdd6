import { type Approval, foldAnalyst, type Proof } from '../../shared/analysts.ts';
import { UserError } from '../basics/errors.ts';
import { findAnalyst } from '../store/analysts.ts';
import { getInstrument } from '../store/instruments.ts';
import { type StoredResult, saveChoices } from '../store/results.ts';
import type { Store } from '../store/store.ts';
import { approvalsOf, approvalsThatCount } from './approval.ts';

/** Returns a line for the result's history. */
export function approve(store: Store, result: StoredResult, analyst: string, proof: Proof): string {
  const { id, instrumentId, choices, holds, version } = result;
  if (holds.length === 0) throw new UserError('This result is not waiting for approval.');
  if (holds.some(({ code }) => code !== 'needs-approval'))
    throw new UserError('Clear its holds before you approve it.');

  const { release } = getInstrument(store, instrumentId).settings;
  const earlier = approvalsThatCount(approvalsOf(result), release);
  if (earlier.some(({ name }) => foldAnalyst(name) === foldAnalyst(analyst))) {
    throw new UserError(
      `${analyst} has already approved this result. The second approval must be someone else's.`,
    );
  }
  if (release === 'two-person' && proof !== 'pin') {
    throw new UserError(
      'Under two-person review, each approver must be on the roster, and enter their PIN with the approval.',
    );
  }
  const pinSetBy = findAnalyst(store, analyst)?.pinSetBy ?? null;
  const approval: Approval = {
    name: analyst,
    at: new Date().toISOString(),
    proof,
    pinSetBy: pinSetBy && foldAnalyst(pinSetBy) !== foldAnalyst(analyst) ? pinSetBy : null,
  };
  saveChoices(store, id, { ...choices, approval: { version, by: [...earlier, approval] } });
  return proof === 'pin' ? 'Approved, with their PIN' : 'Approved';
}
