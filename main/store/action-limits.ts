import { type ActionLimits, actionLimitsSchema } from '../../shared/limits.ts';
import { digest } from '../basics/digest.ts';
import type { Store } from './store.ts';

export interface VersionedLimits {
  /** 0 where none were ever saved. */
  version: number;
  limits: ActionLimits;
}

/** Known by their hash, because a transaction that is rolled back frees its version for other limits. */
const lastLoaded = new WeakMap<Store, { hash: string; limits: ActionLimits }>();

/** Callers share the limits that it returns, and must not change them. */
export function currentLimits(store: Store): VersionedLimits {
  const newest = store.get<{ version: number; hash: string }>(
    'SELECT version, hash FROM action_limits ORDER BY version DESC LIMIT 1',
  );
  if (!newest) return { version: 0, limits: limitsAt(store, 0) };

  const { version, hash } = newest;
  const known = lastLoaded.get(store);
  if (known?.hash === hash) return { version, limits: known.limits };
  const limits = limitsAt(store, version);
  lastLoaded.set(store, { hash, limits });
  return { version, limits };
}

export function limitsAt(store: Store, version: number): ActionLimits {
  if (version === 0) return { classes: [], tables: [] };
  const row = store.get<{ limits: string }>('SELECT limits FROM action_limits WHERE version = ?', version);
  if (!row) throw new Error(`There is no version ${version} of the action limits.`);
  return actionLimitsSchema.parse(JSON.parse(row.limits));
}

/** Returns the new version. */
export function insertLimits(store: Store, limits: ActionLimits): number {
  return store.insert(
    'INSERT INTO action_limits (hash, limits) VALUES (?, ?)',
    digest(limits),
    JSON.stringify(limits),
  );
}
