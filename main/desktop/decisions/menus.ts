import type { ContextMenuParams, MenuItemConstructorOptions as Item } from 'electron';

const LINE: Item = { type: 'separator' };

export interface Actions {
  open(path?: string): void;
  syncNow(): void;
  showLogs(): void;
  setStartAtLogin(on: boolean): void;
  quit(): void;
}

export interface MenuFacts {
  statusLines: string[];
  /** Whether quitting this app stops the engine. */
  ownsEngine: boolean;
  /** Null where it cannot be set. */
  startsAtLogin: boolean | null;
}

export function trayMenu(facts: MenuFacts, actions: Actions): Item[] {
  return [
    ...facts.statusLines.map((label) => ({ label, enabled: false })),
    LINE,
    { label: 'Open Assay Bridge', click: () => actions.open() },
    ...commonItems(facts, actions),
    LINE,
    quitItem(facts, actions),
  ];
}

/** In place of Electron's own, which has developer tools and leads to its web site. */
export function applicationMenu(facts: MenuFacts, actions: Actions, platform: NodeJS.Platform): Item[] {
  const isMac = platform === 'darwin';
  const settings = { label: 'Settings', accelerator: 'CmdOrCtrl+,', click: () => actions.open('/settings') };
  const file: Item[] = [settings, ...commonItems(facts, actions), LINE, { role: 'close' }];
  const view: Item[] = [
    { role: 'reload' },
    LINE,
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    { role: 'resetZoom' },
    LINE,
    { role: 'togglefullscreen' },
  ];
  const help: Item[] = [
    { label: 'Backups and support', click: () => actions.open('/settings/upkeep') },
    { label: 'Show the logs', click: actions.showLogs },
  ];
  const menus: Item[] = [
    { label: '&File', submenu: isMac ? file : [...file, quitItem(facts, actions)] },
    // Without it, macOS has no copy and paste.
    { role: 'editMenu' },
    { label: '&View', submenu: view },
    { role: 'help', submenu: isMac ? help : [...help, { role: 'about' }] },
  ];
  return isMac ? [{ role: 'appMenu' }, ...menus.toSpliced(-1, 0, { role: 'windowMenu' })] : menus;
}

/** For a right click, to which Electron has no answer of its own. */
export function editMenu({
  isEditable,
  selectionText,
}: Pick<ContextMenuParams, 'isEditable' | 'selectionText'>): Item[] {
  if (isEditable) return [{ role: 'cut' }, { role: 'copy' }, { role: 'paste' }, LINE, { role: 'selectAll' }];
  return selectionText ? [{ role: 'copy' }] : [];
}

function commonItems({ startsAtLogin }: MenuFacts, actions: Actions): Item[] {
  const sync = { label: 'Sync now', click: actions.syncNow };
  if (startsAtLogin === null) return [sync];
  const click = () => actions.setStartAtLogin(!startsAtLogin);
  return [sync, { label: 'Start at login', type: 'checkbox', checked: startsAtLogin, click }];
}

function quitItem({ ownsEngine }: MenuFacts, actions: Actions): Item {
  return { label: ownsEngine ? 'Quit and stop watching' : 'Quit', click: actions.quit };
}
