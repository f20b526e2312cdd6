import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test, vi } from 'vitest';
import { accountDataDir, defaultDataDir, demoFolderFor } from '../../main/data-folder/folder.ts';
import { applicationMenu, editMenu } from '../../main/desktop/decisions/menus.ts';
import { readOptions } from '../../main/desktop/decisions/options.ts';
import { isOwnPage, pageUrl } from '../../main/desktop/decisions/pages.ts';
import { personalFolder } from '../../main/desktop/decisions/personal-folder.ts';
import { restartDelayMs } from '../../main/desktop/decisions/quit.ts';
import { openRemembered } from '../../main/desktop/decisions/remembered.ts';
import { autostartEntry } from '../../main/desktop/decisions/start-at-login.ts';
import { placeWindow } from '../../main/desktop/decisions/window-bounds.ts';
import { version } from '../../package.json';
import { tempDir } from '../support/temp.ts';

test("the options are read from among the app's path and Chromium's switches", () => {
  const args = [
    '--no-sandbox',
    '.',
    '--demo',
    '--lang=de',
    '--data-dir',
    'Lab data',
    '--port=0',
    '--settings',
    'a.json',
  ];
  expect(readOptions(args)).toEqual({
    dataDir: resolve('Lab data'),
    demo: true,
    port: 0,
    settingsFile: resolve('a.json'),
  });
  expect(readOptions([])).toEqual({ dataDir: defaultDataDir() });
});

test('a wrong option is an error to show, not a quiet exit or a default', () => {
  expect(() => readOptions(['--data-dir'])).toThrow(/--data-dir.*missing/);
  expect(() => readOptions(['--port', 'eighty'])).toThrow('Give a whole number');
});

test.for([
  ['http://127.0.0.1:4100/review/3', true],
  ['http://127.0.0.1:41000/', false],
  ['https://127.0.0.1:4100/', false],
  ['http://127.0.0.1:4100@example.com/', false],
  ['https://example.com/?http://127.0.0.1:4100/', false],
  ['blob:http://127.0.0.1:4100/0a1b', false],
  ['file:///D:/Exports/run.csv', false],
  ['not an address', false],
])('the window may go to %s: %s', ([target, allowed]) => {
  expect(isOwnPage(target, 'http://127.0.0.1:4100/#token=abc')).toBe(allowed);
});

test('the app restarts at once after an error, but not twice in a minute', () => {
  expect(restartDelayMs(3_600_000)).toBe(0);
  expect(restartDelayMs(5000)).toBe(55_000);
});

test('--version and --help are answered, and start nothing', () => {
  const printed = [];
  for (const option of ['--version', '--help'])
    expect(readOptions([option], (text) => printed.push(text))).toBeNull();
  expect(printed).toEqual([`${version}\n`, expect.stringMatching(/--data-dir.*--hidden/s)]);
});

test("a screen's address keeps the token", () => {
  expect(pageUrl('http://127.0.0.1:4100/#token=abc', '/files?status=refused')).toBe(
    'http://127.0.0.1:4100/files?status=refused#token=abc',
  );
});

const area = (x, y, width, height) => ({ x, y, width, height });
const [MAIN, LEFT] = [area(0, 0, 1366, 728), area(-1920, 0, 1920, 1040)];

test.for([
  ['new, on a small monitor', undefined, [MAIN], area(43, 0, 1280, 728)],
  ['as it was left', area(-1800, 50, 1500, 900), [MAIN, LEFT], area(-1800, 50, 1500, 900)],
  ['left on a monitor that has gone', area(-1800, 50, 1000, 900), [MAIN], area(183, 0, 1000, 728)],
  ['hanging over an edge', area(1000, -300, 900, 600), [MAIN, LEFT], area(466, 0, 900, 600)],
])('a window that is %s is wholly on a display', ([, saved, displays, expected]) => {
  expect(placeWindow(saved, MAIN, displays)).toEqual(expected);
});

test('what the shell remembers outlasts it, and a damaged or unwritable file stops nothing', () => {
  const path = join(tempDir(), 'shell.json');
  writeFileSync(path, '{"window": 5');
  openRemembered(path).save({ explainedTray: true });
  expect(openRemembered(path).values).toEqual({ explainedTray: true });

  const reported = [];
  openRemembered(join(path, 'below-a-file'), (error) => reported.push(error)).save({ explainedTray: true });
  expect(reported).toHaveLength(1);
});

test('on Linux, start at login is a desktop entry, quoted as its specification says', () => {
  const config = tempDir();
  const path = join(config, 'autostart/assay-bridge.desktop');
  const entry = autostartEntry(config, '/opt/Assay Bridge/100% $app');
  entry.set(true);
  expect(readFileSync(path, 'utf8')).toContain('\nExec="/opt/Assay Bridge/100%% \\\\$app" --hidden\n');
  expect(entry.isOn()).toBe(true);
  entry.set(false);
  expect([entry.isOn(), existsSync(path)]).toEqual([false, false]);
});

test("each account has its own profile for a named data folder, which starts with that folder's key", () => {
  const [named, other, account] = [tempDir(), tempDir(), tempDir()];
  const keyFiles = ['desktop/Local State', 'credentials.bin'];
  mkdirSync(join(named, 'desktop'));
  for (const name of keyFiles) writeFileSync(join(named, name), 'earlier');
  expect(personalFolder(account, account)).toBe(account);
  const personal = personalFolder(named, account);
  expect(personal).toContain(account);
  expect(personal).not.toBe(personalFolder(other, account));

  writeFileSync(join(personal, 'credentials.bin'), 'entered since');
  expect(personalFolder(named, account)).toBe(personal);
  expect(keyFiles.map((name) => readFileSync(join(personal, name), 'utf8'))).toEqual([
    'earlier',
    'entered since',
  ]);
});

test('ASSAY_BRIDGE_DATA_DIR names the default folder, and a demo takes neither it nor the usual one', () => {
  const named = tempDir();
  vi.stubEnv('ASSAY_BRIDGE_DATA_DIR', ` "${named}" `);
  expect(readOptions([]).dataDir).toBe(named);
  for (const folder of [named, accountDataDir()]) expect(demoFolderFor(folder)).toBe(join(folder, 'demo'));
});

test.for(['win32', 'darwin'])(
  'the menus on %s can copy and quit, and have no developer tools',
  (platform) => {
    const menus = applicationMenu({ ownsEngine: true, startsAtLogin: null }, {}, platform);
    const names = menus
      .flatMap((menu) => [menu, ...(menu.submenu ?? [])])
      .map(({ role, label }) => role ?? label);
    const quit = platform === 'darwin' ? 'appMenu' : 'Quit and stop watching';
    expect(names).toEqual(expect.arrayContaining(['editMenu', 'Sync now', quit]));
    expect(names.filter((name) => /viewMenu|devtools|login/i.test(name))).toEqual([]);
  },
);

test('a right click offers Paste only in a field', () => {
  const roles = (isEditable, selectionText) =>
    editMenu({ isEditable, selectionText }).map(({ role }) => role);
  expect(roles(true, '')).toContain('paste');
  expect([roles(false, '20.82'), roles(false, '')]).toEqual([['copy'], []]);
});
