import type { Stats } from 'node:fs';
import { basename, resolve } from 'node:path';
import { type FSWatcher, watch } from 'chokidar';
import { messageOf } from '../../basics/errors.ts';
import type { Log } from '../../data-folder/log.ts';
import { isPassedOverFile, isPassedOverFolder } from './passed-over.ts';

const RESTART_AFTER_FAILURE_MS = 60_000;

export interface ChangeHints {
  /** Starts the watcher, unless it runs already or has failed a moment ago. */
  start(): void;
  isWorking(): boolean;
  stop(): void;
}

/** Calls `onHint` when the system says that something changed. Nothing is lost if it never does. */
export function createChangeHints(folder: string, onHint: () => void, log: Log): ChangeHints {
  const root = resolve(folder);
  let watcher: FSWatcher | null = null;
  let failedAt: number | null = null;

  /** The scan keeps track of the files. The watcher would hold a record of each, and look at it again. */
  function ignored(path: string, stats?: Stats): boolean {
    if (!stats || resolve(path) === root) return false;
    return !stats.isDirectory() || isPassedOverFolder(basename(path));
  }

  /** An instrument writes its raw data all the time. A rename may be a folder's, whatever its name. */
  function hear(event: string, path: string | null): void {
    if (event === 'rename' || !path || !isPassedOverFile(basename(path), '')) onHint();
  }

  function stop(): void {
    // Not awaited: closing waits for file calls, which hang when a drive is lost.
    watcher?.close().catch(() => {});
    watcher = null;
  }

  function fail(error: unknown): void {
    if (failedAt === null) {
      log.warn({ folder, error: messageOf(error) }, 'Change events failed; the folder is still scanned');
    }
    failedAt = performance.now();
    stop();
  }

  return {
    stop,
    isWorking: () => watcher !== null,
    start() {
      if (watcher || (failedAt !== null && performance.now() - failedAt < RESTART_AFTER_FAILURE_MS)) return;
      watcher = watch(root, { ignored, ignoreInitial: true, ignorePermissionErrors: true })
        .on('raw', hear)
        // A file that arrived while its folder was not yet watched raises no event.
        .on('addDir', onHint)
        .on('ready', onHint)
        .on('error', fail);
    },
  };
}
