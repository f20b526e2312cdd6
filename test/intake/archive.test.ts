import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { open, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openArchive } from '../../main/intake/archive.ts';
import { tempDir } from '../support/temp.ts';

// Real file calls, which a test can make fail as Windows or a full disk would.
vi.mock('node:fs/promises', { spy: true });

const ABC = Buffer.from('abc');
/** The example of FIPS 180. */
const ABC_HASH = 'ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad';

test('stores bytes under their SHA-256, in a folder that it makes, for a later run to read', async () => {
  const dir = join(tempDir(), 'data', 'archive');
  expect(await openArchive(dir).put(ABC)).toBe(ABC_HASH);
  expect(await openArchive(dir).read(ABC_HASH)).toEqual(ABC);
});

test('keeps one copy of bytes that are put at once, and does not write it again', async () => {
  const dir = tempDir();
  const archive = openArchive(dir);
  await Promise.all([archive.put(ABC), archive.put(ABC), archive.put(ABC)]);
  const { ino } = statSync(join(dir, ABC_HASH));
  await archive.put(ABC);
  expect(readdirSync(dir)).toEqual([ABC_HASH]);
  expect(statSync(join(dir, ABC_HASH)).ino).toBe(ino);
});

test('refuses a damaged or missing copy, and the same export repairs it', async () => {
  const dir = tempDir();
  const archive = openArchive(dir);
  await archive.put(ABC);
  writeFileSync(join(dir, ABC_HASH), 'abd');
  await expect(archive.read(ABC_HASH)).rejects.toThrow(/is damaged\. Restore/);
  await archive.put(ABC);
  expect(await archive.read(ABC_HASH)).toEqual(ABC);
  rmSync(join(dir, ABC_HASH));
  await expect(archive.read(ABC_HASH)).rejects.toThrow(/is missing\. Restore/);
});

test('takes only a hash for a name', async () => {
  await expect(openArchive(tempDir()).read('../notes.txt')).rejects.toThrow(/not the hash/);
});

test('waits for a virus scanner to let go of the new file', async () => {
  const archive = openArchive(tempDir());
  vi.mocked(rename).mockRejectedValueOnce(Object.assign(new Error('held'), { code: 'EPERM' }));
  expect(await archive.read(await archive.put(ABC))).toEqual(ABC);
});

test('rejects, and leaves nothing behind, when the copy cannot be finished', async () => {
  const dir = tempDir();
  vi.mocked(rename).mockRejectedValueOnce(Object.assign(new Error('disk full'), { code: 'ENOSPC' }));
  await expect(openArchive(dir).put(ABC)).rejects.toThrow('disk full');
  expect(readdirSync(dir)).toEqual([]);
});

test('a put never relies on a flush of the folder that began before its file was named', async () => {
  const dir = tempDir();
  const archive = openArchive(dir);
  const real = await vi.importActual('node:fs/promises');
  const namesAtFlush = [];
  let later;
  vi.mocked(open).mockImplementation(async (path, flags) => {
    namesAtFlush.push(readdirSync(dir));
    if (!later) {
      later = archive.put(ABC);
      await expect.poll(() => readdirSync(dir)).toContain(ABC_HASH);
    }
    return real.open(path, flags);
  });
  onTestFinished(() => vi.mocked(open).mockReset());
  await archive.put(Buffer.from('first'));
  await later;
  expect(namesAtFlush.map((names) => names.includes(ABC_HASH))).toEqual([false, true]);
});
