import { existsSync, readdirSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/** How many of each kind are kept. Apart, so that a run of one kind cannot push out another. */
const KEPT = { daily: 7, manual: 3, upgrade: 2 };
export type BackupKind = keyof typeof KEPT;

export interface Backup {
  name: string;
  path: string;
  kind: BackupKind;
  /** When the copy began. It holds everything from before then. */
  at: string;
}

const DAY_MS = 24 * 60 * 60 * 1000;
const KINDS: BackupKind[] = ['daily', 'manual', 'upgrade'];
const TIME_IN_NAME = /(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d\.\d{3}Z)/;

export function backupsFolder(dataDir: string): string {
  return join(dataDir, 'backups');
}

/** Windows allows no colon in a name. */
export function timeForName(at: string): string {
  return at.replaceAll(':', '-');
}

export function backupOf(databasePath: string, kind: BackupKind, at: string): Backup {
  const name = `${basename(databasePath, '.sqlite')}-${timeForName(at)}-${kind}.sqlite`;
  return { name, path: join(backupsFolder(dirname(databasePath)), name), kind, at };
}

/** Newest first. One that is dated days ahead was made under a wrong clock, and counts as the oldest. */
export function listBackups(databasePath: string): Backup[] {
  const folder = backupsFolder(dirname(databasePath));
  const names = existsSync(folder) ? readdirSync(folder).sort().reverse() : [];
  const backups = names.flatMap((name) => {
    const at = TIME_IN_NAME.exec(name)?.slice(1).join(':') ?? '';
    if (Number.isNaN(Date.parse(at))) return [];
    return KINDS.map((kind) => backupOf(databasePath, kind, at)).filter((backup) => backup.name === name);
  });
  const isAhead = (backup: Backup) => Number(ageOf(backup) <= -DAY_MS);
  return backups.sort((a, b) => isAhead(a) - isAhead(b));
}

export function isDailyBackupDue(databasePath: string): boolean {
  return !listBackups(databasePath).some(
    (backup) => backup.kind === 'daily' && Math.abs(ageOf(backup)) < DAY_MS,
  );
}

/** Call it only with a backup that has passed its check. */
export function removeOlderThan(databasePath: string, newest: Backup): void {
  const others = listBackups(databasePath).filter(
    ({ kind, name }) => kind === newest.kind && name !== newest.name,
  );
  for (const { path } of others.slice(KEPT[newest.kind] - 1)) rmSync(path, { force: true });
}

function ageOf({ at }: Backup): number {
  return Date.now() - Date.parse(at);
}
