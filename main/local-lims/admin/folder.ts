import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Credentials } from '../../../shared/contract/settings.ts';
import { createDataFolder, dataPaths, isDemoFolder } from '../../data-folder/folder.ts';
import { takeLock } from '../../data-folder/lock.ts';
import { writePrivateFile } from '../../data-folder/private-file.ts';
import { type Database, openDatabase } from '../../data-folder/sqlite.ts';
import { API_SECRET, type ApiKey, allKeys, ownKey } from '../database/keys.ts';
import { MIGRATIONS } from '../database/migrations.ts';
import { reserveNextOrderNumber } from '../database/order-numbers.ts';
import { hasLab } from '../database/organizations.ts';
import { seedDemoLab } from '../seed/demo.ts';
import { seedNewLab } from '../seed/lab.ts';

const DEMO_KEYS_FILE = 'demo-keys.json';
const OPEN_WAIT_MS = 10_000;

export interface LimsFolder {
  dataDir: string;
  demo: boolean;
  database: Database;
}

function holdsDemo(dataDir: string): boolean {
  return isDemoFolder(dataDir) || existsSync(join(dataDir, DEMO_KEYS_FILE));
}

/**
 * Opens a folder's LIMS, setting up a lab first if it has none. A folder that was a demo stays one.
 * `origin` is the address in the QR codes of a new demo's certificates.
 */
export function openLimsFolder(
  dataDir: string,
  setUp: { now: Date; origin: string; demo?: boolean },
): LimsFolder {
  const demo = setUp.demo || holdsDemo(dataDir);
  const database = openInTurn(dataDir);
  const folder = { dataDir, demo, database };
  const prepare = database.transaction(() => {
    if (!hasLab(database)) {
      if (demo) seedDemoLab({ ...setUp, database, readBack: 'report' });
      else seedNewLab(database, setUp.now);
    }
    reserveNextOrderNumber(database);
    // Checked every time, so that the file comes back if it is lost.
    writeKeysFile(folder);
  });
  try {
    prepare.immediate();
    return folder;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** SQLite refuses the second of two processes that set up a new file at once, rather than make it wait. */
function openInTurn(dataDir: string): Database {
  createDataFolder(dataDir);
  const busy = `Another program is opening the LIMS in ${dataDir}. Try again in a moment.`;
  const unlock = takeLock(join(dataDir, 'lims.lock'), { busy, waitMs: OPEN_WAIT_MS });
  try {
    return openDatabase(dataPaths(dataDir).limsDatabase, MIGRATIONS);
  } finally {
    unlock();
  }
}

export function credentialsOf({ apiKey, apiSecret }: ApiKey): Credentials {
  return { apiKey, apiSecret };
}

/** Lists only keys that work. Call it in a writing transaction, which keeps other processes off the file. */
export function writeKeysFile({ dataDir, demo, database }: LimsFolder): void {
  const lab = credentialsOf(ownKey(database));
  const clientKey = demo ? allKeys(database).find((key) => key.kind === 'client' && works(key)) : undefined;
  const client = clientKey && { ...credentialsOf(clientKey), clientId: clientKey.organizationId };
  const path = join(dataDir, demo ? DEMO_KEYS_FILE : 'lims-keys.json');
  const content = `${JSON.stringify({ lab, client }, null, 2)}\n`;
  // Left alone when it is right, so that the LIMS can start on a full disk.
  if (!existsSync(path) || readFileSync(path, 'utf8') !== content) writePrivateFile(path, content);
}

function works({ revokedAt, credentialType, apiAccess }: ApiKey): boolean {
  return revokedAt === null && credentialType === API_SECRET && apiAccess === 'allowed';
}
