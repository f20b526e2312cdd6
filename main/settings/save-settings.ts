import type { Instrument } from '../../shared/contract/settings.ts';
import type { InstrumentSettings, LimsSettings } from '../../shared/settings.ts';
import { guardTwoPersonReview } from '../analysts/consent.ts';
import { UserError } from '../basics/errors.ts';
import { isSame } from '../basics/is-same.ts';
import { checkNoOverlap, isSameSource } from '../intake/folders.ts';
import { fixAgeLimit } from '../intake/watching/file-filter.ts';
import type { FoundFile } from '../intake/watching/listing-parts.ts';
import { evaluateOpenResults, type Review } from '../results/evaluate.ts';
import { recordAudit } from '../store/audit.ts';
import { describeLims, limsKeyOf } from '../store/connection.ts';
import { resumeAwaitingRule } from '../store/deliveries.ts';
import { leaveFileOut } from '../store/exports.ts';
import {
  getInstrument,
  insertInstrument,
  listInstruments,
  listRemovedInstruments,
  markInstrumentRemoved,
  updateInstrument,
} from '../store/instruments.ts';
import { foldName } from '../store/mirror.ts';
import { getPreference, PREFERENCES, setPreference } from '../store/preferences.ts';
import type { Store } from '../store/store.ts';
import { checkKeys } from './method/check-keys.ts';

// These change the store alone, and belong in one transaction with each other.

function instrumentNamed(instruments: Instrument[], name: string): Instrument | undefined {
  return instruments.find(({ settings }) => foldName(settings.name) === foldName(name));
}

/** Adds or changes an instrument, and looks again at its results that have not reached the LIMS. */
export function saveInstrument(
  review: Review,
  actor: string,
  id: number | null,
  given: InstrumentSettings,
): Instrument {
  const { store } = review;
  const settings = checkKeys(review, id, given);
  const namesake = instrumentNamed(listInstruments(store), settings.name);
  if (namesake && namesake.id !== id) {
    throw new UserError(`There is already an instrument named "${settings.name}". Choose another name.`);
  }
  const before = id === null ? undefined : getInstrument(store, id);
  if (before && isSame(before.settings, settings)) return before;
  guardTwoPersonReview(store, actor, before?.settings, settings);

  // One that is added again under its old name remembers its files, so that none is read twice.
  const knownId = id ?? instrumentNamed(listRemovedInstruments(store), settings.name)?.id;
  if (knownId !== undefined) updateInstrument(store, knownId, settings);
  const savedId = knownId ?? insertInstrument(store, settings);
  fixAgeLimit(store, savedId, settings);

  const summary = `${before ? 'Changed' : 'Added'} the instrument ${settings.name}`;
  recordAudit(store, {
    actor,
    subject: `instrument:${savedId}`,
    summary,
    before: before?.settings,
    after: settings,
  });
  evaluateOpenResults(review, ({ instrumentId }) => instrumentId === savedId);
  return getInstrument(store, savedId);
}

/** Keeps files that are already in an instrument's folder from being read, until they change. */
export function leaveFilesOut(
  store: Store,
  actor: string,
  { id, settings: { folder } }: Instrument,
  files: FoundFile[],
): void {
  if (files.length === 0) return;
  for (const { path, stamp } of files) leaveFileOut(store, { instrumentId: id, folder, path }, stamp);
  recordAudit(store, {
    actor,
    subject: `instrument:${id}`,
    summary: `Left out ${files.length} of the files already in ${folder}`,
    after: { leftOut: files.map(({ path }) => path) },
  });
}

/** Each replaces the instrument of its name, or else renames the one with its folder and categories. */
export function importInstruments(review: Review, actor: string, imported: InstrumentSettings[]): void {
  const { store } = review;
  const importedNames = imported.map(({ name }) => foldName(name));
  const saved = imported.map((settings) => {
    const instruments = listInstruments(store);
    const renamed = instruments.find(
      ({ settings: old }) => !importedNames.includes(foldName(old.name)) && isSameSource(old, settings),
    );
    const replaced = instrumentNamed(instruments, settings.name) ?? renamed;
    return saveInstrument(review, actor, replaced?.id ?? null, settings);
  });
  // Only at the end, since two instruments may swap folders.
  for (const instrument of saved) checkNoOverlap(instrument, listInstruments(store));
}

export function removeInstrument(store: Store, actor: string, id: number): void {
  const { settings } = getInstrument(store, id);
  markInstrumentRemoved(store, id);
  recordAudit(store, {
    actor,
    subject: `instrument:${id}`,
    summary: `Removed the instrument ${settings.name}`,
    before: settings,
  });
}

/** Returns whether anything changed. */
export function saveConnection(review: Review, actor: string, after: LimsSettings | null): boolean {
  const { store } = review;
  const before = getPreference(store, PREFERENCES.connection);
  if (isSame(before, after)) return false;

  const lims = limsKeyOf(after);
  setPreference(store, PREFERENCES.connection, after);
  if (after?.readBack && after.readBack !== before?.readBack) {
    setPreference(store, PREFERENCES.observedReadBack(lims), null);
    resumeAwaitingRule(store, lims);
  }
  recordAudit(store, {
    actor,
    subject: 'connection',
    summary: `Connected to ${describeLims(lims)}`,
    before,
    after,
  });
  if (lims !== limsKeyOf(before)) evaluateOpenResults(review);
  return true;
}
