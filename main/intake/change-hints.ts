import { type FSWatcher, watch } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { codeOf, messageOf } from '../errors.ts';
import type { Log } from '../log.ts';
import { isHeldOrDenied } from './file-errors.ts';
import { isPassedOverFile } from './passed-over.ts';

const RESTART_AFTER_FAILURE_MS = 60_000;

export interface ChangeHints {
  /** Watches these subfolders and no others, unless it has failed a moment ago. The empty path is the folder. */
  follow(subfolders: string[]): void;
  isWorking(): boolean;
  stop(): void;
}

/**
 * Calls `onHint` when the system says that something changed. Nothing is lost if it never does. The scan has
 * listed the tree already, so this needs one system watch for each folder, and never looks at a file.
 */
export function createChangeHints(folder: string, onHint: () => void, log: Log): ChangeHints {
  const watchers = new Map<string, FSWatcher>();
  let failedAt: number | null = null;

  function unwatch(isUnwanted: (path: string) => boolean): void {
    for (const [path, watcher] of watchers) {
      if (!isUnwanted(path)) continue;
      watcher.close();
      watchers.delete(path);
    }
  }

  const stop = () => unwatch(() => true);

  function fail(error: unknown): void {
    if (failedAt === null) {
      log.warn({ folder, error: messageOf(error) }, 'Change events failed; the folder is still scanned');
    }
    failedAt = performance.now();
    stop();
  }

  /** A watch stays with a folder that is moved or deleted, so another of the same name needs a new one. */
  function forget(moved: string): void {
    if (watchers.has(moved)) unwatch((path) => path === moved || path.startsWith(join(moved, sep)));
  }

  function hear(path: string, event: string, name: string | null): void {
    if (event === 'rename' && name !== null) {
      forget(join(path, name));
      // This is how a folder tells of its own going.
      if (name === basename(path)) forget(path);
    }
    // An instrument writes its raw data all the time. A rename may be a folder's, whatever its name.
    if (event === 'rename' || name === null || !isPassedOverFile(name, basename(path))) onHint();
  }

  function start(path: string): void {
    try {
      const watcher = watch(path, (event, name) => hear(path, event, name));
      watchers.set(path, watcher);
      // Windows says so when a watched folder is deleted.
      watcher.on('error', (error) => (isHeldOrDenied(error) ? forget(path) : fail(error)));
      // A file that arrived since the scan raises no event.
      onHint();
    } catch (error) {
      if (codeOf(error) !== 'ENOENT' && !isHeldOrDenied(error)) throw error;
    }
  }

  return {
    stop,
    isWorking: () => watchers.has(join(folder, '')),
    follow(subfolders) {
      if (failedAt !== null && performance.now() - failedAt < RESTART_AFTER_FAILURE_MS) return;
      const wanted = new Set(subfolders.map((subfolder) => join(folder, subfolder)));
      unwatch((path) => !wanted.has(path));
      try {
        for (const path of wanted) if (!watchers.has(path)) start(path);
      } catch (error) {
        fail(error);
      }
    },
  };
}
