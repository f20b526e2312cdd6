import type { FolderHealth } from '../../../shared/contract/overview.ts';
import { messageOf } from '../../basics/errors.ts';
import type { Log } from '../../data-folder/log.ts';
import type { Listing } from './scan.ts';

type Waiting = FolderHealth['waiting'];

/** Tells a folder's health every time, but logs a fault only when it begins and ends. */
export function createHealthReporter(folder: string, onHealth: (health: FolderHealth) => void, log: Log) {
  let health: FolderHealth = { state: 'starting', message: null, lastScanAt: null, waiting: [] };
  let unreadable: Waiting = [];

  function tell(changes: Partial<FolderHealth>): void {
    health = { ...health, ...changes };
    try {
      onHealth(health);
    } catch (error) {
      log.error({ folder, error: messageOf(error) }, "A folder's health could not be recorded");
    }
  }

  return {
    /** Notes a scan that worked, and the places that it could not look into. */
    scanned({ unreadable: nowUnreadable, ignoredCount }: Listing, polled: boolean): void {
      const logged = new Set(unreadable.map(({ path }) => path));
      for (const { path, reason } of nowUnreadable) {
        if (!logged.has(path)) log.warn({ folder, path, reason }, 'Part of a folder cannot be read');
      }
      unreadable = nowUnreadable;
      health = { ...health, lastScanAt: new Date().toISOString(), polled, ignoredCount };
    },

    watching(files: Waiting): void {
      if (health.state === 'unreachable') log.info({ folder }, 'The folder can be read again');
      const message = unreadable.length > 0 ? 'Part of this folder cannot be read.' : null;
      tell({ state: 'watching', message, waiting: [...unreadable, ...files] });
    },

    unreachable(message: string): void {
      if (health.state !== 'unreachable') log.warn({ folder, reason: message }, 'The folder cannot be read');
      tell({ state: 'unreachable', message, waiting: [] });
    },
  };
}
