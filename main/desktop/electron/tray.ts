import { app, Menu, Tray } from 'electron';
import type { EngineState } from '../decisions/keeper.ts';
import { type Actions, applicationMenu, trayMenu } from '../decisions/menus.ts';
import { tooltipOf, trayStatus } from '../decisions/tray-status.ts';
import { icon } from './icons.ts';

/** Puts the icon in the tray, and returns what brings it and the menus up to date. */
export function showTray(
  name: string,
  actions: Actions,
): (state: EngineState, startsAtLogin: boolean | null) => void {
  const tray = new Tray(icon('offline'));
  // On macOS a click opens the menu.
  if (process.platform !== 'darwin') tray.on('click', () => actions.open());
  // The listener also holds the tray, which would vanish if it were collected.
  app.on('quit', () => tray.destroy());

  // Setting a menu anew closes it under a person's hand.
  const shown = new Map<string, string>();
  function ifChanged(part: string, facts: unknown, show: () => void): void {
    const text = JSON.stringify(facts);
    if (shown.get(part) !== text) show();
    shown.set(part, text);
  }

  return (state, startsAtLogin) => {
    const status = trayStatus(state);
    const ownsEngine = state.kind === 'running' && state.isOwn;
    const facts = { statusLines: status.lines, ownsEngine, startsAtLogin };
    ifChanged('tray', [status.icon, facts], () => {
      tray.setImage(icon(status.icon));
      tray.setToolTip(tooltipOf(name, status));
      tray.setContextMenu(Menu.buildFromTemplate(trayMenu(facts, actions)));
    });
    ifChanged('application', [ownsEngine, startsAtLogin], () => {
      Menu.setApplicationMenu(Menu.buildFromTemplate(applicationMenu(facts, actions, process.platform)));
    });
  };
}
