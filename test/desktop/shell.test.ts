import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startProxy } from '../lims/proxy.ts';
import { ANALYST, startLims, uiClient } from '../support/bench.ts';
import { startCli } from '../support/cli.ts';
import { tempDir } from '../support/temp.ts';
import { accountAt, launchShell } from './stand-in/launch.ts';

const NO_PROXY_VARIABLES = { HTTP_PROXY: '', http_proxy: '', NO_PROXY: '', no_proxy: '' };
const withLabel = (label) => ({ labels: expect.arrayContaining([label]) });

test('the window is confined, closes to the tray, comes back where it was, and a notice leads to its screen', async () => {
  const folder = join(tempDir(), 'exports');
  mkdirSync(folder);
  const shell = launchShell([], { ...accountAt(tempDir()), STAND_IN_FOLDER: folder });
  const { url } = await shell.latest('load');
  const ui = uiClient(url);
  await shell.latest('window', {
    webPreferences: { sandbox: true, contextIsolation: true, nodeIntegration: false },
  });
  shell.act('tryToLeave', 'https://example.com/');
  await shell.latest('tried', { navigates: false, opens: 'deny', granted: false });

  await shell.latest('tray', withLabel('✓ Start at login'));
  shell.act('chooseInTray', 'Start at login');
  await shell.latest('tray', withLabel('Start at login'));

  const settings = {
    name: 'ICP',
    folder: await ui.settings.pickFolder(),
    category: 'metals',
    basis: 'sample',
  };
  await ui.settings.saveInstrument({ analyst: ANALYST, settings });
  const bounds = { x: 40, y: 60, width: 1000, height: 700 };
  shell.act('closeWindow', bounds);
  await shell.latest('notification', { title: 'Assay Bridge is still watching' });
  shell.act('resume');
  await shell.latest('tray', { icon: 'working', ...withLabel('Watching 1 instrument') });

  rmSync(folder, { recursive: true });
  shell.act('resume');
  await shell.latest('notification', { title: 'An export folder cannot be reached' });
  await shell.latest('tray', { icon: 'attention' });
  shell.act('clickNotification');
  await shell.latest('load', { url: url.replace('/#', '/settings#') });
  await shell.latest('window', { bounds });

  shell.act('launchAgain');
  await expect.poll(() => shell.all('show')).toHaveLength(3);
  expect([shell.all('window').length, shell.all('load').length]).toEqual([2, 2]);
  shell.act('chooseInTray', 'Quit and stop watching');
  expect(await shell.exited).toBe(0);
});

test('a second launch ends without touching the data', async () => {
  const dataDir = tempDir();
  const shell = launchShell(['--data-dir', dataDir], { ...accountAt(tempDir()), STAND_IN_IS_SECOND: '1' });
  expect(await shell.exited).toBe(0);
  expect(readdirSync(dataDir)).toEqual([]);
});

test("it reaches a hosted LIMS through the system's proxy, and keeps the key encrypted with the account", async () => {
  const lims = await startLims();
  const proxy = await startProxy(Number(new URL(lims.url).port));
  const [home, dataDir] = [tempDir(), tempDir()];
  const env = { ...accountAt(home), ...NO_PROXY_VARIABLES, STAND_IN_PROXY: `PROXY ${proxy.host}` };
  const shell = launchShell(['--data-dir', dataDir], env);
  const ui = uiClient((await shell.latest('load')).url);

  const connection = { lims: { url: 'http://lims.test', allowHttp: true }, credentials: lims.key };
  expect(await ui.settings.testConnection(connection)).toMatchObject({ ok: true });
  await ui.settings.saveConnection({ analyst: ANALYST, ...connection });
  await expect.poll(async () => (await ui.overview.get()).connection.state).toBe('online');

  const keyFiles = (folder) =>
    readdirSync(folder, { recursive: true }).filter((name) => /credentials/.test(name));
  expect(keyFiles(dataDir)).toEqual([]);
  expect(readFileSync(join(home, keyFiles(home)[0]), 'utf8')).not.toContain(lims.key.apiSecret);

  lims.onAny = () => new Response('', { status: 503 });
  shell.act('resume');
  await shell.latest('tray', {
    icon: 'offline',
    ...withLabel('The LIMS is offline, and 0 results are waiting'),
  });
});

test('an engine that cannot start says why, even at login, and starts once that is put right', async () => {
  const dataDir = tempDir();
  writeFileSync(join(dataDir, 'bridge.sqlite'), 'Not a database. '.repeat(100));
  const shell = launchShell(['--hidden', '--data-dir', dataDir], accountAt(tempDir()));
  const detail = expect.stringContaining('bridge.sqlite is damaged');
  await shell.latest('dialog', { message: 'Assay Bridge could not start', detail });
  await shell.latest('tray', { icon: 'attention' });

  rmSync(join(dataDir, 'bridge.sqlite'));
  shell.act('chooseInDialog', 'Try again');
  expect(await uiClient((await shell.latest('load')).url).overview.get()).toMatchObject({ dataDir });
});

test("it opens a service's UI, and leaves the service running when it quits", async () => {
  const dataDir = tempDir();
  const service = await startCli(['run', '--service', '--port', '0', '--data-dir', dataDir]);
  const shell = launchShell([], { ...accountAt(tempDir()), ASSAY_BRIDGE_DATA_DIR: dataDir });
  const { url } = await shell.latest('load');
  expect(new URL(url).origin).toBe(service.url);

  await shell.latest('tray', withLabel('No export folder is set up'));
  shell.act('chooseInTray', 'Quit');
  expect(await shell.exited).toBe(0);
  expect(await uiClient(url).overview.get()).toMatchObject({ dataDir });
  expect(existsSync(join(dataDir, 'desktop'))).toBe(false);
});
