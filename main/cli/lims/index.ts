import type { Command } from 'commander';
import { registerClients } from './clients.ts';
import { registerKeys } from './keys.ts';
import { registerLab } from './lab.ts';
import { registerLicenses } from './licenses.ts';
import { registerMail } from './mail.ts';
import { registerPackages } from './packages.ts';

const EXAMPLES = `
Each command takes --data-dir and --json, and works while the app or the server runs.

Examples:
  assay-bridge lims lab set --name "Example Lab" --email lab@example.com
  assay-bridge lims client add --name "Example Farms" --licence C-0042
  assay-bridge lims package add --name "Potency and metals" --tests cannabinoids,HVY --price 149.50
  assay-bridge lims key add --label "Bench 2"`;

export function registerLims(program: Command): void {
  const lims = program
    .command('lims')
    .description("set up the embedded LIMS: the lab's details, clients, test packages, keys and mail")
    .showHelpAfterError('Run "assay-bridge lims --help" for usage.')
    .addHelpText('after', EXAMPLES);
  registerLab(lims);
  registerClients(lims);
  registerLicenses(lims);
  registerPackages(lims);
  registerKeys(lims);
  registerMail(lims);
}
