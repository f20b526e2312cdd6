import * as fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { MAX_EXPORT_BYTES } from '../../main/formats/limits.ts';
import { readUnchanged } from '../../main/intake/watching/read-unchanged.ts';
import { scanFolder } from '../../main/intake/watching/scan.ts';
import { defaultTiming } from '../../main/intake/watching/timing.ts';
import { watchFolder } from '../../main/intake/watching/watch-folder.ts';
import { tempDir } from '../support/temp.ts';

// Real file calls, which a test can make fail as a Windows share would.
vi.mock('node:fs', { spy: true });
afterEach(() => vi.resetAllMocks());
const real = await vi.importActual('node:fs');

const NEVER = 600_000;
const QUICK = { scanIntervalMs: 20, eventDelayMs: 5, settleMs: 40, retryMs: 20, maxRetryMs: 80 };
const IN_THIS_THREAD = {
  scan: async (folder, options) => scanFolder(folder, options),
  read: async (folder, file) => readUnchanged(folder, file),
};
const failure = (code) => Object.assign(new Error(code), { code });

/** Watches as the engine does: a file is known once `onFile` has resolved. */
function watch(folder, { timing = {}, onFile = async (_file) => {}, ...options } = {}) {
  const known = new Set();
  const seen = { calls: [], files: [], healths: [], log: [] };
  const record = (level) => (_, message) => seen.log.push(`${level}: ${message}`);
  const watcher = watchFolder({
    folder,
    reader: IN_THIS_THREAD,
    mount: { wasMounted: () => false, setMounted() {} },
    filesAtOnce: 1,
    ...options,
    timing: { ...QUICK, doubtfulSettleMs: NEVER, ...timing },
    log: { info: record('info'), warn: record('warn'), error: record('error') },
    isKnown: (path, stamp) => known.has(`${path} ${stamp}`),
    onHealth: (health) => seen.healths.push(health),
    async onFiles(files) {
      seen.calls.push(files.map(({ path }) => path));
      for (const file of files) {
        await onFile(file);
        known.add(`${file.path} ${file.stamp}`);
        seen.files.push(file);
      }
      return new Map();
    },
  });
  onTestFinished(() => watcher.stop());
  return {
    ...watcher,
    ...seen,
    texts: () => seen.files.map(({ bytes }) => Buffer.from(bytes).toString()),
    health: () => seen.healths.at(-1),
    reason: () => seen.healths.at(-1)?.waiting[0]?.reason ?? '',
    async scans(count) {
      const target = seen.healths.length + count;
      await vi.waitUntil(() => seen.healths.length >= target, { timeout: 20_000, interval: 5 });
    },
  };
}

function folderWith(text) {
  const folder = tempDir();
  const path = join(folder, 'run.csv');
  fs.writeFileSync(path, text);
  return { folder, path };
}

test('hands a file over once, does not open it again, and writes nothing', async () => {
  const { folder } = folderWith('S1,12.75\n');
  const startedAt = Date.now();
  vi.mocked(fs.openSync).mockClear();
  const watcher = watch(folder);
  await expect.poll(watcher.texts).toEqual(['S1,12.75\n']);
  await watcher.scans(8);

  expect(watcher.files).toMatchObject([{ path: 'run.csv', size: 9 }]);
  expect(watcher.files[0].noticedAt).toBeGreaterThanOrEqual(startedAt);
  expect(vi.mocked(fs.openSync).mock.calls).toEqual([[join(folder, 'run.csv'), 'r']]);
  expect(fs.readdirSync(folder)).toEqual(['run.csv']);
  expect(watcher.health()).toEqual({
    state: 'watching',
    message: null,
    lastScanAt: expect.any(String),
    polled: false,
    ignoredCount: 0,
    waiting: [],
  });
});

test('an event brings a new file, and a changed one, without the periodic scan', async () => {
  const folder = tempDir();
  const watcher = watch(folder, { timing: { scanIntervalMs: NEVER } });
  await watcher.scans(2);
  fs.mkdirSync(join(folder, '1.D'));
  fs.writeFileSync(join(folder, '1.D/Report.TXT'), 'one\n');
  await expect.poll(watcher.texts).toEqual(['one\n']);
  fs.appendFileSync(join(folder, '1.D/Report.TXT'), 'two\n');
  await expect.poll(watcher.texts).toEqual(['one\n', 'one\ntwo\n']);
});

test('on a share, which has no events, the periodic scan or scanNow finds a file', async (context) => {
  context.skip(process.platform === 'win32', 'only elsewhere is //tmp a local folder');
  const folder = tempDir();
  const polled = watch(`/${folder}`);
  const asked = watch(`/${folder}`, { timing: { scanIntervalMs: NEVER } });
  await polled.scans(3);
  fs.writeFileSync(join(folder, 'run.csv'), 'one\n');
  await expect.poll(polled.texts).toEqual(['one\n']);
  expect(asked.files).toEqual([]);
  asked.scanNow();
  await expect.poll(asked.texts).toEqual(['one\n']);
});

