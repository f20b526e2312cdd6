import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { byPath, type ListingDigest, partOfFile } from './listing-parts.ts';
import type { FoundFile, Listing } from './scan.ts';

/** At a start, every folder takes this many in the same turn of the event loop. */
const LOOKUPS_AT_A_TIME = 100;

/** Keeps a folder's files that are not dealt with yet, so that a listing's unchanged parts cost no look-ups. */
export function trackUnknownFiles(isKnown: (path: string, stamp: string) => boolean, signal: AbortSignal) {
  let digest: ListingDigest = {};
  let unknown: FoundFile[] = [];

  return {
    digest: () => digest,

    async update(listing: Listing): Promise<FoundFile[]> {
      const isUnchanged = (part: number) => listing.digest[part] === digest[part];
      const files = [...unknown.filter(({ path }) => isUnchanged(partOfFile(path))), ...listing.files];
      const stillUnknown: FoundFile[] = [];
      for (const [index, file] of files.entries()) {
        if (!isKnown(file.path, file.stamp)) stillUnknown.push(file);
        if ((index + 1) % LOOKUPS_AT_A_TIME > 0) continue;
        await yieldToEventLoop();
        signal.throwIfAborted();
      }
      digest = listing.digest;
      unknown = stillUnknown.sort(byPath);
      return unknown;
    },
  };
}
