import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { extractAll } from '@electron/asar';
import { getConfig } from 'app-builder-lib/out/util/config/config.js';
import { expect, test } from 'vitest';
import { dependencies } from '../../package.json';
import { button } from '../browser/steps.ts';
import { accountAt, launchShell } from '../desktop/stand-in/launch.ts';
import { ROOT } from '../scripts/checkout.ts';
import { ANALYST, uiClient } from '../support/bench.ts';
import { openBrowser } from '../support/browser.ts';
import { readPdf } from '../support/read-pdf.ts';
import { tempDir } from '../support/temp.ts';
import { takeOneFileThrough } from './first-draft.ts';
import { needNode24, succeed } from './tools.ts';

const filesIn = (folder) => readdirSync(folder, { recursive: true });

/** Packs as `npm run dist` does, around an empty file in Electron's place. Fuses need the real one. */
async function pack() {
  const dir = tempDir();
  const electronDist = join(dir, 'electron');
  mkdirSync(join(electronDist, 'resources'), { recursive: true });
  writeFileSync(join(electronDist, 'electron'), '');
  const config = await getConfig(ROOT, null, null);
  const forCheck = {
    ...config,
    electronDist,
    electronFuses: undefined,
    directories: { output: join(dir, 'release') },
  };
  writeFileSync(join(dir, 'config.json'), JSON.stringify(forCheck));
  const builder = ['node_modules/electron-builder/cli.js', '--linux', 'dir', '--publish', 'never'];
  await succeed(process.execPath, [...builder, '--config', join(dir, 'config.json')], ROOT);

  const [built] = readdirSync(join(dir, 'release')).filter((name) => name.endsWith('-unpacked'));
  const asar = join(dir, 'release', built, 'resources/app.asar');
  extractAll(asar, join(dir, 'app'));
  return { app: join(dir, 'app'), besideAsar: `${asar}.unpacked` };
}

/** Those of our dependencies that the packed code names, and all that they depend on. */
function packagesNeeded(app) {
  const scripts = readdirSync(join(app, 'dist')).filter((name) => /^desktop.*\.js$/.test(name));
  const code = scripts.map((name) => readFileSync(join(app, 'dist', name), 'utf8')).join('\n');
  const isNamed = (name) => new RegExp(`(from |import\\(|resolve\\(|\\? )["\`]${name}["/]`).test(code);
  const needed = new Set(Object.keys(dependencies).filter(isNamed));
  for (const name of needed) {
    const manifest = join(app, 'node_modules', name, 'package.json');
    const more = existsSync(manifest) ? JSON.parse(readFileSync(manifest, 'utf8')).dependencies : {};
    for (const dependency of Object.keys(more ?? {})) if (!isBuiltin(dependency)) needed.add(dependency);
  }
  return [...needed].sort();
}

function packagesPacked(app) {
  const modules = join(app, 'node_modules');
  const inScope = (scope) => readdirSync(join(modules, scope)).map((name) => `${scope}/${name}`);
  return readdirSync(modules)
    .flatMap((name) => (name.startsWith('@') ? inScope(name) : name))
    .sort();
}

function expectOnlyWhatRuns({ app, besideAsar }) {
  expect(readdirSync(app).sort()).toEqual(['dist', 'node_modules', 'package.json']);
  expect(filesIn(join(app, 'dist')).filter((name) => /^(cli|types)|\.map$/.test(name))).toEqual([]);
  expect(packagesPacked(app)).toEqual(packagesNeeded(app));

  const binaries = (folder) => filesIn(folder).filter((name) => name.endsWith('.node'));
  expect(binaries(besideAsar)).toEqual(binaries(app));
  expect(binaries(app).filter((name) => !name.includes(`${process.platform}-`))).toEqual([]);
}

test('the app.asar holds only what runs, and under Node 24 takes an export to a certificate', async (context) => {
  const node = needNode24(context);
  const page = await openBrowser(context);
  const packed = await pack();
  expectOnlyWhatRuns(packed);

  const folder = tempDir();
  const env = { ...accountAt(tempDir()), STAND_IN_FOLDER: folder };
  const shell = launchShell([], env, { dist: join(packed.app, 'dist'), node });
  const { url } = await shell.latest('load');
  await page.goto(url);
  await takeOneFileThrough(page, folder, () => button(page, 'Browse…').click());
  await page.goto('about:blank');

  // These load what the main job does not: the PDF's libraries and fonts, the backup worker, the late chunks.
  const ui = uiClient(url);
  const [{ sample }] = (await ui.results.list({ states: ['delivered'] })).items;
  const { version } = await ui.publishing.preview({ sampleId: sample.id });
  await ui.publishing.publish({ sampleId: sample.id, version, analyst: ANALYST });
  const [coa] = (await ui.orders.readSample({ sampleId: sample.id })).files;
  const [front] = await readPdf(
    await (await ui.orders.download({ ...coa, ownerId: sample.id })).arrayBuffer(),
  );
  expect(front.text).toMatch(/Lead.*213/);
  await ui.upkeep.backUp({ analyst: ANALYST });
  expect((await ui.upkeep.supportBundle()).size).toBeGreaterThan(0);

  await shell.latest('tray', { icon: 'working' });
  shell.act('chooseInTray', 'Quit and stop watching');
  expect(await shell.exited).toBe(0);
});
