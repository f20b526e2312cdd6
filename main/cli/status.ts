import { existsSync, statSync } from 'node:fs';
import type { Command } from 'commander';
import { UserError } from '../basics/errors.ts';
import { dataPaths } from '../data-folder/folder.ts';
import type { Status } from '../store/status.ts';
import { dataDirOption } from './options.ts';

const NOTHING_YET: Status = {
  exports: { read: 0, refused: 0 },
  results: { held: 0, queued: 0, delivered: 0, parked: 0 },
  checks: { pending: 0 },
  alerts: [],
};

export function registerStatus(program: Command): void {
  program
    .command('status')
    .description('count the exports and results, and list the alerts, also while the engine runs')
    .addOption(dataDirOption())
    .option('--json', 'print JSON')
    .action(async ({ dataDir, json }: { dataDir: string; json?: boolean }) => {
      const status = await readStatus(dataDir);
      console.log(json ? JSON.stringify(status) : describe(status));
    });
}

async function readStatus(dataDir: string): Promise<Status> {
  // All zeros for a mistyped folder would tell a monitoring script that all is well.
  if (!statSync(dataDir, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UserError(`There is no data folder at ${dataDir}. Give the engine's folder with --data-dir.`);
  }
  const { database } = dataPaths(dataDir);
  if (!existsSync(database)) return NOTHING_YET;

  const [{ Store }, { statusOf }] = await Promise.all([
    import('../store/store.ts'),
    import('../store/status.ts'),
  ]);
  const store = Store.openToRead(database);
  if (!store) return NOTHING_YET;
  try {
    return statusOf(store);
  } finally {
    store.close();
  }
}

function describe({ exports, results, alerts }: Status): string {
  return [
    `Exports: ${exports.read} read, ${exports.refused} refused`,
    `Results: ${results.held} held, ${results.queued} queued, ${results.delivered} delivered, ${results.parked} parked`,
    ...alerts.map(({ message }) => `Alert: ${message}`),
  ].join('\n');
}
