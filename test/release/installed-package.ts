import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect } from 'vitest';
import { version } from '../../package.json';
import { ROOT } from '../scripts/checkout.ts';
import { uiClient } from '../support/bench.ts';
import { startCli } from '../support/cli.ts';
import { tempDir } from '../support/temp.ts';
import { succeed } from './tools.ts';

const SCRIPT = `
  import { LimsClient, type LimsClientOptions } from 'assay-bridge';
  const lims = new LimsClient(OPTIONS satisfies LimsClientOptions);
  let drafts = 0;
  for await (const { id } of lims.samples()) {
    const total: number | null | undefined = (await lims.sample(id)).lab_data_draft?.thc_total;
    if (total) drafts += 1;
  }
  console.log(drafts, 'drafts');
  // @ts-expect-error A type of "any" would let this through.
  const misuse = () => lims.orders({ modifiedSince: 'today' });`;

/** Installs the package in an empty project, as a lab would, and uses its command and its library there. */
export async function installAndUse(source, node) {
  const project = tempDir();
  const env = { PATH: dirname(node) + delimiter + process.env.PATH };
  writeFileSync(join(project, 'package.json'), JSON.stringify({ type: 'module' }));
  // The one optional package is Node 20's SQLite, which takes minutes to compile.
  await succeed(
    'npm',
    ['install', '--omit=optional', '--prefer-offline', '--no-audit', source],
    project,
    env,
  );

  const command = join(project, 'node_modules/.bin/assay-bridge');
  expect(await succeed(command, ['--version'], project, env)).toBe(`${version}\n`);
  const dataDir = join(project, 'data');
  const engine = await startCli(['run', '--demo', '--no-open', '--port', '0', '--data-dir', dataDir], env, [
    command,
  ]);
  const page = await (await fetch(engine.url)).text();
  const script = await fetch(new URL(/src="([^"]+)"/.exec(page)[1], engine.url));
  expect([script.status, (await script.text()).includes('Try a demo lab')]).toEqual([200, true]);

  const ui = uiClient(engine.url);
  for (const { id } of (await ui.overview.get()).instruments) await ui.demo.writeExport({ instrumentId: id });
  await expect
    .poll(async () => (await ui.overview.get()).counts.results)
    .toMatchObject({ delivered: 9, held: 3 });

  const { url } = (await ui.overview.get()).connection;
  const { lab } = JSON.parse(readFileSync(join(dataDir, 'demo-keys.json'), 'utf8'));
  writeFileSync(join(project, 'drafts.ts'), SCRIPT.replace('OPTIONS', JSON.stringify({ url, ...lab })));
  const tsc = [
    join(ROOT, 'node_modules/typescript/bin/tsc'),
    '--strict',
    '--module',
    'nodenext',
    'drafts.ts',
  ];
  await succeed(node, tsc, project);
  expect(await succeed(node, ['drafts.js'], project)).toBe('3 drafts\n');
  expect(await engine.stop()).toBe(0);
}
