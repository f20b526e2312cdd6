import type { InstrumentSettings } from '../../../shared/settings.ts';
import { getPreference, PREFERENCES, setPreference } from '../../store/preferences.ts';
import type { Store } from '../../store/store.ts';
import type { FileFilter } from './scan.ts';

export type FolderSettings = Pick<InstrumentSettings, 'folder' | 'include' | 'ignoreOlderThanDays'>;

const DAY_MS = 24 * 60 * 60 * 1000;

/**
 * Which files of a folder are read. The age counts back from when it was set, never from today, so
 * that a file which waits through a long outage does not grow too old.
 */
export function fileFilterOf(
  store: Store,
  instrumentId: number | undefined,
  settings: FolderSettings,
): FileFilter {
  const { folder, include, ignoreOlderThanDays: days } = settings;
  if (days === undefined) return { include };
  const kept = instrumentId === undefined ? null : getPreference(store, PREFERENCES.ageLimit(instrumentId));
  const isKept = kept?.folder === folder && kept.days === days;
  return { include, notBeforeMs: isKept ? kept.notBeforeMs : Date.now() - days * DAY_MS };
}

/** Call it in the transaction that saves the settings. */
export function fixAgeLimit(store: Store, instrumentId: number, settings: FolderSettings): void {
  const { folder, ignoreOlderThanDays: days } = settings;
  const { notBeforeMs } = fileFilterOf(store, instrumentId, settings);
  const limit = days === undefined || notBeforeMs === undefined ? null : { folder, days, notBeforeMs };
  setPreference(store, PREFERENCES.ageLimit(instrumentId), limit);
}
