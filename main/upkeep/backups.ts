import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { type Backup, type BackupKind, isDailyBackupDue } from '../data-folder/backup-files.ts';
import { ensureRoomForBackup, explainBackupFailure } from '../data-folder/backup-room.ts';
import type { MeasureSpace } from '../data-folder/disk.ts';
import { databasePath, databasesIn } from '../data-folder/folder.ts';
import type { Log } from '../data-folder/log.ts';

export interface DailyBackupOptions {
  dataDir: string;
  /** The build's folder, which holds `backup-worker.cjs`. */
  assetsDir: string;
  log: Log;
  /** Called when `problem` has changed. */
  onChange?(): void;
  measureSpace?: MeasureSpace;
  timing?: typeof TIMING;
}

export interface DailyBackups {
  /** Why the last backup that was due was not made. */
  problem(): string | null;
  /** Backs up each database, due or not. One that fails does not keep the other from its backup. */
  makeNow(cancel?: AbortSignal): Promise<{ made: Backup[]; problems: string[] }>;
  /** Gives up a copy that is under way, but waits for a check. */
  stop(): Promise<void>;
}

export interface BackupJob {
  path: string;
  kind: BackupKind;
  /** A request to stop. Ending the thread by force is not safe inside SQLite. */
  stopFlag: Int32Array;
}
export type BackupOutcome = { backup: Backup | null } | { problem: string };

/** The folder is looked at often, rather than a day timed, because a PC sleeps and its clock gets set. */
const TIMING = { firstLookMs: 10_000, lookEveryMs: 10 * 60_000 };

/** Backs up each database of the folder once a day, in a worker thread. */
export function startDailyBackups(options: DailyBackupOptions): DailyBackups {
  const { dataDir, assetsDir, log, onChange, measureSpace, timing = TIMING } = options;
  const stopping = new AbortController();
  const { signal } = stopping;
  const underWay = new Set<Promise<BackupOutcome>>();
  let problem: string | null = null;

  async function backUp(path: string, kind: BackupKind, stop: AbortSignal): Promise<BackupOutcome> {
    try {
      if (stop.aborted || (kind === 'daily' && !isDailyBackupDue(path))) return { backup: null };
      ensureRoomForBackup(path, measureSpace);
      return await runWorker(join(assetsDir, 'backup-worker.cjs'), { path, kind }, stop);
    } catch (error) {
      return { problem: explainBackupFailure(path, error) };
    }
  }

  async function backUpEach(kind: BackupKind, stop: AbortSignal) {
    const made: Backup[] = [];
    const problems: string[] = [];
    for (const name of databasesIn(dataDir)) {
      const copying = backUp(databasePath(dataDir, name), kind, stop);
      underWay.add(copying);
      const outcome = await copying.finally(() => underWay.delete(copying));
      if ('problem' in outcome) problems.push(outcome.problem);
      else if (outcome.backup) made.push(outcome.backup);
    }
    for (const { name } of made) log.info({ backup: name }, 'Made a backup');
    return { made, problems };
  }

  async function look(): Promise<void> {
    const { problems } = await backUpEach('daily', signal);
    const found = problems.join('\n') || null;
    if (signal.aborted || found === problem) return;
    problem = found;
    if (problem) log.error(problem);
    onChange?.();
  }

  async function keepLooking(): Promise<void> {
    const pause = (ms: number) => sleep(ms, true, { signal, ref: false }).catch(() => false);
    for (let ms = timing.firstLookMs; await pause(ms); ms = timing.lookEveryMs) await look();
  }

  const looking = keepLooking();
  return {
    problem: () => problem,
    makeNow: (cancel) => backUpEach('manual', cancel ? AbortSignal.any([signal, cancel]) : signal),
    async stop() {
      stopping.abort();
      await Promise.all([looking, ...underWay]);
    },
  };
}

/** Settles once the thread has ended, and so has let go of its files. */
function runWorker(
  workerPath: string,
  job: Omit<BackupJob, 'stopFlag'>,
  stop: AbortSignal,
): Promise<BackupOutcome> {
  const stopFlag = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const raiseFlag = () => Atomics.store(stopFlag, 0, 1);
  stop.addEventListener('abort', raiseFlag);
  return new Promise<BackupOutcome>((resolve, reject) => {
    let outcome: BackupOutcome | undefined;
    new Worker(workerPath, { workerData: { ...job, stopFlag } })
      .on('message', (message) => {
        outcome = message;
      })
      .on('error', reject)
      .on('exit', (code) => (outcome ? resolve(outcome) : reject(new Error(`it stopped with code ${code}`))));
  }).finally(() => stop.removeEventListener('abort', raiseFlag));
}
