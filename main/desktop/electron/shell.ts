import { dirname, join } from 'node:path';
import { app, powerMonitor, shell as system } from 'electron';
import { dataPaths, demoFolderFor } from '../../data-folder/folder.ts';
import type { Log } from '../../data-folder/log.ts';
import { createEngine } from '../../engine.ts';
import type { Choice } from '../decisions/absence-dialog.ts';
import { type Absent, type EngineState, type Keeper, keepEngine, type Running } from '../decisions/keeper.ts';
import type { Actions } from '../decisions/menus.ts';
import { createNotices, type Notice } from '../decisions/notices.ts';
import { type DesktopOptions, HIDDEN } from '../decisions/options.ts';
import { openRemembered, type Remembered } from '../decisions/remembered.ts';
import type { StartAtLogin } from '../decisions/start-at-login.ts';
import { askAboutAbsence } from './absence-box.ts';
import { desktopHost } from './host.ts';
import { startAtLoginFor, startsHidden } from './login.ts';
import { notify } from './notify.ts';
import { showTray } from './tray.ts';
import { MainWindow } from './window.ts';

const STILL_WATCHING: Notice = {
  title: 'Assay Bridge is still watching',
  body: 'It goes on in the tray. To stop it, choose Quit in the menu of its icon.',
  path: '/',
};

/** A request to open the window, which waits for the next look at the engine. */
interface Wanted {
  path?: string;
}

interface ShellOptions {
  options: DesktopOptions;
  personalDir: string;
  log: Log;
}

/** Joins the window, the tray and the notifications to the engine's state. Make it once Electron is ready. */
export class Shell {
  readonly #log: Log;
  readonly #dataDir: string;
  readonly #personalDir: string;
  readonly #remembered: Remembered;
  readonly #window: MainWindow;
  readonly #startAtLogin: StartAtLogin | null;
  readonly #updateTray: ReturnType<typeof showTray>;
  readonly #keeper: Keeper;
  readonly #noticesDue = createNotices();
  #state: EngineState = { kind: 'starting' };
  #wanted: Wanted | null;
  #explaining: AbortController | null = null;

  constructor({ options, personalDir, log }: ShellOptions) {
    this.#log = log;
    this.#dataDir = options.demo ? demoFolderFor(options.dataDir) : options.dataDir;
    this.#personalDir = personalDir;
    this.#remembered = openRemembered(join(app.getPath('userData'), 'shell.json'), (error) =>
      log.error(error),
    );
    this.#window = new MainWindow(this.#remembered);
    this.#wanted = startsHidden(options) ? null : {};
    this.#startAtLogin = startAtLoginFor(options);
    this.#updateTray = showTray(options.demo ? 'Assay Bridge demo' : 'Assay Bridge', this.#actions());
    this.#showState();
    // An AppImage's name changes with each version, so its entry is written anew.
    const isRenewed = process.platform === 'linux' && this.#startAtLogin?.isOn();
    if (isRenewed || !this.#remembered.values.setStartAtLogin) this.#setStartAtLogin(true);

    const host = desktopHost(personalDir, this.#window);
    this.#keeper = keepEngine({
      dataDir: this.#dataDir,
      start: () => createEngine(host, { ...options, startedBy: 'desktop' }),
      onState: (state) => this.#attempt(() => this.#onState(state)),
    });

    powerMonitor.on('resume', () => this.#syncNow());
    app.on('activate', () => this.#open());
    app.on('second-instance', (_event, args) => args.includes(HIDDEN) || this.#open());
    // Without a listener, closing the window would quit.
    app.on('window-all-closed', () => this.#explainTrayOnce());
  }

  stop(): Promise<void> {
    return this.#keeper.stop();
  }

  #actions(): Actions {
    return {
      open: (path) => this.#open(path),
      syncNow: () => this.#syncNow(),
      showLogs: () => this.#showLogs(),
      setStartAtLogin: (on) => this.#setStartAtLogin(on),
      quit: () => app.quit(),
    };
  }

  async #onState(state: Running | Absent): Promise<void> {
    const isNewAbsence = state.kind !== 'running' && state.kind !== this.#state.kind;
    const wanted = this.#wanted;
    this.#state = state;
    this.#wanted = null;
    this.#showState();
    for (const notice of this.#noticesDue(state, Date.now())) this.#notify(notice);

    if (state.kind === 'running') return this.#showEngine(state.url, wanted);
    if (isNewAbsence) this.#log.error(state.reason);
    if (state.url) return this.#showEngine(state.url, wanted);
    // A failure is shown unasked, since at login nobody else would tell of it.
    if (wanted || (isNewAbsence && state.kind === 'failed')) return this.#explain(state);
  }

  #showEngine(url: string, wanted: Wanted | null): Promise<void> {
    const takesDialogsPlace = this.#explaining !== null;
    this.#explaining?.abort();
    return wanted || takesDialogsPlace ? this.#window.show(url, wanted?.path) : this.#window.follow(url);
  }

  /** After a fresh look, so that the token never goes to a port that the engine has left. */
  #open(path?: string): void {
    this.#wanted = { path };
    this.#keeper.lookNow();
  }

  async #explain(absence: Absent): Promise<void> {
    if (this.#explaining) return;
    this.#explaining = new AbortController();
    try {
      this.#carryOut(await askAboutAbsence(absence, this.#explaining.signal));
    } finally {
      this.#explaining = null;
    }
  }

  #carryOut(choice: Choice): void {
    if (choice === 'takeOver') this.#keeper.takeOver();
    if (choice === 'takeOver' || choice === 'retry') this.#open();
    if (choice === 'showLogs') this.#showLogs();
    if (choice === 'quit') app.quit();
  }

  #syncNow(): void {
    this.#attempt(() => this.#keeper.syncNow());
  }

  /** The engine's, or this account's own where the data folder cannot be opened. */
  #showLogs(): void {
    this.#attempt(async () => {
      const failure = await system.openPath(dirname(dataPaths(this.#dataDir).log));
      if (failure) await system.openPath(join(this.#personalDir, 'logs'));
    });
  }

  #setStartAtLogin(on: boolean): void {
    this.#attempt(() => {
      if (!this.#startAtLogin) return;
      this.#startAtLogin.set(on);
      this.#remembered.save({ setStartAtLogin: true });
      this.#showState();
    });
  }

  #showState(): void {
    this.#updateTray(this.#state, this.#startAtLogin?.isOn() ?? null);
  }

  #explainTrayOnce(): void {
    if (this.#state.kind !== 'running' || this.#remembered.values.explainedTray) return;
    this.#remembered.save({ explainedTray: true });
    this.#notify(STILL_WATCHING);
  }

  #notify(notice: Notice): void {
    notify(notice, { open: (path) => this.#open(path), log: this.#log });
  }

  /** Nothing that goes wrong with the window or the tray may stop the engine. */
  #attempt(work: () => void | Promise<void>): void {
    Promise.resolve()
      .then(work)
      .catch((error) => this.#log.error(error));
  }
}
