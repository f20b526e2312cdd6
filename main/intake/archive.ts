import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { open, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { hashOf } from '../basics/digest.ts';
import { codeOf, UserError } from '../basics/errors.ts';
import { flushFolder as flushFolderNow, NO_FOLDER_FLUSH_CODES } from '../data-folder/durable.ts';
import { isHeldOrDenied } from './file-errors.ts';

const SHA_256_HEX = /^[0-9a-f]{64}$/;
const OWNER_ONLY = 0o600;
/** On Windows a virus scanner holds a new file for a moment, which makes renaming it fail. */
const RENAME_RETRY_DELAYS_MS = [20, 100, 500, 2000];

export interface Archive {
  /** Resolves to the SHA-256 of the bytes, in hex, once they would survive a power cut. */
  put(bytes: Uint8Array): Promise<string>;
  /** Rejects rather than return anything but the bytes that were put. */
  read(hash: string): Promise<Uint8Array>;
}

/** Keeps the original bytes of every export, each in a file named by its hash. */
export function openArchive(dir: string): Archive {
  const flushNames = sharedRuns(() => flushFolder(dir));
  return {
    async put(bytes) {
      const hash = hashOf(bytes);
      const path = join(dir, hash);
      if (mkdirSync(dir, { recursive: true })) flushFolderNow(dirname(dir));
      // Comparing, and not just finding the name, lets the same export repair a damaged copy.
      const stored = existsSync(path) ? await readFile(path).catch(() => null) : null;
      if (!stored?.equals(bytes)) await writeWhole(path, bytes);
      await flushNames();
      return hash;
    },

    async read(hash) {
      if (!SHA_256_HEX.test(hash)) throw new Error(`"${hash}" is not the hash of an export.`);
      const path = join(dir, hash);
      const bytes = await readFile(path).catch((error) => {
        if (codeOf(error) !== 'ENOENT') throw error;
        throw new UserError(`The archived copy of this export is missing. Restore ${path} from a backup.`);
      });
      if (hashOf(bytes) !== hash) {
        throw new UserError(`The archived copy of this export is damaged. Restore ${path} from a backup.`);
      }
      return bytes;
    },
  };
}

/** Callers share a run of the work, but only one that starts after their call. */
function sharedRuns(work: () => Promise<void>): () => Promise<void> {
  let running: Promise<unknown> = Promise.resolve();
  let next: Promise<void> | null = null;

  function start(): Promise<void> {
    next = null;
    const run = work();
    running = run.catch(() => {});
    return run;
  }
  return () => {
    next ??= running.then(start);
    return next;
  };
}

async function writeWhole(path: string, bytes: Uint8Array): Promise<void> {
  const draft = `${path}.${randomUUID()}.tmp`;
  try {
    await writeFile(draft, bytes, { mode: OWNER_ONLY, flush: true });
    await renamePatiently(draft, path);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw error;
  }
}

async function renamePatiently(from: string, to: string): Promise<void> {
  for (const delayMs of RENAME_RETRY_DELAYS_MS) {
    try {
      return await rename(from, to);
    } catch (error) {
      if (!isHeldOrDenied(error)) throw error;
      await sleep(delayMs);
    }
  }
  await rename(from, to);
}

/** A new name is durable only once its folder is flushed. */
async function flushFolder(dir: string): Promise<void> {
  try {
    const handle = await open(dir, 'r');
    await handle.sync().finally(() => handle.close());
  } catch (error) {
    if (!NO_FOLDER_FLUSH_CODES.has(codeOf(error) ?? '')) throw error;
  }
}
