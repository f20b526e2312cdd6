import { Argument, type Command, InvalidArgumentError } from 'commander';
import { DATABASE_NAMES, type DatabaseName, requireDataFolder } from '../data-folder/folder.ts';
import type { Restored, RestoreOptions } from '../upkeep/restore.ts';
import { dataDirOption } from './options.ts';

const LOST = {
  bridge:
    'Review decisions and changes of settings made since then are lost, and the analysts and their PINs are as they were then. Exports that are still in their folders will be read again.',
  lims: 'Orders, results, uploads, clients and keys that were added or changed since then are lost. A key that was revoked since then works again: revoke it again.',
};

export function registerRestore(program: Command): void {
  program
    .command('restore')
    .description('put a backup in the place of a database, which is set aside')
    .addArgument(new Argument('<database>', "the bridge's, or the embedded LIMS's").choices(DATABASE_NAMES))
    .option('--from <name>', 'one of the names from "backup --list" (default: the newest)')
    .option('--last-order <n>', 'the highest order number that the lost LIMS used', parseOrderNumber)
    .addOption(dataDirOption())
    .action(async (name: DatabaseName, options: RestoreOptions, command: Command) => {
      if (name !== 'lims' && options.lastOrder !== undefined)
        command.error('error: --last-order is only for "restore lims".');
      requireDataFolder(options.dataDir);
      const { restore } = await import('../upkeep/restore.ts');
      console.log(describe(name, restore(name, options)));
    });
}

function describe(name: DatabaseName, { backup, losses, setAsideIn, nextOrderNumber }: Restored): string {
  return [
    `Restored ${name}.sqlite as it was at ${backup.at}, from ${backup.name}.`,
    LOST[name],
    describeLosses(losses),
    nextOrderNumber && `The next order gets the number ${nextOrderNumber}, so that none is used twice.`,
    setAsideIn && `The old files are in ${setAsideIn}.`,
    'Start Assay Bridge again.',
  ]
    .filter(Boolean)
    .join('\n');
}

function describeLosses(losses: Restored['losses']): string {
  if (!losses) return 'The old database was missing or could not be read, so the loss was not counted.';
  return `Not in the backup: ${losses.map(({ what, count }) => `${what}: ${count}`).join(', ')}.`;
}

function parseOrderNumber(text: string): number {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give the number at the end of the order's ID: 142 for 2603LAB0142.");
}
