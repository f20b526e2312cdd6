import { type Command, InvalidArgumentError } from 'commander';
import { openInBrowser } from './browser.ts';
import { dataDirOption, portOption } from './options.ts';
import { untilStopRequested } from './signals.ts';

interface RunOptions {
  dataDir: string;
  settings?: string;
  port?: number;
  demo?: boolean;
  open: boolean;
  service?: boolean;
  checkAfter?: number[];
}

export function registerRun(program: Command): void {
  program
    .command('run')
    .description('watch the export folders, sync to the LIMS and serve the UI')
    .addOption(dataDirOption())
    .option('--settings <file>', 'import this settings file first')
    .addOption(portOption("the UI's port"))
    .option('--demo', 'run a demo lab, in a data folder of its own')
    .option('--no-open', 'do not open the UI in a browser')
    .option(
      '--service',
      'open no browser, print no token, and keep the desktop app from taking the folder over',
    )
    .option(
      '--check-after <seconds>',
      'the waits before the checks that follow a delivery (default: 5,30,300,3600)',
      parseWaits,
    )
    .action(run);
}

async function run(options: RunOptions): Promise<void> {
  const { dataDir, settings, port, demo, open, service, checkAfter } = options;
  const stopRequested = untilStopRequested();
  const [{ createEngine }, { nodeHost }] = await Promise.all([
    import('../engine.ts'),
    import('./node-host.ts'),
  ]);
  const engine = await createEngine(nodeHost(import.meta.dirname), {
    dataDir,
    port,
    demo,
    startedBy: service ? 'service' : 'command',
    settingsFile: settings,
    timing: checkAfter && { sync: { checkAfterMs: checkAfter } },
  });
  if (engine.connectionFault) console.error(`Results will wait. ${engine.connectionFault}`);
  // A service's output goes to a log that others can read.
  console.log(`Ready: ${service ? new URL(engine.url).origin : engine.url}`);
  if (open && !service) await openInBrowser(engine.url);
  await stopRequested;
  await engine.stop();
}

function parseWaits(text: string): number[] {
  const waits = text.split(',').map((seconds) => Number(seconds) * 1000);
  if (waits.every((wait) => wait > 0 && Number.isFinite(wait))) return waits.map(Math.ceil);
  throw new InvalidArgumentError('Give seconds above zero, with commas between them, such as 5,30,300,3600.');
}
