import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { FolderHealth } from '../../shared/contract/overview.ts';
import type { Instrument } from '../../shared/contract/settings.ts';
import { PREP_FORMAT } from '../../shared/prep-sheets.ts';
import type { DiskGuard } from '../data-folder/disk.ts';
import { type FilePlace, isFileKnown, newestExportAt, rememberFile } from '../store/exports.ts';
import { listInstruments } from '../store/instruments.ts';
import { getPreference, PREFERENCES, setPreference } from '../store/preferences.ts';
import type { Store } from '../store/store.ts';
import type { IntakeContext } from './context.ts';
import { readFile, readingSettingsOf, TOO_LARGE } from './read-file.ts';
import { createCommitter, type ReadFile } from './recording/commit-files.ts';
import { doubtAbout, refuseCutCopy } from './recording/doubt.ts';
import { isInPrepFolder } from './recording/prep-files.ts';
import { createRereader } from './reread.ts';
import { fileFilterOf } from './watching/file-filter.ts';
import type { FolderReader } from './watching/folder-reader.ts';
import { lastScanMemory } from './watching/last-scan.ts';
import {
  type SettledFile,
  type WatchOptions,
  type WatchTiming,
  watchFolder,
} from './watching/watch-folder.ts';

export interface IntakeOptions extends IntakeContext {
  disk: DiskGuard;
  reader: FolderReader;
  timing?: Partial<WatchTiming>;
  /** Gives the mirror a moment to learn of a sample that was ordered just before its file arrived. */
  beforeMatching(noticedAt: number): Promise<void>;
}

/** The settings that a watch is started with. */
type Scope = Pick<WatchOptions, 'folder' | 'filter' | 'polling'> & { instrumentId: number };

interface Watch {
  scope: Scope;
  health: FolderHealth;
  watcher: ReturnType<typeof watchFolder>;
}

/** Years of exports take minutes to read again, so all but the newest are left to the background. */
const REREAD_WAIT_MS = 2000;
const FILES_AT_ONCE = 16;
const STARTING: FolderHealth = { state: 'starting', message: null, lastScanAt: null, waiting: [] };

/** Watches every instrument's folder, and takes each finished file through the archive into the store. */
export class Intake {
  readonly #options: IntakeOptions;
  readonly #watches = new Map<string, Watch>();
  readonly #rereader: ReturnType<typeof createRereader>;
  readonly #commit: ReturnType<typeof createCommitter>;

  constructor(options: IntakeOptions) {
    this.#options = options;
    this.#rereader = createRereader(options);
    this.#commit = createCommitter(options);
  }

