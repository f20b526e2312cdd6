import { existsSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { listBackups } from '../../main/data-folder/backup-files.ts';
import { connect, openDatabase, openDatabaseToRead } from '../../main/data-folder/sqlite.ts';
import { runCli } from '../support/cli.ts';
import { column, damageMiddle, FILLED } from '../support/databases.ts';
import { tempDir } from '../support/temp.ts';

const FIRST = "CREATE TABLE notes (text TEXT); INSERT INTO notes VALUES ('kept')";
const SECOND = 'ALTER TABLE notes ADD COLUMN author TEXT';
const SYNCHRONOUS_FULL = 2;

function databaseAt(migrations) {
  const path = join(tempDir(), 'bridge.sqlite');
  openDatabase(path, migrations).close();
  return path;
}

describe('opening a database', () => {
  it('commits durably after a reopen too', () => {
    const database = openDatabase(databaseAt([FIRST]), [FIRST]);
    database.exec("INSERT INTO notes VALUES ('more')");
    expect(database.pragma('synchronous', { simple: true })).toBe(SYNCHRONOUS_FULL);
    database.close();
  });

  it('refuses one from a newer version', () => {
    expect(() => openDatabase(databaseAt([FIRST, SECOND]), [FIRST])).toThrow(
      /written by a newer Assay Bridge.*assay-bridge restore bridge/,
    );
  });

  it.each([
    ['overwritten', 'is damaged', (path) => writeFileSync(path, 'This is not a database. '.repeat(100))],
    ['damaged in the middle', 'is damaged', damageMiddle],
    ['cut in half', 'is damaged', (path) => truncateSync(path, statSync(path).size / 2)],
    ['cut to one byte', 'is damaged', (path) => truncateSync(path, 1)],
    ['cut to nothing', 'is damaged', (path) => truncateSync(path, 0)],
    ['deleted', 'is missing', (path) => rmSync(path)],
  ])('refuses one that was %s, and leaves it as it is', (_, words, spoil) => {
    const path = databaseAt([FILLED]);
    spoil(path);
    const content = () => existsSync(path) && readFileSync(path, 'hex');
    const before = content();
    expect(() => openDatabase(path, [FILLED])).toThrow(new RegExp(`${words}.*assay-bridge restore bridge`));
    expect(content()).toBe(before);
  });

  it('refuses to make a new one in a folder that has only its backups', () => {
    const path = databaseAt([FIRST]);
    openDatabase(path, [FIRST, SECOND]).close();
    for (const file of [path, `${path}.created`]) rmSync(file);
    expect(() => openDatabase(path, [FIRST, SECOND])).toThrow('is missing');
  });

  it('keeps the write-ahead log of one that was emptied', () => {
    const path = databaseAt([FIRST]);
    truncateSync(path, 0);
    writeFileSync(`${path}-wal`, 'the last commits');
    expect(() => openDatabase(path, [FIRST])).toThrow('is damaged');
    expect(() => openDatabaseToRead(path, [FIRST])).toThrow('is damaged');
    expect(readFileSync(`${path}-wal`, 'utf8')).toBe('the last commits');
  });

  it('finishes one whose creation was cut short, which `status` meanwhile counts as nothing', async () => {
    const path = join(tempDir(), 'bridge.sqlite');
    const status = () => runCli(['status', '--data-dir', dirname(path)]);
    const nothing = { code: 0, stdout: expect.stringContaining('Exports: 0 read') };
    writeFileSync(path, '');
    expect(await status()).toMatchObject(nothing);

    const creator = connect(path);
    creator.pragma('journal_mode = WAL');
    creator.exec(`BEGIN IMMEDIATE; ${FIRST}; PRAGMA user_version = 1`);
    expect(await status()).toMatchObject(nothing);
    creator.close();

    openDatabase(path, [FIRST]).close();
    expect(column(path, 'SELECT text FROM notes')).toEqual(['kept']);
  });
});

describe('an upgrade', () => {
  it('runs only the migrations that are new, after a backup of the version before', () => {
    const path = databaseAt([FIRST]);
    openDatabase(path, [FIRST]).close();
    expect(listBackups(path)).toEqual([]);

    const database = openDatabase(path, [FIRST, SECOND]);
    expect(database.prepare('SELECT * FROM notes').all()).toEqual([{ text: 'kept', author: null }]);
    database.close();
    const [backup] = listBackups(path);
    expect(column(backup.path, 'PRAGMA user_version')).toEqual([1]);
    expect(column(backup.path, 'SELECT text FROM notes')).toEqual(['kept']);
    expect(statSync(backup.path).mode & 0o777).toBe(0o600);
  });

  it('does not run where no backup can be made', () => {
    const path = databaseAt([FIRST]);
    writeFileSync(join(dirname(path), 'backups'), 'a file in the place of the folder');
    expect(() => openDatabase(path, [FIRST, SECOND])).toThrow('could not be backed up first');
    expect(column(path, 'PRAGMA user_version')).toEqual([1]);
  });

  it('that fails leaves a database that the version before still opens', () => {
    const path = databaseAt([FIRST]);
    expect(() => openDatabase(path, [FIRST, SECOND, 'DELETE FROM notes; NOT SQL'])).toThrow('syntax error');
    const database = openDatabase(path, [FIRST]);
    expect(database.prepare('SELECT * FROM notes').all()).toEqual([{ text: 'kept' }]);
    database.close();
  });
});
