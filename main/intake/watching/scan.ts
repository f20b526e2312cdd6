import { type Dirent, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import { codeOf, UserError } from '../../basics/errors.ts';
import { explainFileError } from '../file-errors.ts';
import { isMountPoint, isOnNetwork, isUncPath } from './drives.ts';
import { createIncludeTest } from './include.ts';
import { changesIn, type FoundFile, ListedFolder, type ListingDigest } from './listing-parts.ts';
import { isPassedOverFile, isPassedOverFolder } from './passed-over.ts';

export { type FoundFile, stampOf } from './listing-parts.ts';

export interface FileFilter {
  include?: string[];
  /** Files last written before this time are ignored. */
  notBeforeMs?: number;
}

export interface ScanOptions extends FileFilter {
  /** The `digest` of the caller's last listing. The parts that have not changed are left out of `files`. */
  unless?: ListingDigest;
}

export interface Listing {
  /** In order of path. */
  files: FoundFile[];
  digest: ListingDigest;
  isTooLargeForEvents: boolean;
  /** How many files may be exports, and how many of those the filter keeps out. */
  fileCount: number;
  ignoredCount: number;
  /** Each subfolder, link or file that could not be looked at. The scan goes on without it. */
  unreadable: { path: string; reason: string }[];
  /** Whether any of it is known to be on another machine. */
  onNetwork: boolean;
  isMountPoint: boolean;
}

interface Place {
  /** Relative to the scanned folder, which itself is the empty path. */
  path: string;
  /** With links resolved, so that no folder is entered twice. */
  realPath: string;
}

/** Each event costs a scan, and each subfolder one of the system's watches, which are limited. */
const MOST_ENTRIES_FOR_EVENTS = 5000;

/**
 * Lists what may be an export in a folder and its subfolders. It blocks, so it belongs in the folder
 * worker. `onProgress` is called after each entry, which tells a long scan from a hung one.
 */
export function scanFolder(folder: string, options: ScanOptions = {}, onProgress = () => {}): Listing {
  const isIncluded = createIncludeTest(options.include);
  const folders: ListedFolder[] = [];
  const unreadable: Listing['unreadable'] = [];
  const entered = new Set<string>();
  const linkedFolders: Place[] = [];
  const devices = new Set<number>();
  const root = realPathOf(folder);
  let onNetwork = isUncPath(folder) || isOnNetwork(root);
  let fileCount = 0;
  let ignoredCount = 0;

  function report(path: string, error: unknown): void {
    unreadable.push({ path, reason: `It cannot be read: ${explainFileError(error)}` });
  }

  function enter(place: Place): void {
    if (entered.has(place.realPath)) return;
    entered.add(place.realPath);
    const fullPath = join(folder, place.path, sep);
    const folderName = basename(place.realPath);
    const entries = readdirSync(fullPath, { withFileTypes: true });
    const listed = new ListedFolder(place.path);
    for (const entry of entries) {
      const path = place.path ? `${place.path}/${entry.name}` : entry.name;
      try {
        if (!entry.isDirectory()) {
          if (!isPassedOverFile(entry.name, folderName)) visit(entry, path, fullPath + entry.name, listed);
        } else if (!isPassedOverFolder(entry.name)) {
          enter({ path, realPath: join(place.realPath, entry.name) });
        }
      } catch (error) {
        const deletedMeanwhile = codeOf(error) === 'ENOENT' && !entry.isSymbolicLink();
        // A name that is not valid Unicode is listed with a stand-in character, and then not found.
        if (!deletedMeanwhile || entry.name.includes('\uFFFD')) report(path, error);
      }
      onProgress();
    }
    listed.close();
    folders.push(listed);
  }

  function visit(entry: Dirent, path: string, fullPath: string, listed: ListedFolder): void {
    const stats = statSync(fullPath);
    // A link or a mount can lead from a local folder on to a share.
    if (!devices.has(stats.dev)) {
      onNetwork ||= isOnNetwork(realPathOf(fullPath));
      devices.add(stats.dev);
    }

    if (stats.isFile()) {
      fileCount += 1;
      if (!isIncluded(path) || stats.mtimeMs < (options.notBeforeMs ?? -Infinity)) ignoredCount += 1;
      else listed.add(entry.name, stats);
    } else if (stats.isDirectory() && !isPassedOverFolder(entry.name)) {
      const realPath = realPathOf(fullPath);
      // A link to a folder above this one would bring in other instruments' exports.
      if (!root.startsWith(join(realPath, sep))) linkedFolders.push({ path, realPath });
    }
  }

  try {
    enter({ path: '', realPath: root });
  } catch (error) {
    throw new UserError(`The folder ${folder} cannot be read: ${explainFileError(error)}`, { cause: error });
  }
  // Links come last, so that a file with two paths is listed under its own.
  for (const place of linkedFolders) {
    try {
      enter(place);
    } catch (error) {
      report(place.path, error);
    }
  }

  return {
    ...changesIn(folders, options.unless),
    isTooLargeForEvents: Math.max(fileCount, folders.length) > MOST_ENTRIES_FOR_EVENTS,
    fileCount,
    ignoredCount,
    unreadable,
    onNetwork,
    isMountPoint: isMountPoint(folder),
  };
}

function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    // Some Windows drives cannot resolve a path that they can list.
    return resolve(path);
  }
}
