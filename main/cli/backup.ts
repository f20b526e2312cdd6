import type { Command } from 'commander';
import { UserError } from '../basics/errors.ts';
import { backupsFolder, listBackups } from '../data-folder/backup-files.ts';
import { ensureRoomForBackup, explainBackupFailure } from '../data-folder/backup-room.ts';
import { inMegabytes } from '../data-folder/disk.ts';
import {
  DATABASE_NAMES,
  databasePath,
  databasesIn,
  requireDataFolder,
  wrongFolder,
} from '../data-folder/folder.ts';
import { sizeOf } from '../data-folder/health.ts';
import { makeBackup } from '../data-folder/make-backup.ts';
import { columns } from './columns.ts';
import { dataDirOption } from './options.ts';

export function registerBackup(program: Command): void {
  program
    .command('backup')
    .description('back up the databases now, also while the engine runs')
    .addOption(dataDirOption())
    .option('--list', 'list the backups instead, newest first')
    .action(async ({ dataDir, list }: { dataDir: string; list?: boolean }) => {
      requireDataFolder(dataDir);
      if (list) console.log(describeBackups(dataDir));
      else await backUp(dataDir);
    });
}

/** A database that fails does not keep the other from its backup. */
async function backUp(dataDir: string): Promise<void> {
  const problems: string[] = [];
  let made = 0;
  for (const name of databasesIn(dataDir)) {
    const path = databasePath(dataDir, name);
    try {
      ensureRoomForBackup(path);
      const backup = await makeBackup(path, 'manual');
      if (!backup) continue;
      made += 1;
      console.log(`Made ${backup.path}`);
    } catch (error) {
      problems.push(explainBackupFailure(path, error));
    }
  }
  if (problems.length > 0) throw new UserError(problems.join('\n'));
  if (made === 0) throw wrongFolder(`There is no database in ${dataDir}.`);
}

function describeBackups(dataDir: string): string {
  const backups = DATABASE_NAMES.flatMap((name) => listBackups(databasePath(dataDir, name)));
  const rows = backups.map(({ name, path }) => [name, inMegabytes(sizeOf(path))]);
  return columns(rows) || `There is no backup in ${backupsFolder(dataDir)}.`;
}
