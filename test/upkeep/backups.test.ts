import { copyFileSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, onTestFinished } from 'vitest';
import { backupOf, listBackups } from '../../main/data-folder/backup-files.ts';
import { makeBackup } from '../../main/data-folder/make-backup.ts';
import { openDatabase } from '../../main/data-folder/sqlite.ts';
import { startDailyBackups } from '../../main/upkeep/backups.ts';
import { DIST } from '../support/cli.ts';
import { column, damageMiddle, FILLED, MEGABYTE } from '../support/databases.ts';
import { tempDir } from '../support/temp.ts';

const DAY_MS = 24 * 60 * 60 * 1000;
const SILENT = { info() {}, warn() {}, error() {} };

function folder() {
  const dataDir = tempDir();
  const path = join(dataDir, 'bridge.sqlite');
  openDatabase(path, [FILLED]).close();
  mkdirSync(join(dataDir, 'backups'));
  return {
    dataDir,
    path,
    files: () => readdirSync(join(dataDir, 'backups')).sort(),
    /** Returns the backup's name. */
    plant(daysAgo, kind = 'daily') {
      const backup = backupOf(path, kind, new Date(Date.now() - daysAgo * DAY_MS).toISOString());
      copyFileSync(path, backup.path);
      return backup.name;
    },
  };
}

function start(dataDir, options = {}) {
  const timing = { firstLookMs: 0, lookEveryMs: 20 };
  const backups = startDailyBackups({ dataDir, assetsDir: DIST, log: SILENT, timing, ...options });
  onTestFinished(() => backups.stop());
  return backups;
}

describe('the daily backup', () => {
  it('copies both databases once, for their owner only, though an engine and a server both try', async () => {
    const { dataDir, path, files } = folder();
    const lims = openDatabase(join(dataDir, 'lims.sqlite'), [FILLED]);
    onTestFinished(() => lims.close());
    lims.exec("INSERT INTO notes VALUES (2001, 'only in the write-ahead log')");
    const both = [start(dataDir), start(dataDir)];
    await expect.poll(() => listBackups(lims.name)).toHaveLength(1);
    await sleep(200);
    await Promise.all(both.map((backups) => backups.stop()));

    const [bridgeCopy, limsCopy] = [listBackups(path)[0], listBackups(lims.name)[0]];
    expect(column(bridgeCopy.path, 'SELECT count(*) FROM notes')).toEqual([2000]);
    expect(column(limsCopy.path, 'SELECT count(*) FROM notes')).toEqual([2001]);
    expect(files()).toEqual([bridgeCopy.name, limsCopy.name]);
    expect(statSync(limsCopy.path).mode & 0o777).toBe(0o600);
    expect(both.map((backups) => backups.problem())).toEqual([null, null]);
  });

  it('keeps a week of them, and whatever else is in the folder but what a kill left', async () => {
    const { dataDir, path, files, plant } = folder();
    const earlier = [1.1, 2, 3, 4, 5, 6, 7, 8].map((daysAgo) => plant(daysAgo));
    plant(-400);
    const others = [plant(30, 'manual'), plant(60, 'upgrade'), 'mine.sqlite'];
    for (const name of ['mine.sqlite', 'bridge.sqlite.tmp'])
      writeFileSync(join(dataDir, 'backups', name), 'x');

    const backups = start(dataDir);
    await expect.poll(() => listBackups(path)[0].name).not.toBe(earlier[0]);
    await backups.stop();
    expect(files()).toEqual([listBackups(path)[0].name, ...earlier.slice(0, 6), ...others].sort());
  });

  it('reports a damaged database once, and removes no good backup for it', async () => {
    const { dataDir, path, files, plant } = folder();
    const good = [2, 3, 4, 5, 6, 7, 8].map((daysAgo) => plant(daysAgo));
    damageMiddle(path);
    let changes = 0;
    const backups = start(dataDir, { onChange: () => (changes += 1) });
    await expect.poll(() => backups.problem()).toMatch(/is damaged.*assay-bridge restore bridge/);
    await sleep(300);
    await backups.stop();
    expect(files()).toEqual(good.sort());
    expect(changes).toBe(1);
  });

  it('is skipped while it would eat into the reserve, and made afterwards', async () => {
    const { dataDir, path, files } = folder();
    const space = { total: 100 * MEGABYTE, free: 5 * MEGABYTE + statSync(path).size - 1 };
    const backups = start(dataDir, { measureSpace: () => space });
    await expect.poll(() => backups.problem()).toContain('has no room');
    expect(files()).toEqual([]);
    space.free += 1;
    await expect.poll(() => backups.problem()).toBeNull();
    expect(files()).toHaveLength(1);
  });
});

describe('a copy in several steps', () => {
  function largeDatabase() {
    const made = folder();
    const writer = openDatabase(made.path, [FILLED]);
    onTestFinished(() => writer.close());
    writer.exec(`CREATE TABLE ballast AS SELECT zeroblob(${20 * MEGABYTE})`);
    return { ...made, writer };
  }

  it('ends, as of its start, though the database is written between all of them', async () => {
    const { path, writer } = largeDatabase();
    const backup = await makeBackup(path, 'manual', () =>
      writer.exec("INSERT INTO notes (text) VALUES ('')"),
    );
    expect(column(backup.path, 'SELECT count(*) FROM notes')).toEqual([2000]);
    expect(column(path, 'SELECT count(*) FROM notes')[0]).toBeGreaterThan(2002);
  });

  it('leaves nothing when it is given up', async () => {
    const { path, files } = largeDatabase();
    let steps = 0;
    const giveUp = () => {
      steps += 1;
      if (steps === 2) throw new Error('Stopped');
    };
    await expect(makeBackup(path, 'manual', giveUp)).rejects.toThrow('Stopped');
    expect(files()).toEqual([]);
  });
});
