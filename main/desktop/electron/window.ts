import { app, BrowserWindow, dialog, Menu, type OpenDialogOptions, screen, session } from 'electron';
import { editMenu } from '../decisions/menus.ts';
import { isOwnPage, pageUrl } from '../decisions/pages.ts';
import type { Remembered } from '../decisions/remembered.ts';
import { placeWindow } from '../decisions/window-bounds.ts';
import { icon } from './icons.ts';

const SAVE_AFTER_MS = 500;

/** The app's one window. Closing destroys it, which signs the analyst out and frees its memory. */
export class MainWindow {
  readonly #remembered: Remembered;
  #window: BrowserWindow | null = null;
  #engineUrl = '';

  constructor(remembered: Remembered) {
    this.#remembered = remembered;
    // Electron grants a permission unless both handlers refuse it.
    session.defaultSession.setPermissionRequestHandler((_page, _permission, answer) => answer(false));
    session.defaultSession.setPermissionCheckHandler(() => false);
  }

  /** Brings it forward, or makes it. Without a `path`, an open one stays on its screen. */
  async show(engineUrl: string, path?: string): Promise<void> {
    const staysPut = this.#window && path === undefined && engineUrl === this.#engineUrl;
    this.#engineUrl = engineUrl;
    this.#window ??= this.#create();
    if (this.#window.isMinimized()) this.#window.restore();
    this.#window.show();
    if (!staysPut) await this.#window.loadURL(pageUrl(engineUrl, path ?? '/'));
  }

  /** An engine that has been started again may have another port. */
  async follow(engineUrl: string): Promise<void> {
    if (!this.#window || engineUrl === this.#engineUrl) return;
    this.#engineUrl = engineUrl;
    await this.#window.loadURL(engineUrl);
  }

  async pickFolder(): Promise<string | null> {
    const options: OpenDialogOptions = {
      title: "Choose the instrument's export folder",
      // Electron would start in Downloads.
      defaultPath: this.#remembered.values.pickedFolder ?? app.getPath('home'),
      properties: ['openDirectory'],
    };
    const picking = this.#window
      ? dialog.showOpenDialog(this.#window, options)
      : dialog.showOpenDialog(options);
    const [pickedFolder] = (await picking).filePaths;
    if (pickedFolder) this.#remembered.save({ pickedFolder });
    return pickedFolder ?? null;
  }

  #create(): BrowserWindow {
    const saved = this.#remembered.values.window;
    const displays = screen.getAllDisplays().map(({ workArea }) => workArea);
    const window = new BrowserWindow({
      ...placeWindow(saved?.bounds, screen.getPrimaryDisplay().workArea, displays),
      minWidth: 800,
      minHeight: 560,
      icon: icon('app'),
      webPreferences: { sandbox: true, contextIsolation: true, nodeIntegration: false, spellcheck: false },
    });
    if (saved?.maximized) window.maximize();
    this.#confine(window);
    this.#rememberPlace(window);
    window.webContents.on('context-menu', (_event, clicked) => {
      const items = editMenu(clicked);
      if (items.length > 0) Menu.buildFromTemplate(items).popup({ window });
    });
    return window.on('closed', () => {
      this.#window = null;
    });
  }

  #confine({ webContents }: BrowserWindow): void {
    const keepToOwnPage = (event: { url: string; preventDefault(): void }) => {
      if (!isOwnPage(event.url, this.#engineUrl)) event.preventDefault();
    };
    webContents.on('will-frame-navigate', keepToOwnPage).on('will-redirect', keepToOwnPage);
    webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  }

  /** As it changes, because Windows shuts down without closing it. */
  #rememberPlace(window: BrowserWindow): void {
    let timer: NodeJS.Timeout | undefined;
    const save = () => {
      clearTimeout(timer);
      this.#remembered.save({
        window: { bounds: window.getNormalBounds(), maximized: window.isMaximized() },
      });
    };
    const saveSoon = () => {
      clearTimeout(timer);
      timer = setTimeout(() => window.isDestroyed() || save(), SAVE_AFTER_MS);
    };
    window.on('resize', saveSoon).on('move', saveSoon).on('close', save);
  }
}
