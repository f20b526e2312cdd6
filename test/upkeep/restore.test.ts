import { cpSync, existsSync, readdirSync, readFileSync, rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { listBackups } from '../../main/data-folder/backup-files.ts';
import { makeBackup } from '../../main/data-folder/make-backup.ts';
import { clearPendingRestores, pendingRestores } from '../../main/data-folder/pending-restores.ts';
import { connect } from '../../main/data-folder/sqlite.ts';
import { Store } from '../../main/store/store.ts';
import { restore } from '../../main/upkeep/restore.ts';
import { startBench, startEngine, startLims } from '../support/bench.ts';
import { runCli, startCli } from '../support/cli.ts';
import { column, damageMiddle } from '../support/databases.ts';
import { limsUser } from '../support/lims.ts';
import { tempDir } from '../support/temp.ts';

const cli = (dataDir, ...args) => runCli([...args, '--data-dir', dataDir]);
const refusal = (words) => ({ code: 1, stderr: expect.stringContaining(words) });
const NAMES = 'SELECT name FROM preferences ORDER BY name';

/** As after a crash: the backup holds "a", and "b" is only in the write-ahead log. */
async function crashedFolder() {
  const [live, dataDir] = [tempDir(), tempDir()];
  const store = Store.open(join(live, 'bridge.sqlite'));
  store.run("INSERT INTO preferences VALUES ('a', '1')");
  await makeBackup(join(live, 'bridge.sqlite'), 'manual');
  store.run("INSERT INTO preferences VALUES ('b', '2')");
  cpSync(live, dataDir, { recursive: true });
  store.close();
  return { dataDir, path: join(dataDir, 'bridge.sqlite') };
}

describe('restoring the bridge', () => {
  it('brings back a backup made while it ran, and the engine reads the later export again', async () => {
    const lims = await startLims();
    const bench = await startBench(lims);
    const { dataDir } = bench;
    const hplc = await bench.addInstrument('HPLC', { category: 'cannabinoids' });
    const [first, second] = [await lims.order(), await lims.order()];
    hplc.write('first.csv', [`${first.id},THCA,21.5,%`]);
    await expect.poll(async () => (await bench.counts()).results.delivered).toBe(1);
    expect(await cli(dataDir, 'backup')).toMatchObject({ code: 0 });
    hplc.write('second.csv', [`${second.id},THCA,18.25,%`]);
    await expect.poll(async () => (await bench.counts()).results.delivered).toBe(2);

    expect(await cli(dataDir, 'restore', 'bridge')).toMatchObject(refusal('is running'));
    await bench.stop();
    // On a slow machine, the daily backup may have come after it.
    const [name] = /bridge-\S+-manual\.sqlite/.exec((await cli(dataDir, 'backup', '--list')).stdout);
    const restored = await cli(dataDir, 'restore', 'bridge', '--from', name);
    expect(restored).toMatchObject({ code: 0, stdout: expect.stringContaining('backup: exports: 1,') });
    expect((await cli(dataDir, 'status')).stdout).toContain('Exports: 1 read');

    await bench.restart();
    await expect.poll(async () => (await bench.counts()).exports.read).toBe(2);
    expect(await lims.draft(first.id)).toEqual({ cannabinoids: { thca: 21.5 } });
    expect(await lims.draft(second.id)).toEqual({ cannabinoids: { thca: 18.25 } });
  });

  it('leaves a note until it is cleared, which keeps the time of the oldest loss', async () => {
    const { dataDir, path } = await crashedFolder();
    const [older] = listBackups(path);
    restore('bridge', { dataDir });
    await makeBackup(path, 'manual');
    expect(restore('bridge', { dataDir }).backup.name).not.toBe(older.name);
    expect(pendingRestores(dataDir)).toEqual([
      { database: 'bridge', backupAt: older.at, restoredAt: expect.any(String) },
    ]);
    clearPendingRestores(dataDir);
    expect(pendingRestores(dataDir)).toEqual([]);
  });

  it.each([
    ['is damaged', damageMiddle],
    ['is damaged (it is empty)', (path) => truncateSync(path, 0)],
    ['was made by a newer', (path) => connect(path).exec('PRAGMA user_version = 999').close()],
    ['There is no backup', (path) => rmSync(path)],
  ])('changes nothing where it has to say "%s"', async (words, spoil) => {
    const { dataDir, path } = await crashedFolder();
    spoil(listBackups(path)[0].path);
    expect(() => restore('bridge', { dataDir })).toThrow(words);
    expect(column(path, NAMES)).toEqual(['a', 'b']);
    expect(pendingRestores(dataDir)).toEqual([]);
    expect(existsSync(`${path}.restoring`)).toBe(false);
  });

  it('can be killed at each step: the engine never sees half, and a second run loses nothing', async () => {
    const states = [];
    for (let step = 1; !states.includes('finished'); step += 1) {
      const { dataDir, path } = await crashedFolder();
      const preload = `--require ${JSON.stringify(join(import.meta.dirname, 'kill-at-rename.cjs'))}`;
      const env = { NODE_OPTIONS: preload, KILL_AT_RENAME: String(step) };
      const { code } = await runCli(['restore', 'bridge', '--data-dir', dataDir], env);
      expect([0, null]).toContain(code);
      if (code === 0) states.push('finished');
      else if (existsSync(path)) {
        expect(column(path, NAMES)).toEqual(['a', 'b']);
        states.push('old');
      } else {
        expect(() => Store.open(path)).toThrow('assay-bridge restore bridge');
        states.push('none');
      }

      if (code !== 0) restore('bridge', { dataDir });
      expect(column(path, NAMES)).toEqual(['a']);
      expect(pendingRestores(dataDir)).toHaveLength(1);
      const setAside = readdirSync(join(dataDir, 'set-aside'));
      expect(setAside).toHaveLength(1);
      expect(column(join(dataDir, 'set-aside', setAside[0], 'bridge.sqlite'), NAMES)).toEqual(['a', 'b']);
    }
    expect([...new Set(states)]).toEqual(['old', 'none', 'finished']);
  });
});

describe('restoring the LIMS', () => {
  const numberOf = ({ orderId }) => Number(/\d+$/.exec(orderId)[0]);

  async function serve(dataDir) {
    const server = await startCli(['server', '--demo', '--data-dir', dataDir, '--port', '0']);
    const key = JSON.parse(readFileSync(join(dataDir, 'demo-keys.json'), 'utf8')).lab;
    return { ...limsUser(server.url, key), stop: server.stop };
  }

  it('hands out no number again, though nothing is left of the database that used it', async () => {
    const dataDir = tempDir();
    let lims = await serve(dataDir);
    const kept = await lims.order();
    await cli(dataDir, 'backup');
    expect(await cli(dataDir, 'restore', 'lims')).toMatchObject(refusal('is running'));

    // Twice from one backup, and each time with more orders than are reserved at once.
    for (const orders of [101, 1]) {
      let lost;
      for (let count = 0; count < orders; count += 1) lost = await lims.order();
      await lims.stop('SIGKILL');
      for (const suffix of ['', '-wal', '-shm']) rmSync(join(dataDir, `lims.sqlite${suffix}`));
      expect(await cli(dataDir, 'server', '--port', '0')).toMatchObject(refusal('restore lims'));
      expect(await cli(dataDir, 'restore', 'lims')).toMatchObject({ code: 0 });

      lims = await serve(dataDir);
      expect(await lims.sample(kept.id)).toMatchObject({ id: kept.id });
      await expect(lims.sample(lost.id)).rejects.toThrow('failed');
      expect(numberOf(await lims.order())).toBeGreaterThan(numberOf(lost));
    }
  });

  it("knows a backup from before the lab's key was renewed", async () => {
    const dataDir = tempDir();
    await (await serve(dataDir)).stop();
    await cli(dataDir, 'backup');
    expect(await cli(dataDir, 'lims', 'key', 'renew', '1')).toMatchObject({ code: 0 });
    const renewed = await serve(dataDir);
    const lost = await renewed.order();
    await renewed.stop();

    expect(await cli(dataDir, 'restore', 'lims')).toMatchObject({ code: 0 });
    expect(numberOf(await (await serve(dataDir)).order())).toBeGreaterThan(numberOf(lost));
  });

  it('asks for the last number on a new PC, even where a new LIMS has been started there', async () => {
    const [oldPc, newPc] = [tempDir(), tempDir()];
    await (await serve(oldPc)).stop();
    await cli(oldPc, 'backup');
    await (await serve(newPc)).stop();
    cpSync(join(oldPc, 'backups'), join(newPc, 'backups'), { recursive: true });

    expect(await cli(newPc, 'restore', 'lims')).toMatchObject(refusal('--last-order'));
    expect(await cli(newPc, 'restore', 'lims', '--last-order', '0742')).toMatchObject({ code: 0 });
    expect(numberOf(await (await serve(newPc)).order())).toBe(743);
  });

  it('stays refused while either of an engine and a server on one folder runs', async () => {
    const dataDir = tempDir();
    const engine = await startEngine(dataDir);
    const server = await startCli(['server', '--data-dir', dataDir, '--port', '0']);
    expect((await cli(dataDir, 'backup')).stdout).toMatch(/bridge-.*\n.*lims-/);
    await engine.stop();
    expect(() => restore('lims', { dataDir })).toThrow('is running');
    await server.stop();
    expect(restore('lims', { dataDir }).losses).toContainEqual({ what: 'orders', count: 0 });
  });
});
