import type { Command } from 'commander';
import { UserError } from '../basics/errors.ts';
import { requireDataFolder } from '../data-folder/folder.ts';
import { openInBrowser } from './browser.ts';
import { dataDirOption } from './options.ts';

export function registerOpen(program: Command): void {
  program
    .command('open')
    .description('print the address of a running engine, such as a service, and open it in a browser')
    .addOption(dataDirOption())
    .option('--no-open', 'only print the address')
    .action(async ({ dataDir, open }: { dataDir: string; open: boolean }) => {
      requireDataFolder(dataDir);
      const { findEngine } = await import('../ui-server/find-engine.ts');
      const engine = await findEngine(dataDir);
      if (!engine)
        throw new UserError(`Assay Bridge is not running on ${dataDir}. Start it, or its service.`);
      console.log(engine.url);
      if (open) await openInBrowser(engine.url);
    });
}
