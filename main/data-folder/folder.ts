import { existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { messageOf, UserError } from '../basics/errors.ts';
import { wasCreated } from './health.ts';
import { takeLock } from './lock.ts';

/** IT can name one folder for all of a PC's accounts, and for its service. */
export function defaultDataDir(): string {
  // Windows users often type the quotes into the value.
  const named = process.env.ASSAY_BRIDGE_DATA_DIR?.trim().replace(/^"(.*)"$/, '$1');
  return named ? resolve(named) : accountDataDir();
}

/** Local, not roaming: SQLite's write-ahead log does not work on a redirected profile. */
export function accountDataDir(): string {
  const { LOCALAPPDATA, XDG_DATA_HOME } = process.env;
  if (process.platform === 'win32')
    return join(LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'Assay Bridge');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'Assay Bridge');
  return join(XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'assay-bridge');
}

/** What a data folder holds. */
export function dataPaths(dataDir: string) {
  return {
    database: join(dataDir, 'bridge.sqlite'),
    limsDatabase: join(dataDir, 'lims.sqlite'),
    lock: join(dataDir, 'engine.lock'),
    serverLock: join(dataDir, 'server.lock'),
    archive: join(dataDir, 'archive'),
    log: join(dataDir, 'logs', 'engine.log'),
    serverLog: join(dataDir, 'logs', 'lims.log'),
    uiToken: join(dataDir, 'ui-token'),
    engineNote: join(dataDir, 'engine.json'),
    credentials: join(dataDir, 'credentials.json'),
    demoMark: join(dataDir, 'demo-lab.txt'),
    demoExports: join(dataDir, 'exports'),
  };
}

export const DATABASE_NAMES = ['bridge', 'lims'] as const;
export type DatabaseName = (typeof DATABASE_NAMES)[number];

export function databasePath(dataDir: string, name: DatabaseName): string {
  const { database, limsDatabase } = dataPaths(dataDir);
  return name === 'bridge' ? database : limsDatabase;
}

export function createDataFolder(dataDir: string): void {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new UserError(`The data folder ${dataDir} cannot be made (${messageOf(error)}). Choose another.`);
  }
}

/** For a command that works on a folder that is there. A mistyped one must not pass for an empty lab. */
export function requireDataFolder(dataDir: string): void {
  try {
    if (statSync(dataDir, { throwIfNoEntry: false })?.isDirectory()) return;
  } catch (error) {
    throw wrongFolder(`The data folder ${dataDir} cannot be opened (${messageOf(error)}).`);
  }
  throw wrongFolder(`There is no data folder at ${dataDir}.`);
}

export function wrongFolder(finding: string): UserError {
  return new UserError(`${finding} Give the engine's folder with --data-dir.`);
}

export function isDemoFolder(dataDir: string): boolean {
  return existsSync(dataPaths(dataDir).demoMark);
}

/** Whether the folder holds a lab's own data, which demo data must never join. */
export function isLabFolder(dataDir: string): boolean {
  return !isDemoFolder(dataDir) && databasesIn(dataDir).length > 0;
}

/** The databases that the folder has, or has lost. */
export function databasesIn(dataDir: string): DatabaseName[] {
  return DATABASE_NAMES.filter((name) => {
    const path = databasePath(dataDir, name);
    return existsSync(path) || wasCreated(path);
  });
}

/** The demo takes the folder itself only where no lab's data is, or ever will be by default. */
export function demoFolderFor(dataDir: string): string {
  const isKeptForLab = isLabFolder(dataDir) || [defaultDataDir(), accountDataDir()].includes(dataDir);
  return isKeptForLab ? join(dataDir, 'demo') : dataDir;
}

export function markDemoFolder(dataDir: string): void {
  createDataFolder(dataDir);
  writeFileSync(
    dataPaths(dataDir).demoMark,
    'This folder holds an Assay Bridge demo lab. All of its data is made up.\n',
  );
}

/** Takes the folder for one engine, and returns what frees it. The system frees it too if the process dies. */
export function lockDataFolder(dataDir: string): () => void {
  const busy = `Assay Bridge is already running on ${dataDir}. Use that one, or stop it first.`;
  return takeLock(dataPaths(dataDir).lock, { busy });
}

/** A server may run beside an engine. Its lock only keeps a restore away. */
export function shareDataFolder(dataDir: string): () => void {
  const busy = `A backup is being restored in ${dataDir}. Start the server when that has finished.`;
  return takeLock(dataPaths(dataDir).serverLock, { busy, shared: true });
}
