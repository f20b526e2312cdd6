import { giveConsent } from '../../analysts/consent.ts';
import {
  activeAnalyst,
  addAnalyst,
  changeOwnPin,
  readRoster,
  requirePins,
  retireAnalyst,
  setPin,
} from '../../analysts/roster.ts';
import { UserError } from '../../basics/errors.ts';
import type { Analyst } from '../../store/analysts.ts';
import { announcing, type CallContext, procedures } from './procedures.ts';

/** The analyst whose PIN came with this very call. */
function withPin({ lab, proof }: CallContext, name: string): Analyst {
  if (proof !== 'pin') throw new UserError(`This needs ${name}'s PIN.`);
  return activeAnalyst(lab.store, name);
}

export const analystHandlers = {
  list: procedures.analysts.list.handler(({ context }) => readRoster(context.lab.store)),

  signIn: procedures.analysts.signIn.handler(({ context, input }) => ({
    token: context.lab.signIns.start(withPin(context, input.analyst)),
  })),

  signOut: procedures.analysts.signOut.handler(({ context }) => context.lab.signIns.end(context.signIn)),

  agree: procedures.analysts.agree.handler(({ context, input }) =>
    giveConsent(context.lab.store, withPin(context, input.analyst), input.change),
  ),

  changeOwnPin: procedures.analysts.changeOwnPin
    .use(announcing)
    .handler(({ context, input }) =>
      changeOwnPin(context.lab.store, withPin(context, input.analyst), input.newPin),
    ),

  add: procedures.analysts.add
    .use(announcing)
    .handler(({ context, input }) => addAnalyst(context.lab.store, input.analyst, input.name, input.newPin)),

  setPin: procedures.analysts.setPin
    .use(announcing)
    .handler(({ context, input }) => setPin(context.lab.store, input.analyst, input.name, input.newPin)),

  retire: procedures.analysts.retire
    .use(announcing)
    .handler(({ context, input }) => retireAnalyst(context.lab.store, input.analyst, input.name)),

  requirePins: procedures.analysts.requirePins
    .use(announcing)
    .handler(({ context, input }) => requirePins(context.lab.store, input.analyst, input.required)),
};
