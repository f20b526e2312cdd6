import { UserError } from '../basics/errors.ts';
import { type Analyst, saveTries } from '../store/analysts.ts';
import { BRIDGE, recordAudit } from '../store/audit.ts';
import type { Store } from '../store/store.ts';
import { matchesHash } from './pin-hash.ts';

const TRIES_BEFORE_WAIT = 3;
const FIRST_WAIT_MS = 10_000;
const LONGEST_WAIT_MS = 3_600_000;

/** Call it outside any transaction, which a wrong PIN would undo together with its count. */
export function checkPin(store: Store, analyst: Analyst, pin: string): void {
  const { id, name, pinHash, wrongTries } = analyst;
  if (!pinHash) throw new UserError(`${name} has no PIN. Set one under Settings, Analysts.`);
  refuseWhileWaiting(store, analyst);

  // Counted first, so that a disk too full to count a try does not give it for free.
  const tries = wrongTries + 1;
  saveTries(store, id, tries);
  if (matchesHash(pin, pinHash)) {
    saveTries(store, id, 0);
    return;
  }
  const summary = `A wrong PIN was entered for ${name} (${tries} in a row)`;
  store.transaction(() => recordAudit(store, { actor: BRIDGE, subject: 'analysts', summary }));
  const wait = waitAfter(tries);
  throw new UserError(`That is not ${name}'s PIN.${wait > 0 ? ` Try again in ${describeWait(wait)}.` : ''}`);
}

function refuseWhileWaiting(store: Store, { id, name, wrongTries, lastTryAt }: Analyst): void {
  const waited = Date.now() - lastTryAt;
  // A clock that was set back starts the wait again, instead of adding the difference to it.
  if (waited < 0) saveTries(store, id, wrongTries);
  const left = waitAfter(wrongTries) - Math.max(0, waited);
  if (left <= 0) return;
  throw new UserError(
    `${wrongTries} wrong PINs were entered for ${name}. Try again in ${describeWait(left)}, or have the PIN reset.`,
  );
}

function waitAfter(wrongTries: number): number {
  if (wrongTries < TRIES_BEFORE_WAIT) return 0;
  return Math.min(FIRST_WAIT_MS * 2 ** (wrongTries - TRIES_BEFORE_WAIT), LONGEST_WAIT_MS);
}

function describeWait(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  return seconds < 120 ? `${seconds} s` : `${Math.ceil(seconds / 60)} min`;
}
