import { app } from 'electron';
import { defaultDataDir } from '../../data-folder/folder.ts';
import type { DesktopOptions } from '../decisions/options.ts';
import { autostartEntry, loginItem, type StartAtLogin } from '../decisions/start-at-login.ts';

/** An AppImage runs from a mount that goes when it exits. */
export function executablePath(): string {
  return process.env.APPIMAGE ?? process.execPath;
}

/** Null but for an installed app on the usual data folder, which is what a login would start. */
export function startAtLoginFor({ dataDir, demo }: DesktopOptions): StartAtLogin | null {
  if (!app.isPackaged || demo || dataDir !== defaultDataDir()) return null;
  return process.platform === 'linux'
    ? autostartEntry(app.getPath('appData'), executablePath())
    : loginItem(app);
}

/** macOS passes a login item no arguments. */
export function startsHidden({ hidden }: DesktopOptions): boolean {
  return hidden ?? (process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin);
}
