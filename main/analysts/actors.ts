import { foldAnalyst } from '../../shared/analysts.ts';
import { UserError } from '../basics/errors.ts';
import { BRIDGE } from '../store/audit.ts';

// The actors of what is done from outside the page. Whoever can do that can also edit the database.
export const SETTINGS_FILE = 'Settings file';
export const COMMAND_LINE = 'Command line';

export function isOutsideThePage(actor: string): boolean {
  return actor === SETTINGS_FILE || actor === COMMAND_LINE;
}

export function checkPersonsName(name: string): void {
  const folded = foldAnalyst(name);
  if (!folded) throw new UserError('Enter a name that can be read.');
  if ([BRIDGE, SETTINGS_FILE, COMMAND_LINE].some((actor) => foldAnalyst(actor) === folded)) {
    throw new UserError(`The audit trail uses "${name}" for what no named person did. Enter your own name.`);
  }
}
