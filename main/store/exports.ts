import type { ExportStatus } from '../../shared/contract/exports.ts';
import { now, type Store } from './store.ts';

/** A file's place: its path is relative to the instrument's folder. */
export interface FilePlace {
  instrumentId: number;
  folder: string;
  path: string;
}

export interface ExportSource extends FilePlace {
  /** Null for a file that was too large to read. */
  hash: string | null;
  /** The settings that it was read with. */
  readWith: string;
  /** Set beforehand only in a prep folder, whose files are never read for results. */
  format?: string | null;
}

export interface StoredExport extends ExportSource {
  id: number;
  status: ExportStatus;
}

export interface NewExport extends ExportSource {
  status: ExportStatus;
  reason?: string;
  warnings?: string[];
}

const SELECT =
  'SELECT id, instrument_id AS instrumentId, folder, path, hash, read_with AS readWith, status, format FROM exports';
const AT_PLACE = 'instrument_id = @instrumentId AND folder = @folder AND path = @path';

export function isFileKnown(store: Store, place: FilePlace, stamp: string): boolean {
  const sql = `SELECT 1 FROM files WHERE ${AT_PLACE} AND stamp IN (@stamp, @leftOutStamp)`;
  return store.get(sql, { ...place, stamp, leftOutStamp: withoutChangeTime(stamp) }) !== undefined;
}

/** Such a file has no hash to tell it by, so a change of its permissions must not bring it in. */
export function leaveFileOut(store: Store, place: FilePlace, stamp: string): void {
  rememberFile(store, place, withoutChangeTime(stamp));
}

function withoutChangeTime(stamp: string): string {
  return stamp.slice(0, stamp.lastIndexOf(':'));
}

export function rememberFile(store: Store, place: FilePlace, stamp: string): void {
  store.run('INSERT OR REPLACE INTO files VALUES (@instrumentId, @folder, @path, @stamp)', {
    ...place,
    stamp,
  });
}

/** An earlier refusal of the same file stops counting, since this export is what the file now holds. */
export function insertExport(store: Store, entry: NewExport): number {
  const { format = null, reason = null, warnings = [] } = entry;
  const row = { ...entry, format, reason, warnings: JSON.stringify(warnings), receivedAt: now() };
  store.run(
    `UPDATE exports SET status = 'replaced' WHERE ${AT_PLACE} AND status IN ('refused', 'dismissed')`,
    row,
  );
  return store.insert(
    `INSERT INTO exports (instrument_id, folder, path, hash, read_with, received_at, status, format, reason, warnings)
     VALUES (@instrumentId, @folder, @path, @hash, @readWith, @receivedAt, @status, @format, @reason, @warnings)`,
    row,
  );
}

export function getExport(store: Store, id: number): StoredExport | undefined {
  return store.get<StoredExport>(`${SELECT} WHERE id = ?`, id);
}

export function newestExportAt(store: Store, place: FilePlace): StoredExport | undefined {
  return store.get<StoredExport>(`${SELECT} WHERE ${AT_PLACE} ORDER BY id DESC LIMIT 1`, place);
}

export function newestReadableExportAt(store: Store, place: FilePlace): StoredExport | undefined {
  return store.get<StoredExport>(
    `${SELECT} WHERE ${AT_PLACE} AND status IN ('read', 'duplicate') ORDER BY id DESC LIMIT 1`,
    place,
  );
}

/** The + keeps SQLite off the index of `read_with`, which nearly all exports share. */
export function findReadExport(store: Store, source: ExportSource): StoredExport | undefined {
  return store.get<StoredExport>(
    `${SELECT} WHERE instrument_id = @instrumentId AND hash = @hash AND +read_with = @readWith AND status = 'read'
     ORDER BY id DESC LIMIT 1`,
    source,
  );
}

/** The newest export of each file, where it was read with other settings than these. Typed ones have no file. */
export function exportsReadOtherwise(store: Store, instrumentId: number, readWith: string): StoredExport[] {
  // Two ranges of the index, where <> would read every export at each start.
  const withSettings = (side: '<' | '>') =>
    `SELECT id FROM exports WHERE instrument_id = @instrumentId AND read_with ${side} @readWith`;
  return store.all<StoredExport>(
    `${SELECT} WHERE id IN (${withSettings('<')} UNION ALL ${withSettings('>')})
       AND hash IS NOT NULL AND status <> 'dismissed' AND folder <> ''
       AND NOT EXISTS (SELECT 1 FROM exports later WHERE later.instrument_id = exports.instrument_id
         AND later.folder = exports.folder AND later.path = exports.path AND later.id > exports.id)`,
    { instrumentId, readWith },
  );
}

/** A null reason keeps the one that it has. */
export function markReadAgain(store: Store, id: number, readWith: string, reason: string | null): void {
  store.run(
    'UPDATE exports SET read_with = ?, reason = coalesce(?, reason) WHERE id = ?',
    readWith,
    reason,
    id,
  );
}

export function markDismissed(store: Store, id: number): void {
  store.run(`UPDATE exports SET status = 'dismissed' WHERE id = ?`, id);
}
