import { join } from 'node:path';
import type { SettingsFile } from '../shared/settings.ts';
import { recordAlerts } from './alerts/alert-record.ts';
import { currentAlerts } from './alerts/current-alerts.ts';
import { SETTINGS_FILE } from './analysts/actors.ts';
import { SignIns } from './analysts/sign-ins.ts';
import { keepAuditHead } from './audit/keep-head.ts';
import { Changes } from './basics/changes.ts';
import { digest } from './basics/digest.ts';
import { LOOPBACK } from './basics/listen.ts';
import { createDiskGuard, type DiskGuard, explainFullDisk, type MeasureSpace } from './data-folder/disk.ts';
import { createDataFolder, dataPaths, isDemoFolder, lockDataFolder } from './data-folder/folder.ts';
import { type Log, openLog } from './data-folder/log.ts';
import { setUpDemo } from './demo/demo-lab.ts';
import type { Host, SecretStore } from './host.ts';
import { type Archive, openArchive } from './intake/archive.ts';
import { createExampleFiles, type ExampleFiles } from './intake/example-files.ts';
import { Intake } from './intake/intake.ts';
import { createParser, type Parser } from './intake/parsing/parser.ts';
import { Previews } from './intake/preview.ts';
import { createFolderReader } from './intake/watching/folder-reader.ts';
import type { WatchTiming } from './intake/watching/watch-folder.ts';
import { LimsSetUp } from './lims-set-up/lims-set-up.ts';
import { startLocalLims } from './local-lims/index.ts';
import { CompletionJobs } from './orders/completion/jobs.ts';
import { readOpenOrders } from './orders/read-open-orders.ts';
import { evaluatePrepRows } from './prep/record-sheet.ts';
import { Catalogues } from './results/catalogues.ts';
import { evaluateOrigins, type Review } from './results/evaluate.ts';
import { SettingsService } from './settings/settings-service.ts';
import { getPreference, PREFERENCES, setPreference } from './store/preferences.ts';
import { Store } from './store/store.ts';
import { recoverFromRestores } from './sync/after-restore.ts';
import { type EmbeddedLims, LimsConnection } from './sync/connection.ts';
import { SYNC_TIMING, type SyncTiming } from './sync/timing.ts';
import { type DailyBackups, startDailyBackups } from './upkeep/backups.ts';
import { keepSearchable } from './upkeep/keep-searchable.ts';

export interface LabOptions {
  dataDir: string;
  /** Imported before anything starts. */
  settings?: SettingsFile;
  timing?: { watch?: Partial<WatchTiming>; sync?: Partial<SyncTiming> };
  measureSpace?: MeasureSpace;
}

/** One data folder at work, from its watched folders to its LIMS. */
export interface Lab {
  dataDir: string;
  demo: boolean;
  store: Store;
  review: Review;
  archive: Archive;
  intake: Intake;
  parser: Parser;
  previews: Previews;
  examples: ExampleFiles;
  connection: LimsConnection;
  limsSetUp: LimsSetUp;
  syncTiming: SyncTiming;
  completions: CompletionJobs;
  settings: SettingsService;
  secrets: SecretStore;
  signIns: SignIns;
  changes: Changes;
  log: Log;
  disk: DiskGuard;
  backups: DailyBackups;
  /** Announces a change, and wakes the outbox in case it released something. */
  changed(): void;
  syncNow(): void;
  close(): Promise<void>;
}

export async function openLab(host: Host, options: LabOptions): Promise<Lab> {
  const closers: (() => void | Promise<void>)[] = [];
  async function close(): Promise<void> {
    for (const closer of closers.splice(0).reverse()) await closer();
  }

  try {
    const lab = { ...wire(host, options, (closer) => closers.push(closer)), close };
    recoverFromRestores(lab.store, lab.dataDir);
    if (lab.demo) setUpDemo(lab);
    if (options.settings) importOnce(lab, options.settings);
    await lab.settings.apply();
    closers.push(recordAlerts({ ...lab, currentAlerts: () => currentAlerts(lab) }));
    closers.push(readOpenOrders(lab));
    return lab;
  } catch (error) {
    await close();
    throw explainFullDisk(options.dataDir, error);
  }
}

