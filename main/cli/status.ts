import type { Command } from 'commander';
import type { Status } from '../store/status.ts';
import { dataDirOption } from './options.ts';
import { readStore } from './read-store.ts';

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
      const { statusOf } = await import('../store/status.ts');
      const status = (await readStore(dataDir, statusOf)) ?? NOTHING_YET;
      console.log(json ? JSON.stringify(status) : describe(status));
    });
}

function describe({ exports, results, alerts }: Status): string {
  return [
    `Exports: ${exports.read} read, ${exports.refused} refused`,
    `Results: ${results.held} held, ${results.queued} queued, ${results.delivered} delivered, ${results.parked} parked`,
    ...alerts.map(({ message }) => `Alert: ${message}`),
  ].join('\n');
}