test('a share waits out the 10 s for which Windows caches it, and a line with no end waits a minute', () => {
  expect(defaultTiming('share').settleMs).toBeGreaterThan(10_000);
  expect(defaultTiming('local').doubtfulSettleMs).toBe(60_000);
});

test('an old file that is there at the start waits too, even if the clock jumps', async () => {
  const { folder, path } = folderWith('one\n');
  fs.utimesSync(path, new Date(2020, 0), new Date(2020, 0));
  const watcher = watch(folder, { timing: { settleMs: NEVER } });
  await watcher.scans(2);
  vi.setSystemTime(Date.now() + 2 * NEVER);
  onTestFinished(() => vi.useRealTimers());
  await watcher.scans(8);
  expect(watcher.files).toEqual([]);
  expect(watcher.health().waiting).toEqual([]);
});

test('a file that keeps growing waits, and says so', async () => {
  const { folder, path } = folderWith('row\n');
  let growing = true;
  vi.mocked(fs.openSync).mockImplementation((...args) => {
    if (growing) fs.appendFileSync(path, 'row\n');
    return real.openSync(...args);
  });
  const watcher = watch(folder);
  await expect.poll(watcher.reason).toMatch(/still being written/);
  expect(watcher.files).toEqual([]);
  growing = false;
  await expect.poll(watcher.texts).toEqual([fs.readFileSync(path, 'utf8')]);
});

test('bytes are dropped if the file changes while they are read', async () => {
  const { folder, path } = folderWith('one\n');
  vi.mocked(fs.readFileSync).mockImplementationOnce((descriptor) => {
    const bytes = real.readFileSync(descriptor);
    fs.appendFileSync(path, 'two\n');
    return bytes;
  });
  await expect.poll(watch(folder).texts).toEqual(['one\ntwo\n']);
});

test('a writer that pauses after "12." of "12.75" is waited for', async () => {
  const { folder, path } = folderWith('S1,12.');
  const watcher = watch(folder);
  await expect.poll(watcher.reason).toMatch(/stop short/);
  fs.appendFileSync(path, '75\n');
  await expect.poll(watcher.texts).toEqual(['S1,12.75\n']);
});

test('a file that never gets its last line end is read after the longer wait', async () => {
  const startedAt = performance.now();
  const watcher = watch(folderWith('S1,12.75').folder, { timing: { doubtfulSettleMs: 400 } });
  await expect.poll(watcher.texts).toEqual(['S1,12.75']);
  expect(performance.now() - startedAt).toBeGreaterThanOrEqual(400);
});

test('a file that was sized first is read once it is filled, though its size and time stay', async () => {
  const { folder, path } = folderWith('S1,1\n\0\0\0\0\0');
  const time = new Date(2026, 2, 9);
  fs.utimesSync(path, time, time);
  const watcher = watch(folder, { timing: { doubtfulSettleMs: 50 } });
  await expect.poll(watcher.reason).toMatch(/still blank/);
  await watcher.scans(10);
  fs.writeFileSync(path, 'S1,1\nS2,2\n', { flag: 'r+' });
  fs.utimesSync(path, time, time);
  await expect.poll(watcher.texts).toEqual(['S1,1\nS2,2\n']);
});

test('a file that is emptied and rewritten is never handed over empty', async () => {
  const { folder, path } = folderWith('one\n');
  const watcher = watch(folder, { timing: { doubtfulSettleMs: 50 } });
  await expect.poll(watcher.texts).toEqual(['one\n']);
  fs.truncateSync(path);
  await expect.poll(watcher.reason).toMatch(/empty/);
  await watcher.scans(8);
  fs.writeFileSync(path, 'three\n');
  await expect.poll(watcher.texts).toEqual(['one\n', 'three\n']);
});

test('a file over the limit is handed over without its bytes', async () => {
  const { folder, path } = folderWith('');
  fs.truncateSync(path, MAX_EXPORT_BYTES + 1);
  const watcher = watch(folder);
  await expect.poll(() => watcher.files).toMatchObject([{ bytes: null, size: MAX_EXPORT_BYTES + 1 }]);
});

test('a backlog comes oldest first, one file at a time, however often a scan is asked for', async () => {
  const folder = tempDir();
  for (const [name, day] of Object.entries({ a: 3, b: 1, c: 2 })) {
    fs.writeFileSync(join(folder, name), `${name}\n`);
    fs.utimesSync(join(folder, name), new Date(2026, 0, day), new Date(2026, 0, day));
  }
  const steps = [];
  const watcher = watch(folder, {
    async onFile({ path }) {
      steps.push(`start ${path}`);
      watcher.scanNow();
      await sleep(30);
      steps.push(`end ${path}`);
    },
  });
  await expect.poll(() => steps).toEqual(['start b', 'end b', 'start c', 'end c', 'start a', 'end a']);
});

