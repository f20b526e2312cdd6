// Takes Electron's place under plain Node. It draws nothing: it tells the test what the shell asked of it.
import { EventEmitter } from 'node:events';
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const DISPLAY = { workArea: { x: 0, y: 0, width: 1920, height: 1040 } };
const tell = (type, facts) => process.send({ type, ...facts });
const paths = { home: homedir(), appData: join(homedir(), '.config') };
const shown = { notifications: [], tray: [], window: null, answer: null };
const permissions = {};
let opensAtLogin = false;

/** Whether a listener kept the event from having its effect. */
function isPrevented(emitter, name, facts) {
  let prevented = false;
  emitter.emit(name, { ...facts, preventDefault: () => (prevented = true) });
  return prevented;
}

export const app = Object.assign(new EventEmitter(), {
  isPackaged: true,
  whenReady: async () => {},
  getPath: (name) => paths[name],
  setPath: (name, path) => (paths[name] = path),
  setAppUserModelId() {},
  requestSingleInstanceLock: () => !process.env.STAND_IN_IS_SECOND,
  getLoginItemSettings: () => ({ openAtLogin: opensAtLogin }),
  setLoginItemSettings: ({ openAtLogin }) => (opensAtLogin = openAtLogin),
  quit: () => isPrevented(app, 'before-quit') || app.exit(),
  exit: (code = 0) => process.exit(code),
});

export class BaseWindow extends EventEmitter {
  destroy() {}
}

export class BrowserWindow extends BaseWindow {
  webContents = Object.assign(new EventEmitter(), {
    setWindowOpenHandler: (handler) => (this.onOpen = handler),
  });

  constructor({ x, y, width, height, webPreferences }) {
    super();
    this.bounds = { x, y, width, height };
    shown.window = this;
    tell('window', { bounds: this.bounds, webPreferences });
  }

  loadURL = async (url) => tell('load', { url });
  show = () => tell('show');
  getNormalBounds = () => this.bounds;
  isMaximized = () => false;
  isMinimized = () => false;
  isDestroyed = () => shown.window !== this;
}

export class Tray extends EventEmitter {
  setImage = (image) => (this.icon = image.name);
  setToolTip() {}
  setContextMenu(menu) {
    shown.tray = menu;
    const items = menu.filter(({ label }) => label);
    tell('tray', {
      icon: this.icon,
      labels: items.map(({ label, checked }) => (checked ? `✓ ${label}` : label)),
    });
  }
}

export class Notification extends EventEmitter {
  static isSupported = () => true;

  constructor({ title }) {
    super();
    this.show = () => tell('notification', { title });
    shown.notifications.push(this);
  }
}

export const session = {
  defaultSession: {
    setPermissionRequestHandler: (handler) => (permissions.request = handler),
    setPermissionCheckHandler: (handler) => (permissions.check = handler),
  },
  fromPartition: () => ({ resolveProxy: async () => process.env.STAND_IN_PROXY }),
};

export const dialog = {
  showOpenDialog: async () => ({ filePaths: [process.env.STAND_IN_FOLDER] }),
  showErrorBox: (message, detail) => tell('dialog', { message, detail }),
  showMessageBox: (...parentAndOptions) =>
    new Promise((resolve) => {
      const { message, detail, buttons, cancelId, signal } = parentAndOptions.at(-1);
      shown.answer = (label) => resolve({ response: buttons.indexOf(label) });
      signal.addEventListener('abort', () => resolve({ response: cancelId }));
      tell('dialog', { message, detail, buttons });
    }),
};

export const nativeImage = {
  // It is read, so that an icon which was not built or packed fails here.
  createFromPath: (path) => ({ name: /(\w+)\.png$/.exec(path)[1], bytes: readFileSync(path) }),
};

export const safeStorage = {
  isAsyncEncryptionAvailable: async () => true,
  encryptStringAsync: async (text) => Buffer.from(text).reverse(),
  decryptStringAsync: async (bytes) => ({ result: Buffer.from(bytes).reverse().toString() }),
};

export const Menu = { buildFromTemplate: (template) => template, setApplicationMenu() {} };
export const powerMonitor = new EventEmitter();
export const screen = { getAllDisplays: () => [DISPLAY], getPrimaryDisplay: () => DISPLAY };
export const shell = { openPath: async (path) => void tell('folder', { path }) };

/** What a person, a page or the system does to the app. */
const ACTS = {
  chooseInTray: (label) => shown.tray.find((item) => item.label === label).click(),
  chooseInDialog: (label) => shown.answer(label),
  clickNotification: () => shown.notifications.at(-1).emit('click'),
  launchAgain: () => app.emit('second-instance', {}, []),
  resume: () => powerMonitor.emit('resume'),
  closeWindow(bounds) {
    const { window } = shown;
    window.bounds = bounds ?? window.bounds;
    window.emit('close');
    shown.window = null;
    window.emit('closed');
    if (!app.emit('window-all-closed')) app.quit();
  },
  tryToLeave(url) {
    const { webContents, onOpen } = shown.window;
    const { request, check } = permissions;
    const navigates = !isPrevented(webContents, 'will-frame-navigate', { url });
    request(webContents, 'media', (granted) => {
      tell('tried', {
        navigates,
        opens: onOpen({ url }).action,
        granted: granted || check(webContents, 'media'),
      });
    });
  },
};

process.on('message', ({ act, value }) => ACTS[act](value));
