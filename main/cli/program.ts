import { Command } from 'commander';
import { version } from '../../package.json';
import { registerAnalysts } from './analysts.ts';
import { registerAudit } from './audit.ts';
import { registerBackup } from './backup.ts';
import { registerLims } from './lims/index.ts';
import { registerOpen } from './open.ts';
import { registerParse } from './parse.ts';
import { registerRestore } from './restore.ts';
import { registerRun } from './run.ts';
import { registerServer } from './server.ts';
import { registerStatus } from './status.ts';
import { registerSupport } from './support.ts';

const MORE_HELP = `
Examples:
  assay-bridge run --demo                  try it on a made-up lab
  assay-bridge parse batch.csv             see what is read from an export
  assay-bridge run --settings bench.json   set a bench up from a file, and run it
  assay-bridge help restore                the options of one command

Environment:
  ASSAY_BRIDGE_DATA_DIR                    the data folder, where --data-dir names none
  ASSAY_BRIDGE_API_KEY, ASSAY_BRIDGE_API_SECRET
                                           a hosted LIMS's key and secret
  ASSAY_BRIDGE_SMTP_PASSWORD               the password that "lims mail set" stores
  HTTPS_PROXY, HTTP_PROXY, NO_PROXY        the proxy, where the settings name none
  NODE_EXTRA_CA_CERTS                      more certificate authorities to trust

Exit status: 0 for success, 1 for refused input or failed work, 2 for wrong usage.`;

/** Every command is registered at each start, so each imports its heavy modules only when it runs. */
export function createProgram(): Command {
  const program = new Command('assay-bridge')
    .description('Carries instrument exports to a LIMS as draft results.')
    .version(version, '-V, --version', 'print the version')
    .addHelpText('after', MORE_HELP)
    .exitOverride()
    .showHelpAfterError('Run "assay-bridge --help" for usage.');

  registerParse(program);
  registerRun(program);
  registerOpen(program);
  registerServer(program);
  registerLims(program);
  registerStatus(program);
  registerAnalysts(program);
  registerAudit(program);
  registerBackup(program);
  registerRestore(program);
  registerSupport(program);
  return program;
}