/** Builds each part, and hands `onClose` what undoes it. Nothing is started yet. */
function wire(
  host: Host,
  { dataDir, timing, measureSpace }: LabOptions,
  onClose: (closer: () => void | Promise<void>) => void,
) {
  const paths = dataPaths(dataDir);
  createDataFolder(dataDir);
  onClose(lockDataFolder(dataDir));
  const { log, close: closeLog } = openLog(paths.log);
  onClose(closeLog);
  const store = Store.open(paths.database);
  onClose(() => store.close());
  onClose(keepAuditHead(store, dataDir, log));

  const demo = isDemoFolder(dataDir);
  const secrets = host.secrets(dataDir);
  const review = { store, catalogues: new Catalogues(store) };
  const changes = new Changes();

  const disk = createDiskGuard(dataDir, { measureSpace });
  onClose(keepSearchable(store, disk, log));
  const backups = startDailyBackups({
    dataDir,
    log,
    measureSpace,
    assetsDir: host.assetsDir,
    onChange: () => changes.announce(),
  });
  onClose(() => backups.stop());

  const syncTiming = { ...SYNC_TIMING, ...timing?.sync };
  const connection = new LimsConnection({
    review,
    secrets,
    network: host.network,
    log,
    timing: syncTiming,
    startEmbedded: () => startEmbeddedLims(store, { dataDir, demo, log }),
    onChange: () => changes.announce(),
  });
  onClose(() => connection.stop());
  const limsSetUp = new LimsSetUp({ dataDir, store, connection });
  onClose(() => limsSetUp.close());

  function changed(): void {
    connection.deliver();
    changes.announce();
  }

  const parser = createParser(join(host.assetsDir, 'parse-worker.cjs'));
  const reader = createFolderReader(join(host.assetsDir, 'folder-worker.cjs'));
  onClose(() => reader.close());
  const previews = new Previews({ store, parser, reader, stallMs: timing?.watch?.stallMs });
  const archive = openArchive(paths.archive);
  const intake = new Intake({
    reader,
    store,
    parser,
    log,
    disk,
    archive,
    timing: timing?.watch,
    beforeMatching: (noticedAt) => connection.caughtUpTo(noticedAt),
    onInjections: (originIds) => evaluateOrigins(review, originIds),
    onPrep: (rowIds) => evaluatePrepRows(review, rowIds),
    onChange: changed,
  });
  // Together, because a watch waits for its file, and closing the parser is what cuts a long parse short.
  onClose(async () => {
    await Promise.all([intake.stop(), parser.close()]);
  });

  function syncNow(): void {
    intake.scanNow();
    connection.syncNow();
  }

  const settings = new SettingsService({ review, dataDir, demo, secrets, intake, previews, connection });
  return {
    dataDir,
    demo,
    store,
    review,
    archive,
    intake,
    parser,
    previews,
    examples: createExampleFiles(store, archive, previews),
    connection,
    limsSetUp,
    syncTiming,
    completions: new CompletionJobs(changes),
    settings,
    secrets,
    signIns: new SignIns(),
    changes,
    log,
    disk,
    backups,
    changed,
    syncNow,
  };
}

/** It keeps its port from one start to the next where it can, for the lab's own scripts. */
async function startEmbeddedLims(
  store: Store,
  options: Pick<Lab, 'dataDir' | 'demo' | 'log'>,
): Promise<EmbeddedLims> {
  const port = getPreference(store, PREFERENCES.embeddedLimsPort) ?? 0;
  const lims = await startLocalLims({ ...options, address: { host: LOOPBACK, port, orAnyPort: true } });
  setPreference(store, PREFERENCES.embeddedLimsPort, Number(new URL(lims.url).port));
  return lims;
}

/** A service starts with the same file every time, which must not undo what analysts have taught it since. */
function importOnce({ store, settings }: Lab, file: SettingsFile): void {
  store.transaction(() => {
    if (setPreference(store, PREFERENCES.importedSettingsHash, digest(file)))
      settings.storeFile(SETTINGS_FILE, file);
  });
}
