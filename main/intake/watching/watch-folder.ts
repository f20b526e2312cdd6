import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { FolderHealth } from '../../../shared/contract/overview.ts';
import { messageOf, UserError } from '../../basics/errors.ts';
import type { Log } from '../../data-folder/log.ts';
import { explainFileError, isHeldOrDenied } from '../file-errors.ts';
import { createChangeHints } from './change-hints.ts';
import { createHealthReporter } from './folder-health.ts';
import type { FolderReader } from './folder-reader.ts';
import type { FileFilter, FoundFile, Listing } from './scan.ts';
import { createScanLoop } from './scan-loop.ts';
import { type Candidate, createSettler, type Doubt } from './settle.ts';
import { notAnswering, noticingStall } from './stall.ts';
import { defaultTiming, type WatchTiming } from './timing.ts';
import { trackUnknownFiles } from './unknown-files.ts';

export type { WatchTiming };

export interface SettledFile extends FoundFile {
  /** Null for a file larger than `MAX_EXPORT_BYTES`, which is never read. */
  bytes: Uint8Array | null;
  /** `Date.now()` when this stamp was first seen. */
  noticedAt: number;
  /** Whether it has been unchanged too briefly for this doubt. If so, it is handed over again later. */
  mustWait(doubt: Doubt): boolean;
}

export interface WatchOptions {
  folder: string;
  reader: Pick<FolderReader, 'scan' | 'read'>;
  filter?: FileFilter;
  /** Treats the folder as a share, whatever it seems to be. */
  polling?: boolean;
  /** Remembers whether a drive was mounted on the folder, which tells a lost share from an emptied folder. */
  mount: { wasMounted(): boolean; setMounted(mounted: boolean): void };
  /** The only record of what is done: a file is handed over until this says that it is known. */
  isKnown(path: string, stamp: string): boolean;
  /** A file has begun to wait, so there is the settle time to get ready for it. */
  onNotice?(): void;
  /** The most that one call of `onFiles` gets. */
  filesAtOnce: number;
  /** Gets the files oldest first, in one call at a time. It gives any errors by path, and gets those files again. */
  onFiles(files: SettledFile[]): Promise<Map<string, unknown>>;
  onHealth(health: FolderHealth): void;
  log: Log;
  timing?: Partial<WatchTiming>;
}

export interface FolderWatch {
  scanNow(): void;
  /** Waits for a running `onFiles`, but not for a file call. No callback is made afterwards. */
  stop(): Promise<void>;
}

interface Taken {
  candidate: Candidate;
  bytes: Uint8Array | null;
}

const LARGE_FOLDER_FILES = 500;
/** Files that are handed over together are in memory together. */
const BYTES_AT_ONCE = 2 ** 20;