  /** Starts and stops watches to match the settings. */
  async follow(): Promise<void> {
    const { store } = this.#options;
    const scopes = listInstruments(store).flatMap((instrument) => scopesOf(store, instrument));
    const wanted = new Map(scopes.map((scope) => [`${scope.instrumentId} ${scope.folder}`, scope]));
    const stopping: Promise<void>[] = [];
    for (const [id, watch] of this.#watches) {
      if (isDeepStrictEqual(watch.scope, wanted.get(id))) continue;
      this.#watches.delete(id);
      stopping.push(watch.watcher.stop());
    }
    for (const [id, scope] of wanted) {
      if (!this.#watches.has(id)) this.#watches.set(id, this.#watch(scope));
    }
    await Promise.all(stopping);
  }

  /** Reads again what was read with other settings. */
  async reread(): Promise<void> {
    await Promise.race([this.#rereader.catchUp(), sleep(REREAD_WAIT_MS, undefined, { ref: false })]);
  }

  /** Of its export folder, unless only its prep folder is out of reach. */
  healthOf(instrumentId: number): FolderHealth {
    const healths = [...this.#watches.values()].flatMap(({ scope, health }) =>
      scope.instrumentId === instrumentId ? health : [],
    );
    const worst = healths.find(({ state }) => state === 'unreachable') ?? healths[0] ?? STARTING;
    return { ...worst, waiting: healths.flatMap(({ waiting }) => waiting) };
  }

  /** Archives bytes that came from no folder, and then runs `record` in a transaction. */
  keep(bytes: Uint8Array, record: (hash: string) => void): Promise<void> {
    const { store, archive } = this.#options;
    return this.#withRoomFor(bytes, async () => {
      const hash = await archive.put(bytes);
      store.transaction(() => record(hash));
    });
  }

  scanNow(): void {
    for (const { watcher } of this.#watches.values()) watcher.scanNow();
    void this.#rereader.catchUp();
  }

  /** Reads a refused export from the archive, with today's settings. Returns why it is still refused, or null. */
  readAgain(exportId: number, analyst: string): Promise<string | null> {
    return this.#rereader.readRefused(exportId, analyst);
  }

  async stop(): Promise<void> {
    const watches = [...this.#watches.values()];
    this.#watches.clear();
    await Promise.all([this.#rereader.stop(), ...watches.map(({ watcher }) => watcher.stop())]);
  }

  #watch(scope: Scope): Watch {
    const { store, reader, parser, log, timing, onChange } = this.#options;
    const { instrumentId, folder } = scope;
    const mountPoint = PREFERENCES.mountPoint(folder);
    const wasMounted = () => getPreference(store, mountPoint) !== null;
    const setMounted = (mounted: boolean) => {
      if (mounted !== wasMounted()) setPreference(store, mountPoint, mounted || null);
    };
    const withLastScan = lastScanMemory(store, folder);
    const watch: Watch = {
      scope,
      health: withLastScan(STARTING),
      watcher: watchFolder({
        ...scope,
        reader,
        mount: { wasMounted, setMounted },
        log,
        timing,
        isKnown: (path, stamp) => isFileKnown(store, { instrumentId, folder, path }, stamp),
        onNotice: parser.warmUp,
        filesAtOnce: FILES_AT_ONCE,
        onFiles: (files) => this.#takeIn(scope, files),
        onHealth(health) {
          watch.health = withLastScan(health);
          onChange();
        },
      }),
    };
    return watch;
  }

  async #withRoomFor<Value>(bytes: Uint8Array | null, work: () => Promise<Value>): Promise<Value> {
    const { disk } = this.#options;
    await disk.ensureRoom(bytes?.length ?? 0);
    try {
      return await work();
    } catch (error) {
      disk.noteFailure(error);
      throw error;
    }
  }

  /** Archives and reads the files side by side, and then stores them in their order. */
  async #takeIn({ instrumentId, folder }: Scope, files: SettledFile[]): Promise<Map<string, unknown>> {
    const errors = new Map<string, unknown>();
    const readOrNote = (file: SettledFile) =>
      this.#withRoomFor(file.bytes, () => this.#read({ instrumentId, folder, path: file.path }, file)).catch(
        (error) => void errors.set(file.path, error),
      );
    const read = await Promise.all(files.map(readOrNote));
    for (const [{ source }, error] of await this.#commit(read.flatMap((file) => file ?? []))) {
      this.#options.disk.noteFailure(error);
      errors.set(source.path, error);
    }
    return errors;
  }

  /** Null where there is nothing to store: its bytes are as before, or it must wait. */
  async #read(
    place: FilePlace,
    { bytes, stamp, noticedAt, mustWait }: SettledFile,
  ): Promise<ReadFile | null> {
    const { store, archive, parser, beforeMatching } = this.#options;
    const hash = bytes && (await archive.put(bytes));
    if (hash !== null && newestExportAt(store, place)?.hash === hash) {
      rememberFile(store, place, stamp);
      return null;
    }

    const { options, readWith } = readingSettingsOf(store, place.instrumentId);
    const refusal = bytes && (await refuseCutCopy(this.#options, place, bytes));
    const onlyPrep = isInPrepFolder(store, place);
    const outcome = refusal ?? (bytes ? await readFile(parser, bytes, options, onlyPrep) : TOO_LARGE);
    const doubt = doubtAbout(store, place, outcome);
    if (doubt && mustWait(doubt)) return null;
    if (outcome.status === 'read') await beforeMatching(noticedAt);
    return { source: { ...place, hash, readWith, format: onlyPrep ? PREP_FORMAT : null }, stamp, outcome };
  }
}

/** The patterns that pick an instrument's exports do not apply to its prep folder. */
function scopesOf(store: Store, { id: instrumentId, settings }: Instrument): Scope[] {
  const { folder, prepFolder, polling } = settings;
  const filter = fileFilterOf(store, instrumentId, settings);
  return [
    ...(folder ? [{ instrumentId, folder, polling, filter }] : []),
    ...(prepFolder ? [{ instrumentId, folder: prepFolder, polling }] : []),
  ];
}
