import type { Roster } from '../../shared/contract/analysts.ts';
import { UserError } from '../basics/errors.ts';
import {
  type Analyst,
  analystsWithPins,
  enrolAnalyst,
  findAnalyst,
  listAnalysts,
  markRetired,
  savePin,
} from '../store/analysts.ts';
import { recordAudit } from '../store/audit.ts';
import { getPreference, PREFERENCES, setPreference } from '../store/preferences.ts';
import type { Store } from '../store/store.ts';
import { checkPersonsName } from './actors.ts';
import { consentsNeeded, requireConsent } from './consent.ts';
import { hashPin } from './pin-hash.ts';

export function readRoster(store: Store): Roster {
  return {
    analysts: listAnalysts(store).map(({ name, pinSetAt, pinSetBy, retiredAt }) => ({
      name,
      pinSet: pinSetAt && pinSetBy ? { at: pinSetAt, by: pinSetBy } : null,
      retiredAt,
    })),
    pinsRequired: arePinsRequired(store),
    consentsNeeded: consentsNeeded(store),
  };
}

export function activeAnalyst(store: Store, name: string): Analyst {
  const analyst = findAnalyst(store, name);
  if (!analyst) throw new UserError(`${name} is not on the roster.`);
  if (analyst.retiredAt) throw new UserError(`${analyst.name} has been retired. Add them again first.`);
  return analyst;
}

/** Also brings back an analyst who was retired, without their old PIN. */
export function addAnalyst(store: Store, actor: string, name: string, pin: string | null): void {
  checkPersonsName(name);
  const known = findAnalyst(store, name);
  if (known && !known.retiredAt) throw new UserError(`${known.name} is already on the roster.`);
  const what = `${known?.name ?? name}, ${pin ? 'with' : 'without'} a PIN`;
  audited(store, actor, name, `${known ? 'Brought back' : 'Added'} ${what}`, () => {
    requireConsent(store, actor, `${known ? 'Bring back' : 'Add'} ${what}`);
    enrolAnalyst(store, name);
    storePin(store, actor, activeAnalyst(store, name), pin);
  });
}

/** Gives, resets or with null removes a PIN, without the old one. */
export function setPin(store: Store, actor: string, name: string, pin: string | null): void {
  const analyst = activeAnalyst(store, name);
  if (!pin && !analyst.pinHash) return;
  if (!pin) keepOnePin(store, analyst);
  const verb = analyst.pinHash ? 'Reset' : 'Set';
  const [asked, done] = pin ? [verb, verb] : ['Remove', 'Removed'];
  audited(store, actor, name, `${done} ${analyst.name}'s PIN`, () => {
    requireConsent(store, actor, `${asked} ${analyst.name}'s PIN`);
    storePin(store, actor, analyst, pin);
  });
}

/** The caller has just checked the old PIN. */
export function changeOwnPin(store: Store, analyst: Analyst, pin: string): void {
  const { name } = analyst;
  audited(store, name, name, 'Changed their own PIN', () => storePin(store, name, analyst, pin));
}

/** The entry stays, so that the name cannot be typed by someone else. */
export function retireAnalyst(store: Store, actor: string, name: string): void {
  const analyst = activeAnalyst(store, name);
  keepOnePin(store, analyst);
  audited(store, actor, name, `Retired ${analyst.name}`, () => {
    requireConsent(store, actor, `Retire ${analyst.name}`);
    markRetired(store, analyst.id);
  });
}

export function requirePins(store: Store, actor: string, required: boolean): void {
  if (required === arePinsRequired(store)) return;
  if (required && analystsWithPins(store).length === 0)
    throw new UserError('Add an analyst with a PIN first, or no one could do anything.');
  store.transaction(() => {
    requireConsent(store, actor, required ? 'Require a PIN of everyone' : 'Allow names without a PIN');
    setPreference(store, PREFERENCES.pinsRequired, required);
    recordAudit(store, {
      actor,
      subject: 'analysts',
      summary: required ? 'Required a PIN of everyone' : 'Allowed names without a PIN',
      before: { pinsRequired: !required },
      after: { pinsRequired: required },
    });
  });
}

function arePinsRequired(store: Store): boolean {
  return getPreference(store, PREFERENCES.pinsRequired) ?? false;
}

function keepOnePin(store: Store, leaving: Analyst): void {
  if (!arePinsRequired(store) || analystsWithPins(store).some(({ id }) => id !== leaving.id)) return;
  throw new UserError(
    `This lab requires a PIN of everyone, and only ${leaving.name} has one. Give another analyst a PIN first.`,
  );
}

function storePin(store: Store, setBy: string, { id }: Analyst, pin: string | null): void {
  savePin(store, id, pin === null ? null : { hash: hashPin(pin), setBy });
}

/** The trail gets the entry as the page sees it, which has no hash. */
function audited(store: Store, actor: string, name: string, summary: string, change: () => void): void {
  function entry() {
    const spelling = findAnalyst(store, name)?.name;
    return readRoster(store).analysts.find((analyst) => analyst.name === spelling);
  }
  store.transaction(() => {
    const before = entry();
    change();
    recordAudit(store, { actor, subject: 'analysts', summary, before, after: entry() });
  });
}
