import { type Prep, prepSchema } from '../../shared/prep.ts';
import { type Injection, injectionSchema } from '../../shared/readings.ts';
import { parseOnce } from './parse-once.ts';
import type { Store } from './store.ts';

/** A sample in one LIMS. */
export interface SampleKey {
  lims: string;
  sampleId: string;
}

/** An injection with what tells it from others. */
export interface KeyedInjection {
  /** Equal for two versions of one injection. */
  identity: string;
  /** Equal where the identity and every value are. */
  fingerprint: string;
  data: Injection;
}

export interface StoredInjection extends KeyedInjection {
  id: number;
  originId: number;
  instrumentId: number;
  exportId: number;
  path: string;
  receivedAt: string;
  /** The export that no longer holds it. */
  vanishedIn: number | null;
  prep: Prep;
  sample: SampleKey | null;
  /** Whether a person chose the sample. */
  assigned: boolean;
  /** Its review may have been lost in a restore. */
  doubted: 0 | 1;
}

type InjectionRow = Omit<StoredInjection, 'data' | 'prep' | 'sample' | 'assigned'> & {
  data: string;
  prep: string;
  lims: string | null;
  sampleId: string | null;
  assigned: number;
};

/** Enough for the controls of a long run, which each of its samples is judged with. */
const parseInjection = parseOnce(injectionSchema, 1_000_000);
const parsePrep = parseOnce(prepSchema, 1000);

function select(store: Store, condition: string, ...parameters: unknown[]): StoredInjection[] {
  const rows = store.all<InjectionRow>(
    `SELECT i.id, origin_id AS originId, i.instrument_id AS instrumentId, export_id AS exportId, identity, fingerprint, data, prep,
       vanished_in AS vanishedIn, lims, sample_id AS sampleId, assigned, hash IN doubted_exports AS doubted, path, received_at AS receivedAt
     FROM injections i JOIN exports ON exports.id = i.export_id
     WHERE ${condition} ORDER BY i.id`,
    ...parameters,
  );
  return rows.map(({ data, prep, lims, sampleId, assigned, ...row }) => ({
    ...row,
    data: parseInjection(data),
    prep: parsePrep(prep),
    sample: lims !== null && sampleId !== null ? { lims, sampleId } : null,
    assigned: assigned === 1,
  }));
}

export function injectionsOfExport(store: Store, exportId: number): StoredInjection[] {
  return select(store, 'i.id IN (SELECT injection_id FROM export_injections WHERE export_id = ?)', exportId);
}

export function injectionsById(store: Store, ids: number[]): StoredInjection[] {
  return select(store, 'i.id IN (SELECT value FROM json_each(?))', JSON.stringify(ids));
}

/** An injection and its revisions, oldest first. */
export function injectionsOfOrigin(store: Store, originId: number): StoredInjection[] {
  return select(store, 'origin_id = ?', originId);
}

export function injectionsOfSample(store: Store, instrumentId: number, sample: SampleKey): StoredInjection[] {
  return select(
    store,
    'lims = ? AND sample_id = ? AND i.instrument_id = ?',
    sample.lims,
    sample.sampleId,
    instrumentId,
  );
}

export function injectionsAcquiredAt(store: Store, instrumentId: number, moment: string): StoredInjection[] {
  return select(
    store,
    `i.instrument_id = ? AND coalesce(data ->> 'acquiredAt', data ->> 'acquiredRaw') = ?`,
    instrumentId,
    moment,
  );
}

export function injectionsOfAnyInstrument(store: Store, { lims, sampleId }: SampleKey): StoredInjection[] {
  return select(store, 'lims = ? AND sample_id = ?', lims, sampleId);
}

export function findInjection(
  store: Store,
  instrumentId: number,
  fingerprint: string,
): StoredInjection | undefined {
  return select(store, 'i.instrument_id = ? AND fingerprint = ?', instrumentId, fingerprint).at(-1);
}

export function insertInjection(store: Store, exportId: number, injection: KeyedInjection): number {
  const id = store.insert(
    `INSERT INTO injections (instrument_id, export_id, identity, fingerprint, data)
     SELECT instrument_id, id, ?, ?, ? FROM exports WHERE id = ?`,
    injection.identity,
    injection.fingerprint,
    JSON.stringify(injection.data),
    exportId,
  );
  store.run('UPDATE injections SET origin_id = id WHERE id = ?', id);
  return id;
}

export function insertRevision(
  store: Store,
  exportId: number,
  revisedId: number,
  revision: KeyedInjection & { prep: Prep },
): number {
  return store.insert(
    `INSERT INTO injections (origin_id, instrument_id, export_id, identity, fingerprint, data, prep, lims, sample_id, assigned)
     SELECT origin_id, instrument_id, ?, ?, ?, ?, ?, lims, sample_id, assigned FROM injections WHERE id = ?`,
    exportId,
    revision.identity,
    revision.fingerprint,
    JSON.stringify(revision.data),
    JSON.stringify(revision.prep),
    revisedId,
  );
}

/** For an injection that gained readings and lost none. */
export function extendInjection(store: Store, exportId: number, id: number, extended: KeyedInjection): void {
  store.run(
    'UPDATE injections SET export_id = ?, identity = ?, fingerprint = ?, data = ? WHERE id = ?',
    exportId,
    extended.identity,
    extended.fingerprint,
    JSON.stringify(extended.data),
    id,
  );
}

export function linkInjection(store: Store, exportId: number, injectionId: number, position: number): void {
  store.run('INSERT OR IGNORE INTO export_injections VALUES (?, ?, ?)', exportId, injectionId, position);
}

export function copyLinks(store: Store, fromExportId: number, toExportId: number): void {
  store.run(
    'INSERT INTO export_injections SELECT ?, injection_id, position FROM export_injections WHERE export_id = ?',
    toExportId,
    fromExportId,
  );
}

export function setVanished(store: Store, id: number, exportId: number | null): void {
  store.run('UPDATE injections SET vanished_in = ? WHERE id = ?', exportId, id);
}

export function setSample(store: Store, originId: number, sample: SampleKey, by: 'name' | 'person'): void {
  store.run(
    'UPDATE injections SET lims = ?, sample_id = ?, assigned = ? WHERE origin_id = ?',
    sample.lims,
    sample.sampleId,
    Number(by === 'person'),
    originId,
  );
}

export function clearSample(store: Store, originId: number): void {
  store.run('UPDATE injections SET lims = NULL, sample_id = NULL WHERE origin_id = ?', originId);
}

/** Makes these versions an injection of their own, apart from any others that shared their origin. */
export function setOwnOrigin(store: Store, ids: number[]): void {
  const sql = 'UPDATE injections SET origin_id = ? WHERE id IN (SELECT value FROM json_each(?))';
  store.run(sql, Math.min(...ids), JSON.stringify(ids));
}

export function setPrep(store: Store, originId: number, prep: Prep): void {
  store.run('UPDATE injections SET prep = ? WHERE origin_id = ?', JSON.stringify(prep), originId);
}
