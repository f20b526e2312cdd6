import type { ParseOutcome } from '../../../shared/readings.ts';
import {
  type ExportSource,
  findReadExport,
  insertExport,
  markReadAgain,
  newestReadableExportAt,
  type StoredExport,
} from '../../store/exports.ts';
import { copyLinks } from '../../store/injections.ts';
import type { Store } from '../../store/store.ts';
import { compareWithExport, recordInjections } from './record-injections.ts';

/** Stores what a file turned out to hold. Returns the origins of the injections that need evaluating. */
export function recordExport(store: Store, source: ExportSource, outcome: ParseOutcome): number[] {
  if (outcome.status === 'refused') {
    insertExport(store, { ...source, status: 'refused', reason: outcome.reason });
    return [];
  }

  const { format, warnings, injections } = outcome.parsed;
  const previous = newestReadableExportAt(store, source);
  // A file that has held something else is a revision, even if it now equals another.
  const original = previous ? undefined : findReadExport(store, source);
  const standing = original
    ? ({ status: 'duplicate', reason: `The same as ${original.path}.` } as const)
    : ({ status: 'read' } as const);
  const exportId = insertExport(store, { ...source, format, warnings, ...standing });

  if (original) {
    copyLinks(store, original.id, exportId);
    return [];
  }
  const { instrumentId, path } = source;
  return recordInjections(store, {
    instrumentId,
    path,
    exportId,
    previousExportId: previous?.id,
    injections,
  });
}

/** The same for an export that was read again. If it comes out as before, no row is added. */
export function recordReread(
  store: Store,
  stored: StoredExport,
  readWith: string,
  outcome: ParseOutcome,
): number[] {
  const wasRead = stored.status === 'read' || stored.status === 'duplicate';
  const isAsBefore =
    outcome.status === 'refused'
      ? !wasRead
      : wasRead && compareWithExport(store, stored.id, outcome.parsed.injections) !== 'other';
  if (!isAsBefore) return recordExport(store, { ...stored, readWith, format: null }, outcome);

  markReadAgain(store, stored.id, readWith, outcome.status === 'refused' ? outcome.reason : null);
  return [];
}
