import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app, dialog } from 'electron';
import { messageOf } from '../basics/errors.ts';
import { accountDataDir, createDataFolder } from '../data-folder/folder.ts';
import { openLog } from '../data-folder/log.ts';
import { readOptions } from './decisions/options.ts';
import { personalFolder } from './decisions/personal-folder.ts';
import { createQuit, restartDelayMs } from './decisions/quit.ts';
import { ABSENCE_TITLES } from './decisions/words.ts';
import { executablePath } from './electron/login.ts';
import { Shell } from './electron/shell.ts';

/** The installer's `appId`. Windows shows notifications only from an app that it knows by this name. */
const APP_ID = 'app.assay-bridge.desktop';

async function start(): Promise<void> {
  const options = readOptions(process.argv.slice(1), (text) => process.stdout.write(text));
  if (!options) return app.quit();
  const personalDir = personalFolder(options.dataDir, accountDataDir());
  if (!claimInstance(personalDir, options.demo)) return app.quit();
  if (process.platform === 'win32') app.setAppUserModelId(app.isPackaged ? APP_ID : process.execPath);

  const { log } = openLog(join(personalDir, 'logs', 'desktop.log'));
  const report = (error: unknown) => log.error(error);
  const shell = app.whenReady().then(() => new Shell({ options, personalDir, log }));
  const quit = createQuit({ stop: async () => (await shell).stop(), exit: () => app.exit(), report });
  app.on('before-quit', (event) => {
    event.preventDefault();
    void quit();
  });
  restartAfterUncaughtError(report, quit);
  await shell;
}

/** Electron's lock goes with its profile: one for each data folder, and a demo never stands in for the lab. */
function claimInstance(personalDir: string, demo = false): boolean {
  const profile = join(personalDir, demo ? 'desktop-demo' : 'desktop');
  createDataFolder(personalDir);
  mkdirSync(profile, { recursive: true });
  app.setPath('userData', profile);
  return app.requestSingleInstanceLock();
}

/** Electron's own answer is a box, which on an unattended PC would hold up every result. */
function restartAfterUncaughtError(report: (error: unknown) => void, quit: () => Promise<void>): void {
  let restarting = false;
  const restart = () => {
    app.relaunch({ execPath: executablePath(), args: process.argv.slice(1) });
    void quit();
  };
  const onError = (error: unknown) => {
    report(error);
    if (!restarting) setTimeout(restart, restartDelayMs(process.uptime() * 1000));
    restarting = true;
  };
  process.on('uncaughtException', onError).on('unhandledRejection', onError);
}

// Not awaited: Electron becomes ready only after this module has finished loading.
start().catch((error) => {
  dialog.showErrorBox(ABSENCE_TITLES.failed, messageOf(error));
  app.exit(1);
});