test.each(['EBUSY', 'EIO'])(
  'a busy file, which gives %s, is tried again, and holds up no other',
  async (code) => {
    const { folder, path } = folderWith('first\n');
    fs.utimesSync(path, new Date(2020, 0), new Date(2020, 0));
    fs.writeFileSync(join(folder, 'second.csv'), 'second\n');
    vi.mocked(fs.openSync).mockImplementation((file, flags) => {
      if (file === path) throw failure(code);
      return real.openSync(file, flags);
    });
    const watcher = watch(folder);
    await expect.poll(watcher.texts).toEqual(['second\n']);
    await watcher.scans(10);
    expect(watcher.health().waiting).toEqual([
      { path: 'run.csv', reason: expect.stringMatching(/cannot be read/) },
    ]);
    expect(watcher.log).toEqual(['warn: A file must wait']);
    vi.mocked(fs.openSync).mockReset();
    await expect.poll(watcher.texts).toEqual(['second\n', 'first\n']);
  },
);

test('a file that onFile rejects comes again, after longer and longer waits', async () => {
  const times = [];
  const watcher = watch(folderWith('one\n').folder, {
    timing: { retryMs: 50, maxRetryMs: NEVER },
    async onFile() {
      if (times.push(performance.now()) <= 3) throw new Error('The disk is full.');
    },
  });
  await expect.poll(watcher.texts).toEqual(['one\n']);
  for (const [index, wait] of [50, 100, 200].entries()) {
    expect(times[index + 1] - times[index]).toBeGreaterThanOrEqual(wait);
  }
  expect(watcher.healths.flatMap(({ waiting }) => waiting)[0].reason).toContain('The disk is full.');
});

test('a lost folder is logged once, and on its return only new files are handed over', async () => {
  const folder = join(tempDir(), 'exports');
  fs.mkdirSync(folder);
  for (let run = 0; run < 50; run++) fs.writeFileSync(join(folder, `${run}.csv`), `${run}\n`);
  const watcher = watch(folder);
  await expect.poll(() => watcher.files.length).toBe(50);

  fs.renameSync(folder, `${folder}-away`);
  await watcher.scans(10);
  expect(watcher.health()).toMatchObject({
    state: 'unreachable',
    message: expect.stringContaining('not found'),
    lastScanAt: watcher.healths.findLast(({ state }) => state === 'watching').lastScanAt,
  });

  fs.writeFileSync(join(`${folder}-away`, 'new.csv'), 'new\n');
  fs.renameSync(`${folder}-away`, folder);
  await expect.poll(() => watcher.texts().slice(50)).toEqual(['new\n']);
  expect(watcher.log).toEqual(['warn: The folder cannot be read', 'info: The folder can be read again']);
});

test('a folder that goes in the middle of a backlog does not log every file', async () => {
  const folder = join(tempDir(), 'exports');
  fs.mkdirSync(folder);
  for (let run = 0; run < 20; run++) fs.writeFileSync(join(folder, `${run}.csv`), `${run}\n`);
  const watcher = watch(folder, { onFile: async () => fs.rmSync(folder, { recursive: true }) });
  await expect.poll(() => watcher.health()?.state).toBe('unreachable');
  expect(watcher.log).toEqual(['warn: A file must wait', 'warn: The folder cannot be read']);
});

test('events work again once a lost folder is back', async () => {
  const folder = join(tempDir(), 'exports');
  const watcher = watch(folder, { timing: { scanIntervalMs: NEVER } });
  for (const text of ['one\n', 'two\n']) {
    fs.rmSync(folder, { recursive: true, force: true });
    watcher.scanNow();
    await expect.poll(() => watcher.health()?.state).toBe('unreachable');
    fs.mkdirSync(folder);
    watcher.scanNow();
    await watcher.scans(2);
    fs.writeFileSync(join(folder, 'run.csv'), text);
    await expect.poll(watcher.texts).toContain(text);
  }
});

test('scanning goes on after one listing fails', async () => {
  vi.mocked(fs.readdirSync).mockImplementationOnce(() => {
    throw failure('ECONNRESET');
  });
  const watcher = watch(folderWith('one\n').folder);
  await expect.poll(watcher.texts).toEqual(['one\n']);
  expect(watcher.healths[0]).toMatchObject({
    state: 'unreachable',
    message: expect.stringContaining('ECONNRESET'),
  });
});

test('a part of the folder that cannot be read shows in its health, and once in the log', async () => {
  const { folder } = folderWith('one\n');
  fs.symlinkSync(join(folder, 'gone'), join(folder, 'share'), 'junction');
  const watcher = watch(folder);
  await expect.poll(watcher.texts).toEqual(['one\n']);
  expect(watcher.health()).toMatchObject({ state: 'watching', waiting: [{ path: 'share' }] });
  expect(watcher.log).toEqual(['warn: Part of a folder cannot be read']);
});

