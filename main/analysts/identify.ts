import type { Proof } from '../../shared/analysts.ts';
import { UserError } from '../basics/errors.ts';
import { findAnalyst } from '../store/analysts.ts';
import { getPreference, PREFERENCES } from '../store/preferences.ts';
import type { Store } from '../store/store.ts';
import { checkPersonsName } from './actors.ts';
import { ChallengeError } from './challenge.ts';
import { checkPin } from './check-pin.ts';
import type { SignIns } from './sign-ins.ts';

/** Who a call says that it is from, and what it brings to show that. */
interface Claim {
  name: string;
  pin: string | undefined;
  signIn: string;
}

/** Refuses a name that may not be used as it stands. Returns it as the roster spells it. */
export function identify(
  store: Store,
  signIns: SignIns,
  { name, pin, signIn }: Claim,
): { name: string; proof: Proof } {
  checkPersonsName(name);
  const analyst = findAnalyst(store, name);
  if (analyst?.retiredAt) throw new UserError(`${analyst.name} has been retired. Switch to another analyst.`);

  if (pin !== undefined) {
    if (!analyst) throw new UserError(`${name} is not on the roster. Add them under Settings, Analysts.`);
    checkPin(store, analyst, pin);
    return { name: analyst.name, proof: 'pin' };
  }
  if (analyst?.pinHash) {
    if (signIns.use(signIn, analyst)) return { name: analyst.name, proof: 'sign-in' };
    throw new ChallengeError(`This needs ${analyst.name}'s PIN.`, { kind: 'sign-in', name: analyst.name });
  }
  if (getPreference(store, PREFERENCES.pinsRequired)) {
    throw new UserError(
      `This lab requires a PIN of everyone, and ${name} has none. A colleague can set one under Settings, Analysts.`,
    );
  }
  return { name: analyst?.name ?? name, proof: 'name' };
}
