import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { nodeHost } from '../../main/cli/node-host.ts';
import { createDiskGuard, measureDisk } from '../../main/data-folder/disk.ts';
import { openLab } from '../../main/lab.ts';
import { countWork } from '../../main/store/counts.ts';
import { settingsFileSchema } from '../../shared/settings.ts';
import { startLims } from '../support/bench.ts';
import { DIST } from '../support/cli.ts';
import { MEGABYTE } from '../support/databases.ts';
import { tempDir } from '../support/temp.ts';

const GIGABYTE = 1024 * MEGABYTE;
const withCode = (code) => Object.assign(new Error(code), { code });

function guardOn(space) {
  const clock = { ms: 0 };
  return { clock, disk: createDiskGuard('data', { measureSpace: () => space, now: () => clock.ms }) };
}

describe('the disk guard', () => {
  it.each([
    [100 * GIGABYTE, 64 * MEGABYTE],
    [100 * MEGABYTE, 5 * MEGABYTE],
  ])('keeps a reserve on a disk of %d bytes of %d', async (total, reserve) => {
    const space = { total, free: reserve + 4000 };
    const { disk } = guardOn(space);
    await disk.ensureRoom(1000);
    expect(disk.problem()).toBeNull();
    await expect(disk.ensureRoom(1001)).rejects.toThrow('Free some space');
    expect(disk.problem()).toContain('is full');
    space.free += 4;
    expect(disk.problem()).toBeNull();
  });

  it.each(['ENOSPC', 'EDQUOT', 'SQLITE_FULL'])('reports %s until it has stopped coming', (code) => {
    const { disk, clock } = guardOn({ total: GIGABYTE, free: GIGABYTE });
    disk.noteFailure(withCode('EACCES'));
    expect(disk.problem()).toBeNull();
    disk.noteFailure(withCode(code));
    clock.ms += 60_000;
    expect(disk.problem()).toContain('is full');
    clock.ms += 60_000;
    expect(disk.problem()).toBeNull();
  });

  it('measures a real disk, and lets work go on where it cannot', async () => {
    const { free, total } = measureDisk(tempDir());
    expect(free).toBeGreaterThan(0);
    expect(total).toBeGreaterThanOrEqual(free);
    await expect(createDiskGuard(join(tempDir(), 'absent')).ensureRoom(GIGABYTE)).resolves.toBeUndefined();
  });
});

async function labWith(measureSpace) {
  const lims = await startLims();
  const [dataDir, folder] = [tempDir(), join(tempDir(), 'exports')];
  mkdirSync(folder);
  const env = { ASSAY_BRIDGE_API_KEY: lims.key.apiKey, ASSAY_BRIDGE_API_SECRET: lims.key.apiSecret };
  const instruments = [{ name: 'HPLC', folder, category: 'cannabinoids', basis: 'sample' }];
  const lab = await openLab(nodeHost(DIST, env), {
    dataDir,
    measureSpace,
    settings: settingsFileSchema.parse({ lims: { url: lims.url }, instruments }),
    timing: {
      watch: { settleMs: 40, scanIntervalMs: 100, retryMs: 50, maxRetryMs: 50 },
      sync: { pollMs: 100, firstRetryMs: 20, longestRetryMs: 100 },
    },
  });
  onTestFinished(() => lab.close());
  return {
    lab,
    lims,
    counts: () => countWork(lab.store),
    waiting: () => lab.intake.healthOf(1).waiting,
    write: (name, rows) =>
      writeFileSync(join(folder, name), `Sample,Analyte,Result,Unit\n${rows.join('\n')}\n`),
  };
}

describe('a full disk', () => {
  it('makes a file wait while the outbox goes on, and reads it once there is room', async () => {
    const space = { total: GIGABYTE, free: GIGABYTE };
    const { lab, lims, counts, waiting, write } = await labWith(() => space);
    const [first, second] = [await lims.order(), await lims.order()];
    lims.onSubmit = () => new Response('Away', { status: 503 });
    write('first.csv', [`${first.id},THCA,21.5,%`]);
    await expect.poll(() => counts().results.queued).toBe(1);

    space.free = MEGABYTE;
    write('second.csv', [`${second.id},THCA,18.25,%`]);
    await expect.poll(waiting).toEqual([{ path: 'second.csv', reason: expect.stringContaining('is full') }]);
    expect(lab.disk.problem()).toContain(lab.dataDir);
    lims.onSubmit = undefined;
    await expect.poll(() => lims.draft(first.id)).toEqual({ cannabinoids: { thca: 21.5 } });
    expect(counts().exports.read).toBe(1);

    space.free = GIGABYTE;
    await expect.poll(() => lims.draft(second.id)).toEqual({ cannabinoids: { thca: 18.25 } });
    expect(lab.disk.problem()).toBeNull();
  });

  it('that only SQLite notices stores no part of the file, and then all of it', async () => {
    const { lab, lims, counts, waiting, write } = await labWith(undefined);
    const { id } = await lims.order();
    await lab.connection.caughtUpTo(Date.now());
    // A limit below the present size is raised to that size.
    lab.store.get('PRAGMA max_page_count = 1');
    const others = Array.from({ length: 99 }, (_, index) => `Unordered ${index},THCA,1.5,%`);
    write('run.csv', [...others, `${id},THCA,21.5,%`]);
    await expect.poll(waiting).toEqual([{ path: 'run.csv', reason: expect.stringContaining('is full') }]);
    expect(lab.disk.problem()).toContain('is full');
    expect(counts()).toMatchObject({ exports: { read: 0, refused: 0 }, results: { held: 0 } });

    lab.store.get('PRAGMA max_page_count = 1000000');
    await expect.poll(() => lims.draft(id)).toEqual({ cannabinoids: { thca: 21.5 } });
    expect(counts()).toMatchObject({ exports: { read: 1, refused: 0 }, results: { held: 99 } });
  });
});
