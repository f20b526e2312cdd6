import type { Instrument } from '../../shared/contract/settings.ts';
import { type InstrumentSettings, instrumentFieldsSchema } from '../../shared/settings.ts';
import { UserError } from '../basics/errors.ts';
import { parseOnce } from './parse-once.ts';
import { now, type Store } from './store.ts';

interface InstrumentRow {
  id: number;
  version: number;
  settings: string;
}

const parseSettings = parseOnce(instrumentFieldsSchema, 1_000_000);

function toInstrument({ id, version, settings }: InstrumentRow): Instrument {
  return { id, version, settings: parseSettings(settings) };
}

export function listInstruments(store: Store): Instrument[] {
  return store
    .all<InstrumentRow>('SELECT * FROM instruments WHERE removed_at IS NULL ORDER BY id')
    .map(toInstrument);
}

export function listRemovedInstruments(store: Store): Instrument[] {
  return store
    .all<InstrumentRow>('SELECT * FROM instruments WHERE removed_at IS NOT NULL ORDER BY removed_at DESC')
    .map(toInstrument);
}

/** A removed instrument is found too, since its results outlive it. */
export function getInstrument(store: Store, id: number): Instrument {
  const row = store.get<InstrumentRow>('SELECT * FROM instruments WHERE id = ?', id);
  if (!row) throw new UserError('There is no such instrument. Reload the page.');
  return toInstrument(row);
}

export function insertInstrument(store: Store, settings: InstrumentSettings): number {
  const id = store.insert(
    'INSERT INTO instruments (version, settings) VALUES (1, ?)',
    JSON.stringify(settings),
  );
  keepVersion(store, id);
  return id;
}

/** Also brings back an instrument that was removed. */
export function updateInstrument(store: Store, id: number, settings: InstrumentSettings): void {
  store.run(
    'UPDATE instruments SET version = version + 1, settings = ?, removed_at = NULL WHERE id = ?',
    JSON.stringify(settings),
    id,
  );
  keepVersion(store, id);
}

function keepVersion(store: Store, id: number): void {
  store.run(
    'INSERT INTO instrument_versions SELECT id, version, settings, ? FROM instruments WHERE id = ?',
    now(),
    id,
  );
}

/** `stored` is as it was saved, without the defaults of any later version of the app. */
export function settingsAt(store: Store, id: number, version: number) {
  const row = store.get<{ settings: string; release: string; savedAt: string }>(
    `SELECT settings, settings ->> 'release' AS release, saved_at AS savedAt
     FROM instrument_versions WHERE instrument_id = ? AND version = ?`,
    id,
    version,
  );
  if (!row) throw new Error(`There is no version ${version} of the settings of instrument ${id}.`);
  const stored: unknown = JSON.parse(row.settings);
  return { stored, release: row.release, savedAt: row.savedAt };
}

/** The settings, past and present, of every instrument while it had this `release`. */
export function everyVersionWithRelease(
  store: Store,
  release: InstrumentSettings['release'],
): InstrumentSettings[] {
  return store
    .all<InstrumentRow>(
      "SELECT instrument_id AS id, version, settings FROM instrument_versions WHERE settings ->> 'release' = ?",
      release,
    )
    .map((row) => toInstrument(row).settings);
}

export function markInstrumentRemoved(store: Store, id: number): void {
  store.run('UPDATE instruments SET removed_at = ? WHERE id = ?', now(), id);
}