/** Hands over each file of a folder once it is finished, and again whenever it changes. It only reads. */
export function watchFolder(options: WatchOptions): FolderWatch {
  const { folder, reader, filter, mount, filesAtOnce, onFiles, onHealth, log } = options;
  const stopping = new AbortController();
  const { signal } = stopping;
  let isShare = options.polling ?? false;
  const timing = () => ({ ...defaultTiming(isShare ? 'share' : 'local'), ...options.timing });
  const unknown = trackUnknownFiles(options.isKnown, signal);
  const settler = createSettler(timing);
  const health = createHealthReporter(folder, onHealth, log);
  const loop = createScanLoop(scan);
  const hints = createChangeHints(folder, () => loop.request(restMs), log);
  /** The least pause between scans. It grows with the tree, so that a busy folder cannot hog its disk. */
  let restMs = timing().eventDelayMs;
  let handingOver = Promise.resolve(new Map<string, unknown>());

  async function scan(): Promise<number> {
    try {
      const listing = await list();
      if (settler.observe(await unknown.update(listing))) options.onNotice?.();
      const due = settler.due();
      // A backlog can take minutes, and the folder's state should not wait for it.
      if (due.length > 0) health.watching(settler.waiting());
      await takeInTurn(due);
      signal.throwIfAborted();
      health.watching(settler.waiting());
      const isRestful = listing.fileCount > LARGE_FOLDER_FILES && hints.isWorking();
      const intervalMs = isRestful ? timing().largeScanIntervalMs : timing().scanIntervalMs;
      return Math.min(intervalMs, Math.max(restMs, settler.nextDueAt() - performance.now()));
    } catch (error) {
      reportUnreachable(error instanceof UserError ? error.message : `The scan failed: ${messageOf(error)}`);
      return timing().scanIntervalMs;
    }
  }

  async function list(): Promise<Listing> {
    let startedAt: number | undefined;
    const listing = await reportingStall((onProgress) =>
      reader.scan(folder, { ...filter, unless: unknown.digest() }, () => {
        // The wait for its turn says nothing of this folder's size.
        startedAt ??= performance.now();
        onProgress();
      }),
    );
    signal.throwIfAborted();
    if (listing.fileCount === 0 && !listing.isMountPoint && mount.wasMounted()) {
      throw new UserError(
        `The folder ${folder} is empty because its drive is not mounted. Connect it again.`,
      );
    }
    mount.setMounted(listing.isMountPoint);
    restMs = Math.max(timing().eventDelayMs, startedAt === undefined ? 0 : performance.now() - startedAt);

    // A share's events are unreliable, and starting to watch a hung one would hang this thread.
    isShare = options.polling || listing.onNetwork;
    const isPolled = isShare || listing.isTooLargeForEvents;
    if (isPolled) hints.stop();
    else hints.start();
    health.scanned(listing, isPolled);
    return listing;
  }

  function reportingStall<Value>(work: (onProgress: () => void) => Promise<Value>): Promise<Value> {
    return noticingStall(timing().stallMs, () => reportUnreachable(notAnswering(folder)), work);
  }

  function reportUnreachable(message: string): void {
    hints.stop();
    if (!signal.aborted) health.unreachable(message);
  }

  async function takeInTurn(due: Candidate[]): Promise<void> {
    const taken: Taken[] = [];
    for (const candidate of due) {
      if (signal.aborted) return;
      try {
        taken.push(...(await take(candidate)));
      } catch (error) {
        retryLater(candidate, `It cannot be read: ${explainFileError(error)}`);
        // The drive may be gone. The next scan finds out, before every other file fails the same way.
        if (!isHeldOrDenied(error)) break;
      }
      const size = taken.reduce((sum, { bytes }) => sum + (bytes?.length ?? 0), 0);
      if (taken.length >= filesAtOnce || size >= BYTES_AT_ONCE) await handOver(taken.splice(0));
    }
    await handOver(taken);
  }

  /** Nothing if the file must wait on. */
  async function take(candidate: Candidate): Promise<Taken[]> {
    settler.beginRead(candidate);
    const read = await reportingStall(() => reader.read(folder, candidate.file));
    if (read === 'changed') {
      settler.restart(candidate);
      return [];
    }
    return read.bytes && !settler.admit(candidate, read.bytes) ? [] : [{ candidate, bytes: read.bytes }];
  }

  async function handOver(taken: Taken[]): Promise<void> {
    if (signal.aborted || taken.length === 0) return;
    const waiting = new Set<Candidate>();
    const files = taken.map(({ candidate, bytes }): SettledFile => {
      const mustWait = (doubt: Doubt) => {
        if (settler.mustWait(candidate, doubt)) waiting.add(candidate);
        return waiting.has(candidate);
      };
      return { ...candidate.file, bytes, noticedAt: candidate.noticedAt, mustWait };
    });
    handingOver = onFiles(files).catch((error) => new Map(files.map(({ path }) => [path, error])));
    const errors = await handingOver;

    for (const { candidate } of taken) {
      const { path } = candidate.file;
      if (errors.has(path)) {
        retryLater(
          candidate,
          `It could not be taken in, and will be tried again: ${messageOf(errors.get(path))}`,
        );
      } else if (!waiting.has(candidate)) {
        settler.finish(candidate);
      }
    }
    await yieldToEventLoop();
  }

  function retryLater(candidate: Candidate, reason: string): void {
    if (signal.aborted) return;
    if (reason !== candidate.reason)
      log.warn({ folder, path: candidate.file.path, reason }, 'A file must wait');
    settler.retryLater(candidate, reason);
  }

  loop.request(0);
  return {
    scanNow: () => loop.request(0),
    async stop() {
      stopping.abort();
      loop.stop();
      hints.stop();
      await handingOver;
    },
  };
}
