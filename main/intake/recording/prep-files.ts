import { join } from 'node:path';
import { PREP_FORMAT, type PrepSheet } from '../../../shared/prep-sheets.ts';
import { categoriesOf } from '../../../shared/settings.ts';
import { compareVersions } from '../../prep/compare-versions.ts';
import { recordSheet } from '../../prep/record-sheet.ts';
import {
  type ExportSource,
  type FilePlace,
  insertExport,
  markReadAgain,
  type StoredExport,
} from '../../store/exports.ts';
import { getInstrument, listInstruments } from '../../store/instruments.ts';
import { standingRowsOf } from '../../store/prep-rows.ts';
import { sheetAt } from '../../store/prep-sheets.ts';
import type { Store } from '../../store/store.ts';
import { foldersOf, isWithin } from '../folders.ts';

const WHICH_TEST =
  'Instruments for different tests read this folder, and the sheet does not say which it is for. Add a Test column.';

/** For an export that is read again. Its folder may since have stopped being the prep folder. */
export function wasInPrepFolder({ status, format }: StoredExport): boolean {
  return status !== 'prep' && format === PREP_FORMAT;
}

export function isInPrepFolder(store: Store, { instrumentId, folder }: FilePlace): boolean {
  return getInstrument(store, instrumentId).settings.prepFolder === folder;
}

/** Returns the rows whose effect on results has changed. */
export function recordPrepFile(store: Store, source: ExportSource, sheet: PrepSheet): number[] {
  const { instrumentId, folder, path, hash } = source;
  if (hash === null) throw new Error(`${path} was read without being archived.`);
  insertExport(store, { ...source, status: 'prep', format: PREP_FORMAT, warnings: sheet.warnings });
  const version = { instrumentId, folder, path, hash, importedBy: null };
  return recordSheet(store, sheetAt(store, source), version, inItsFolder(store, source, sheet));
}

/** The same for a file that was read again. If its rows come out as before, nothing is added. */
export function rereadPrepFile(
  store: Store,
  stored: StoredExport,
  readWith: string,
  sheet: PrepSheet,
): number[] {
  if (stored.status !== 'prep' || newRowsOf(store, stored, sheet).length > 0) {
    return recordPrepFile(store, { ...stored, readWith }, sheet);
  }
  markReadAgain(store, stored.id, readWith, null);
  return [];
}

/** Whether the file holds only part of what it did, as halfway through a rewrite. */
export function hasShrunk(store: Store, place: FilePlace, sheet: PrepSheet): boolean {
  const current = rowsAt(store, place).filter(({ standing }) => standing === 'current');
  return sheet.rows.length < current.length && newRowsOf(store, place, sheet).length === 0;
}

function rowsAt(store: Store, place: FilePlace) {
  const earlier = sheetAt(store, place);
  return earlier ? standingRowsOf(store, earlier.id) : [];
}

function newRowsOf(store: Store, place: FilePlace, sheet: PrepSheet) {
  return compareVersions(rowsAt(store, place), inItsFolder(store, place, sheet)).added;
}

/** A row that names no test is for the instrument's, unless the folder leaves open whose it is. */
function inItsFolder(store: Store, place: FilePlace, sheet: PrepSheet): PrepSheet {
  const own = categoriesOf(getInstrument(store, place.instrumentId).settings);
  const file = join(place.folder, place.path);
  const isShared = listInstruments(store).some(
    ({ settings }) =>
      categoriesOf(settings).some((category) => !own.includes(category)) &&
      foldersOf(settings).some((folder) => isWithin(file, folder)),
  );

  const rows = sheet.rows.map((row) => {
    if (row.categories === null) return isShared ? { ...row, problem: row.problem ?? WHICH_TEST } : row;
    const isOwnTitle = sheet.isTitled && row.categories.every((category) => own.includes(category));
    return isOwnTitle ? { ...row, categories: null } : row;
  });
  return { ...sheet, rows };
}
