import type { FolderHealth } from '../../../shared/contract/overview.ts';
import { getPreference, PREFERENCES, setPreference } from '../../store/preferences.ts';
import type { Store } from '../../store/store.ts';

/** Storing every scan would keep an idle PC's disk busy. */
const STORE_EVERY_MS = 5 * 60 * 1000;

/** Fills in a folder's last good scan from before a restart, for a share that has been away since. */
export function lastScanMemory(store: Store, folder: string): (health: FolderHealth) => FolderHealth {
  const preference = PREFERENCES.lastScan(folder);
  let stored = getPreference(store, preference);

  return (health) => {
    const { state, lastScanAt } = health;
    if (lastScanAt === null) return { ...health, lastScanAt: stored };
    const ageMs = stored === null ? Number.POSITIVE_INFINITY : Date.parse(lastScanAt) - Date.parse(stored);
    if (ageMs >= STORE_EVERY_MS || (state === 'unreachable' && ageMs > 0)) {
      // Noted first, so that a full disk fails this once in five minutes and not at every scan.
      stored = lastScanAt;
      setPreference(store, preference, lastScanAt);
    }
    return health;
  };
}
