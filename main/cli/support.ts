import { resolve } from 'node:path';
import type { Command } from 'commander';
import { timeForName } from '../data-folder/backup-files.ts';
import { requireDataFolder } from '../data-folder/folder.ts';
import { writeNewFile } from './new-file.ts';
import { dataDirOption } from './options.ts';

export function registerSupport(program: Command): void {
  program
    .command('support')
    .description('pack settings, counts and logs into one zip file, without secrets or results')
    .addOption(dataDirOption())
    .option('--out <file>', 'the file to make (default: one in the current folder)')
    .action(async ({ dataDir, out }: { dataDir: string; out?: string }) => {
      requireDataFolder(dataDir);
      const { packSupportBundle } = await import('../upkeep/support/bundle.ts');
      const path = resolve(out ?? `assay-bridge-support-${timeForName(new Date().toISOString())}.zip`);
      await writeNewFile(path, [packSupportBundle(dataDir, process.env)]);
      console.log(`Made ${path}\nIt names folders, files and samples. Look through it before you send it.`);
    });
}
