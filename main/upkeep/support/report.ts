import { release } from 'node:os';
import { version } from '../../../package.json';
import { messageOf } from '../../basics/errors.ts';
import { listBackups } from '../../data-folder/backup-files.ts';
import { createDiskGuard, measureDisk } from '../../data-folder/disk.ts';
import { type DatabaseName, databasePath, databasesIn, dataPaths } from '../../data-folder/folder.ts';
import { findDamage, sizeOf, versionOf } from '../../data-folder/health.ts';
import { openExisting } from '../../data-folder/open-existing.ts';
import { pendingRestores } from '../../data-folder/pending-restores.ts';
import { currentLimits } from '../../store/action-limits.ts';
import { countWork } from '../../store/counts.ts';
import { listInstruments } from '../../store/instruments.ts';
import { getPreference, PREFERENCES } from '../../store/preferences.ts';
import { Store } from '../../store/store.ts';

export interface ReportOptions {
  /** Leaves a large database unchecked, since the check would hold up a running engine. */
  quick?: boolean;
}

const MOST_LISTED = 200;
const MOST_BYTES_CHECKED_QUICKLY = 64 * 1024 * 1024;

/** A part that cannot be read says why, and the rest of the report is still made. */
export function attempt<Value>(read: () => Value): Value | { error: string } {
  try {
    return read();
  } catch (error) {
    return { error: messageOf(error) };
  }
}

/** Columns are named one by one, so that none that holds results can slip in. */
export function gatherReport(dataDir: string, options: ReportOptions) {
  return {
    madeAt: new Date().toISOString(),
    versions: {
      assayBridge: version,
      node: process.versions.node,
      system: `${process.platform} ${release()} ${process.arch}`,
      timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    },
    dataDir,
    disk: { ...measureDisk(dataDir), problem: createDiskGuard(dataDir).problem() },
    databases: databasesIn(dataDir).map((name) => describeDatabase(dataDir, name, options)),
    pendingRestores: pendingRestores(dataDir),
    bridge: attempt(() => describeBridge(dataDir)),
  };
}

function describeDatabase(dataDir: string, name: DatabaseName, { quick }: ReportOptions) {
  const path = databasePath(dataDir, name);
  return {
    name,
    bytes: sizeOf(path),
    backups: attempt(() => listBackups(path).map((backup) => backup.name)),
    ...attempt(() => checkDatabase(path, quick === true && sizeOf(path) > MOST_BYTES_CHECKED_QUICKLY)),
  };
}

function checkDatabase(path: string, skipsIntegrity: boolean) {
  const database = openExisting(path);
  if (!database) return {};
  try {
    return {
      schema: versionOf(database),
      integrity: skipsIntegrity ? 'not checked' : (findDamage(database, 'integrity_check') ?? 'ok'),
      sqlite: attempt(() => database.prepare('SELECT sqlite_version()').pluck().get()),
    };
  } finally {
    database.close();
  }
}

function describeBridge(dataDir: string) {
  const store = Store.openToRead(dataPaths(dataDir).database);
  if (!store) return null;
  const newest = (sql: string) => attempt(() => store.all(`${sql} ORDER BY id DESC LIMIT ${MOST_LISTED}`));
  try {
    return {
      counts: attempt(() => countWork(store)),
      alerts: attempt(() => getPreference(store, PREFERENCES.alerts)),
      settings: attempt(() => ({
        lims: getPreference(store, PREFERENCES.connection),
        instruments: listInstruments(store).map(({ id, settings }) => ({ id, ...settings })),
      })),
      actionLimits: attempt(() => currentLimits(store)),
      refusedExports: newest(
        `SELECT instrument_id AS instrumentId, path, received_at AS receivedAt, reason
         FROM exports WHERE status = 'refused'`,
      ),
      undelivered: newest(
        `SELECT sample_id AS sampleId, category, state, attempts, created_at AS createdAt, reason
         FROM deliveries WHERE state IN ('parked', 'conflict', 'waiting', 'queued') AND reason IS NOT NULL`,
      ),
    };
  } finally {
    store.close();
  }
}
