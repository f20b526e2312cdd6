import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { Turns } from '../../basics/turns.ts';
import { type ExportSource, isFileKnown, rememberFile } from '../../store/exports.ts';
import type { IntakeContext } from '../context.ts';
import { type FileOutcome, readingSettingsOf } from '../read-file.ts';
import { CommitSize } from './commit-size.ts';
import { recordPrepFile } from './prep-files.ts';
import { recordExport } from './record-export.ts';

/** A file that has been archived and read. */
export interface ReadFile {
  source: ExportSource;
  stamp: string;
  outcome: FileOutcome;
}

type CommitOptions = Pick<IntakeContext, 'store' | 'log' | 'onInjections' | 'onPrep' | 'onChange'>;

const WHOLE_COMMIT = Number.POSITIVE_INFINITY;

/**
 * Stores files in their order. Small ones share a commit, and so one wait for the disk and one look at their
 * run. What it returns resolves to the error of each file that could not be stored.
 */
export function createCommitter(
  { store, log, onInjections, onPrep, onChange }: CommitOptions,
  size = new CommitSize(),
) {
  const turns = new Turns();

  function isStillWanted({ source, stamp }: ReadFile): boolean {
    // Where the settings changed meanwhile, the file is not remembered, so it comes again.
    if (readingSettingsOf(store, source.instrumentId).readWith !== source.readWith) return false;
    // A watch that is being replaced may have just taken the same file.
    return !isFileKnown(store, source, stamp);
  }

  function record({ source, stamp, outcome }: ReadFile): number[] {
    rememberFile(store, source, stamp);
    if (outcome.status !== 'prep') return recordExport(store, source, outcome);
    onPrep(recordPrepFile(store, source, outcome.sheet));
    return [];
  }

  function report({ source: { instrumentId, folder, path, hash }, outcome }: ReadFile): void {
    const about = { instrumentId, folder, path, hash };
    if (outcome.status === 'refused') log.warn(about, `Refused an export: ${outcome.reason}`);
    else log.info(about, outcome.status === 'prep' ? 'Read a prep sheet' : 'Read an export');
  }

  function commit(files: ReadFile[]): void {
    const wanted = files.filter(isStillWanted);
    if (wanted.length === 0) return;
    const startedAt = performance.now();
    store.transaction(() => onInjections([...new Set(wanted.flatMap(record))]));
    const readings = wanted.reduce((sum, { outcome }) => sum + loadOf(outcome), 0);
    size.took(readings, performance.now() - startedAt);
    for (const file of wanted) report(file);
    onChange();
  }

  /** Whatever the number of folders, the event loop has a turn between two commits. */
  function commitInTurn(files: ReadFile[]): Promise<void> {
    return turns.take(async () => {
      await yieldToEventLoop();
      commit(files);
    });
  }

  async function commitOrNote(files: ReadFile[], errors: Map<ReadFile, unknown>): Promise<void> {
    try {
      await commitInTurn(files);
    } catch (error) {
      for (const file of files) {
        // One file's fault must not keep out the others.
        if (files.length > 1) await commitOrNote([file], errors);
        else errors.set(file, error);
      }
    }
  }

  return async (files: ReadFile[]): Promise<Map<ReadFile, unknown>> => {
    const errors = new Map<ReadFile, unknown>();
    const left = [...files];
    while (left.length > 0) await commitOrNote(left.splice(0, countFitting(left, size.readings)), errors);
    return errors;
  };
}

/** How many of the first files fit in one commit. The very first always does. */
function countFitting(files: ReadFile[], mostReadings: number): number {
  let readings = 0;
  for (const [index, { outcome }] of files.entries()) {
    readings += loadOf(outcome);
    if (readings > mostReadings) return Math.max(index, 1);
  }
  return files.length;
}

/** How much of a commit a file takes up. Only one injection with a time leaves room for other files. */
function loadOf(outcome: FileOutcome): number {
  if (outcome.status === 'refused') return 0;
  // A prep sheet can bear on any number of results.
  if (outcome.status === 'prep') return WHOLE_COMMIT;
  // Without times, a control's run is its newest file, so an earlier one must be judged before that comes.
  const [only, another] = outcome.parsed.injections;
  return only?.acquiredAt?.includes('T') && !another ? only.readings.length : WHOLE_COMMIT;
}
