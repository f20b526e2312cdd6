import type { LimsSettings } from '../../shared/settings.ts';
import { parseOnce } from './parse-once.ts';
import { PREFERENCES, storedPreference } from './preferences.ts';
import type { Store } from './store.ts';

/** The embedded LIMS is the same one whichever port it gets. */
export const EMBEDDED_LIMS = 'embedded';

/** What ties a mirror, a match or a delivery to one LIMS. */
export function limsKeyOf(settings: LimsSettings | null): string {
  return settings ? new URL(settings.url).href.replace(/\/$/, '') : EMBEDDED_LIMS;
}

const parseLimsKey = parseOnce(PREFERENCES.connection.schema.transform(limsKeyOf), 10_000);

export function currentLims(store: Store): string {
  const stored = storedPreference(store, PREFERENCES.connection);
  return stored === undefined ? EMBEDDED_LIMS : parseLimsKey(stored);
}

export function describeLims(lims: string): string {
  return lims === EMBEDDED_LIMS ? 'the embedded LIMS' : lims;
}