test.each(['scan', 'read'])(
  'a hung %s is reported, is not repeated, and does not hold up stop',
  async (name) => {
    let release;
    const hung = new Promise((resolve) => {
      release = resolve;
    });
    const call = vi.fn((...args) => hung.then(() => IN_THIS_THREAD[name](...args)));
    const watcher = watch(folderWith('one\n').folder, {
      timing: { stallMs: 300 },
      reader: { ...IN_THIS_THREAD, [name]: call },
    });
    await expect.poll(() => watcher.health()?.message ?? '').toMatch(/not answering/);
    expect(call).toHaveBeenCalledTimes(1);

    await watcher.stop();
    const reports = watcher.healths.length;
    release();
    await sleep(150);
    expect(watcher.files).toEqual([]);
    expect(watcher.healths).toHaveLength(reports);
  },
);

test('stop waits for a running onFile, and starts no other', async () => {
  const { folder } = folderWith('one\n');
  fs.writeFileSync(join(folder, 'second.csv'), 'two\n');
  let stopped;
  const watcher = watch(folder, {
    async onFile() {
      await sleep(1);
      stopped = watcher.stop().then(() => watcher.files.length);
      await sleep(100);
    },
  });
  await expect.poll(() => stopped).toBe(1);
  await sleep(150);
  expect(watcher.files).toHaveLength(1);
});

test('a backlog comes several files at a time, oldest first, and a large file waits for no other', async () => {
  const folder = tempDir();
  for (const [day, name] of ['e', 'd', 'c', 'large', 'b', 'a'].entries()) {
    fs.writeFileSync(join(folder, name), '\n'.repeat(name === 'large' ? 2 ** 20 : 1));
    fs.utimesSync(join(folder, name), new Date(2026, 0, day + 1), new Date(2026, 0, day + 1));
  }
  const watcher = watch(folder, { filesAtOnce: 3 });
  await expect.poll(() => watcher.calls).toEqual([['e', 'd', 'c'], ['large'], ['b', 'a']]);
});

test('events come from a subfolder that was replaced by another of its name', async () => {
  const folder = tempDir();
  fs.mkdirSync(join(folder, 'today/1.D'), { recursive: true });
  const watcher = watch(folder, { timing: { scanIntervalMs: NEVER } });
  await watcher.scans(2);
  fs.renameSync(join(folder, 'today'), join(folder, 'yesterday'));
  fs.mkdirSync(join(folder, 'today/1.D'), { recursive: true });
  // The events of the swap may all share one scan. Any further scan must be over before the file comes.
  await watcher.scans(1);
  await sleep(300);
  fs.writeFileSync(join(folder, 'today/1.D/run.csv'), 'one\n');
  await expect.poll(watcher.texts).toEqual(['one\n']);
});

test('a file waits on while other subfolders change, and is forgotten when its own goes', async () => {
  const folder = tempDir();
  fs.mkdirSync(join(folder, 'a'));
  fs.writeFileSync(join(folder, 'a/empty.csv'), '');
  const watcher = watch(folder);
  await expect.poll(watcher.reason).toContain('empty');
  fs.writeFileSync(join(folder, 'run.csv'), 'one\n');
  await expect.poll(watcher.texts).toEqual(['one\n']);
  expect(watcher.reason()).toContain('empty');
  fs.rmSync(join(folder, 'a'), { recursive: true });
  await expect.poll(watcher.reason).toBe('');
});

test('a large folder is scanned less often only while it has events', async () => {
  const folder = tempDir();
  for (let index = 0; index <= 500; index++) fs.writeFileSync(join(folder, `${index}.txt`), '');
  const options = { filter: { include: ['*.csv'] }, timing: { largeScanIntervalMs: NEVER } };
  const [withEvents, polled] = [watch(folder, options), watch(folder, { ...options, polling: true })];
  await polled.scans(6);
  expect(withEvents.healths.length).toBeLessThanOrEqual(2);
  fs.writeFileSync(join(folder, 'run.csv'), 'one\n');
  await expect.poll(withEvents.texts).toEqual(['one\n']);
});

test('a doubt is not waited out by time that passes after the read', async () => {
  const folder = tempDir();
  real.writeFileSync(join(folder, 'run.csv'), 'Sample,Result\n');
  const waited = [];
  async function onFile({ mustWait }) {
    await sleep(1100);
    waited.push(mustWait({ reason: 'It has shrunk.', until: 'shrunkSettleMs' }));
  }
  watch(folder, { onFile, timing: { shrunkSettleMs: 1000 } });
  await expect.poll(() => waited).toEqual([true]);
});
