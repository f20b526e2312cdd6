import { join } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { type ReadBackRule, readBackRuleSchema } from '../../shared/lims/test-results.ts';
import { headerPrefixSchema } from '../../shared/settings.ts';
import { UserError } from '../basics/errors.ts';
import { DEFAULT_LIMS_PORT, LOOPBACK } from '../basics/listen.ts';
import {
  createDataFolder,
  dataPaths,
  isDemoFolder,
  isLabFolder,
  markDemoFolder,
  shareDataFolder,
} from '../data-folder/folder.ts';
import { publicUrl as publicUrlSchema } from '../local-lims/admin/input.ts';
import { dataDirOption, portOption } from './options.ts';
import { untilStopRequested } from './signals.ts';
import { plainHttpWarning, readTlsFiles } from './tls.ts';

const NO_PUBLIC_URL =
  'The lab has no public URL, so QR codes and mailed links will carry the address that the bench used, ' +
  'such as 127.0.0.1, and a published certificate keeps it for good. ' +
  'Set one with "assay-bridge lims lab set --public-url URL".';

interface ServerOptions {
  dataDir: string;
  host: string;
  port: number;
  demo?: boolean;
  readBack: ReadBackRule;
  headerPrefix?: string;
  tlsCert?: string;
  tlsKey?: string;
  publicUrl?: string;
}

export function registerServer(program: Command): void {
  program
    .command('server')
    .description('run the embedded LIMS alone; "lims" sets it up')
    .addOption(dataDirOption())
    .option('--host <host>', 'the address to listen on; 0.0.0.0 serves other PCs too', parseHost, LOOPBACK)
    .addOption(portOption('the port to listen on').default(DEFAULT_LIMS_PORT))
    .option('--tls-cert <file>', 'serve HTTPS with this PEM certificate or chain; needs --tls-key')
    .option('--tls-key <file>', "the certificate's private key, as PEM without a passphrase")
    .option(
      '--public-url <url>',
      'the base of QR codes and links, in place of the one from "lims lab set"',
      parsePublicUrl,
    )
    .option('--demo', 'fill a new data folder with a made-up lab')
    .addOption(
      new Option('--read-back <rule>', "return values in each category's report unit, or in its fixed unit")
        .choices(readBackRuleSchema.options)
        .default('report'),
    )
    .option('--header-prefix <prefix>', 'how the authentication headers start (default: X-Lims)', parsePrefix)
    .action((options: ServerOptions, command: Command) => {
      if ((options.tlsCert === undefined) !== (options.tlsKey === undefined)) {
        command.error('error: --tls-cert and --tls-key go together. Give both, or neither.');
      }
      // The default folder is for the lab's own data, so a demo takes one inside it.
      const isDefault = command.getOptionValueSource('dataDir') === 'default';
      return serve(
        options.demo && isDefault ? { ...options, dataDir: join(options.dataDir, 'demo') } : options,
      );
    });
}

async function serve(options: ServerOptions): Promise<void> {
  const { dataDir, host, port, demo, readBack, headerPrefix, tlsCert, tlsKey, publicUrl } = options;
  const hasTls = tlsCert !== undefined && tlsKey !== undefined;
  const tls = hasTls ? readTlsFiles(tlsCert, tlsKey, warn) : undefined;
  if (demo && isLabFolder(dataDir)) {
    throw new UserError(`${dataDir} holds a lab's own data. Give the demo a new folder with --data-dir.`);
  }
  if (demo) markDemoFolder(dataDir);
  createDataFolder(dataDir);
  // A folder that was a demo stays one without the flag.
  const isDemo = isDemoFolder(dataDir);

  const [{ startLocalLims }, { openLog }, { startDailyBackups }] = await Promise.all([
    import('../local-lims/index.ts'),
    import('../data-folder/log.ts'),
    import('../upkeep/backups.ts'),
  ]);
  const stopRequested = untilStopRequested();
  const unlock = shareDataFolder(dataDir);
  const { log, close: closeLog } = openLog(dataPaths(dataDir).serverLog);
  const backups = startDailyBackups({
    dataDir,
    log,
    assetsDir: import.meta.dirname,
    // A server has no screen for alerts.
    onChange: () => console.error(backups.problem() ?? 'The daily backup works again.'),
  });
  try {
    const lims = await startLocalLims({
      dataDir,
      address: { host, port },
      tls,
      publicUrl,
      readBack,
      headerPrefix,
      log,
      demo: isDemo,
    });
    const exposure = plainHttpWarning(host, tls);
    if (exposure) warn(exposure);
    if (!lims.hasPublicUrl && !isDemo) warn(NO_PUBLIC_URL);
    console.log(`Ready: ${lims.url}`);
    await stopRequested;
    await lims.close();
  } finally {
    await backups.stop();
    closeLog();
    unlock();
  }
}

function warn(message: string): void {
  console.error(`Warning: ${message}`);
}

function parsePublicUrl(text: string): string {
  const { data } = publicUrlSchema.safeParse(text);
  if (data) return data;
  throw new InvalidArgumentError(
    'Give an address such as https://lims.example.com, with no password, ? or # in it.',
  );
}

/** Node takes an empty host, as from an unset variable, to mean every interface. */
function parseHost(text: string): string {
  if (text.trim()) return text.trim();
  throw new InvalidArgumentError('Give an address such as 127.0.0.1.');
}

function parsePrefix(text: string): string {
  const { data } = headerPrefixSchema.safeParse(text);
  if (data) return data;
  throw new InvalidArgumentError('Give letters, digits and hyphens, such as X-Lims.');
}
