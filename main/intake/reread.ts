import { messageOf, UserError } from '../basics/errors.ts';
import { Turns } from '../basics/turns.ts';
import { recordAudit } from '../store/audit.ts';
import { exportsReadOtherwise, getExport, newestExportAt, type StoredExport } from '../store/exports.ts';
import { listInstruments } from '../store/instruments.ts';
import type { Store } from '../store/store.ts';
import type { IntakeContext } from './context.ts';
import { type FileOutcome, readFile, readingSettingsOf } from './read-file.ts';
import { refuseCutCopy } from './recording/doubt.ts';
import { isInPrepFolder, rereadPrepFile, wasInPrepFolder } from './recording/prep-files.ts';
import { recordReread } from './recording/record-export.ts';

/** Reads exports again from the archive, with today's settings. */
export function createRereader({
  store,
  archive,
  parser,
  log,
  onInjections,
  onPrep,
  onChange,
}: IntakeContext) {
  const turns = new Turns();
  let stopped = false;

  async function reread(stored: StoredExport, askedBy?: string): Promise<FileOutcome> {
    if (stored.hash === null) {
      throw new UserError('This file was too large to keep. Export it again in smaller parts.');
    }
    const { options, readWith } = readingSettingsOf(store, stored.instrumentId);
    const bytes = await archive.read(stored.hash);
    const onlyPrep = wasInPrepFolder(stored) || isInPrepFolder(store, stored);
    const read = await readFile(parser, bytes, options, onlyPrep);
    // An export's cut value is held as a revision, but a prep sheet's would replace the whole one.
    const outcome =
      (read.status === 'prep' && (await refuseCutCopy({ store, archive }, stored, bytes))) || read;
    store.transaction(() => {
      // The file itself may have changed meanwhile, and its older bytes must not pass for the newer.
      if (newestExportAt(store, stored)?.id !== stored.id) return;
      if (askedBy) auditRereading(store, askedBy, stored, outcome);
      if (outcome.status === 'prep') onPrep(rereadPrepFile(store, stored, readWith, outcome.sheet));
      else onInjections(recordReread(store, stored, readWith, outcome));
    });
    onChange();
    return outcome;
  }

  async function rereadStale(): Promise<void> {
    if (stopped) return;
    const stale = listInstruments(store).flatMap(({ id }) =>
      exportsReadOtherwise(store, id, readingSettingsOf(store, id).readWith),
    );
    // Newest first, since those are the results that may still be on their way.
    for (const stored of stale.sort((a, b) => b.id - a.id)) {
      if (stopped) return;
      await reread(stored).catch((error) => report(error, stored.path));
    }
  }

  function report(error: unknown, path?: string): void {
    if (!stopped) log.error({ path, error: messageOf(error) }, 'An export could not be read again');
  }

  return {
    /** Returns why the file is still refused, or null. */
    async readRefused(exportId: number, analyst: string): Promise<string | null> {
      const stored = getExport(store, exportId);
      if (stored?.status !== 'refused' && stored?.status !== 'dismissed') {
        throw new UserError('Only a refused file can be read again.');
      }
      const outcome = await reread(stored, analyst);
      return outcome.status === 'refused' ? outcome.reason : null;
    },

    /** Reads each file's newest export that was read with other settings. After a restart it resumes. */
    catchUp(): Promise<void> {
      return turns.take(rereadStale).catch(report);
    },

    stop(): Promise<void> {
      stopped = true;
      return turns.allEnded();
    },
  };
}

function auditRereading(store: Store, analyst: string, stored: StoredExport, outcome: FileOutcome): void {
  const { instrumentId, path, hash, status } = stored;
  const isRefused = outcome.status === 'refused';
  recordAudit(store, {
    actor: analyst,
    subject: `instrument:${instrumentId}`,
    summary: `Read the file ${path} again${isRefused ? ', and it is still refused' : ''}`,
    before: { hash, status },
    after: { hash, status: isRefused ? status : outcome.status },
  });
}
