import { isAbsolute, posix, relative, sep, win32 } from 'node:path';
import type { Instrument } from '../../shared/contract/settings.ts';
import { categoryLabel } from '../../shared/lims/categories.ts';
import { categoriesOf, type InstrumentSettings } from '../../shared/settings.ts';
import { UserError } from '../basics/errors.ts';
import { isFullPath } from '../basics/full-path.ts';

export function checkExportFolder(folder: string, dataDir: string): void {
  if (!isFullPath(folder))
    throw new UserError(`"${folder}" is not a full path. Give the whole path of the export folder.`);
  const wayDown = relative(folder, dataDir);
  if (isAbsolute(folder) && wayDown.split(sep)[0] !== '..' && !isAbsolute(wayDown)) {
    throw new UserError(
      `${folder} holds the app's own data folder, so it cannot be watched. Choose a folder that holds only exports.`,
    );
  }
}

/** The folders that are watched for an instrument. One whose results are typed may have none. */
export function foldersOf({ folder, prepFolder }: InstrumentSettings): string[] {
  return [folder, prepFolder].flatMap((path) => path || []);
}

export function checkFolders(settings: InstrumentSettings, dataDir: string): void {
  for (const folder of foldersOf(settings)) checkExportFolder(folder, dataDir);
  const { folder, prepFolder } = settings;
  if (folder && prepFolder && overlap(folder, prepFolder)) {
    throw new UserError(
      `The prep folder ${prepFolder} overlaps the export folder, where prep sheets are read already. Leave it empty, or choose one apart.`,
    );
  }
}

export function isWithin(path: string, folder: string): boolean {
  return folderKey(path).startsWith(folderKey(folder));
}

function overlap(first: string, second: string): boolean {
  return isWithin(first, second) || isWithin(second, first);
}

/** Two instruments that read one file for one category would each send it, with their own units. */
export function checkNoOverlap({ id, settings }: Instrument, instruments: Instrument[]): void {
  for (const { settings: other } of instruments.filter((instrument) => instrument.id !== id)) {
    const shared = categoriesOf(settings).find((category) => categoriesOf(other).includes(category));
    if (shared && settings.typed && other.typed) {
      throw new UserError(
        `${settings.name} and ${other.name} would both take typed results for ${categoryLabel(shared)}. Remove one.`,
      );
    }
    if (shared && !settings.typed && !other.typed && overlap(settings.folder, other.folder)) {
      throw new UserError(
        `${settings.name} (${settings.folder}) and ${other.name} (${other.folder}) would both read the same ` +
          `files for ${categoryLabel(shared)}. Give each a folder of its own, or remove one.`,
      );
    }
  }
}

/** Whether two settings can only mean one instrument, whatever their names. */
export function isSameSource(first: InstrumentSettings, second: InstrumentSettings): boolean {
  const sourceOf = (settings: InstrumentSettings) =>
    [folderKey(settings.folder), ...categoriesOf(settings).sort()].join('\n');
  return sourceOf(first) === sourceOf(second);
}

/** Equal for two spellings of a path, and the start of its subfolders' keys. The disk is not asked: it may hang. */
function folderKey(folder: string): string {
  const isWindowsPath = process.platform === 'win32' || !folder.startsWith('/');
  const key = isWindowsPath ? win32.join(folder, '\\') : posix.join(folder, '/');
  return isWindowsPath || process.platform === 'darwin' ? key.toLowerCase() : key;
}
