import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { zipSync } from 'fflate';
import { dataPaths } from '../../data-folder/folder.ts';
import { createRedactor } from './redact.ts';
import { attempt, gatherReport, type ReportOptions } from './report.ts';
import { findSecrets } from './secrets.ts';

/** Each log, and the one before it. */
const RECENT_LOG = /^[a-z]+(\.1)?\.log$/;

/** A zip file of what is named here and nothing else. It can be made of a folder that no engine would open. */
export function packSupportBundle(
  dataDir: string,
  env: NodeJS.ProcessEnv,
  { secrets = [], ...options }: ReportOptions & { secrets?: string[] } = {},
): Uint8Array {
  const redact = createRedactor([...findSecrets(dataDir, env), ...secrets]);
  const files: Record<string, Uint8Array> = {};
  const logsDir = dirname(dataPaths(dataDir).log);

  const logs = attempt(() =>
    readdirSync(logsDir)
      .filter((name) => RECENT_LOG.test(name))
      .map((name) =>
        attempt(() => {
          files[`logs/${name}`] = Buffer.from(redact.text(readFileSync(join(logsDir, name), 'utf8')));
          return name;
        }),
      ),
  );
  files['report.json'] = Buffer.from(redact.json({ ...gatherReport(dataDir, options), logs }));
  return zipSync(files);
}
