import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { App } from 'electron';
import { HIDDEN } from './options.ts';

export interface StartAtLogin {
  isOn(): boolean;
  set(on: boolean): void;
}

/** For Windows and macOS. */
export function loginItem(app: Pick<App, 'getLoginItemSettings' | 'setLoginItemSettings'>): StartAtLogin {
  const args = [HIDDEN];
  return {
    isOn: () => app.getLoginItemSettings({ args }).openAtLogin,
    set: (openAtLogin) => app.setLoginItemSettings({ openAtLogin, args }),
  };
}

/** For Linux, where Electron has no login items and every desktop reads this folder. */
export function autostartEntry(configDir: string, executable: string): StartAtLogin {
  const path = join(configDir, 'autostart', 'assay-bridge.desktop');
  const entry = [
    '[Desktop Entry]',
    'Type=Application',
    'Name=Assay Bridge',
    `Exec=${quoted(executable)} ${HIDDEN}`,
  ];
  return {
    isOn: () => existsSync(path),
    set(on) {
      if (!on) return rmSync(path, { force: true });
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, `${entry.join('\n')}\n`);
    },
  };
}

/** A desktop entry is unescaped twice: as a text value, and then as a command line. */
function quoted(path: string): string {
  const argument = path.replace(/["`$\\]/g, '\\$&').replaceAll('%', '%%');
  return `"${argument.replaceAll('\\', '\\\\').replaceAll('\n', '\\n')}"`;
}
