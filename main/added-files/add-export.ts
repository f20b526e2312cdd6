import { randomUUID } from 'node:crypto';
import { addingFault } from '../../shared/added-files.ts';
import type { AddedFile, FileAddition } from '../../shared/contract/exports.ts';
import { hashOf } from '../basics/digest.ts';
import { UserError } from '../basics/errors.ts';
import { readFile, readingSettingsOf } from '../intake/read-file.ts';
import { refuseCutCopy } from '../intake/recording/doubt.ts';
import { recordPrepFile } from '../intake/recording/prep-files.ts';
import { recordExport } from '../intake/recording/record-export.ts';
import type { Lab } from '../lab.ts';
import { evaluatePrepRows } from '../prep/record-sheet.ts';
import { evaluateOrigins } from '../results/evaluate.ts';
import { ADDED_FOLDER, addedFilesNamed, setAddedBy } from '../store/added-files.ts';
import { recordAudit } from '../store/audit.ts';
import { type FilePlace, newestExportAt } from '../store/exports.ts';
import { listInstruments } from '../store/instruments.ts';
import type { Store } from '../store/store.ts';

/** Takes a file that a person brings as if its instrument had saved it. No watched folder is touched. */
export async function addFile(lab: Lab, addition: FileAddition): Promise<AddedFile> {
  const { store, review, intake, parser, connection } = lab;
  const { analyst, instrumentId, file } = addition;
  const noticedAt = Date.now();
  checkAddition(store, addition);
  const bytes = new Uint8Array(await file.arrayBuffer());

  const namesakes = addedFilesNamed(store, instrumentId, file.name);
  const ownHash = hashOf(bytes);
  const twin = namesakes.find(({ hash }) => hash === ownHash);
  if (twin && !isUnread(twin)) return { kind: 'known', id: twin.id };
  const [newest] = namesakes;
  // Only a person knows whether it corrects the earlier file, or is another day's under the same name.
  if (newest && !twin && !addition.namesake) return { kind: 'namesake', addedAt: newest.receivedAt };

  const replaced = twin ?? (addition.namesake === 'replace' ? newest : undefined);
  const folder = replaced?.folder ?? `${ADDED_FOLDER}${randomUUID()}`;
  const place = { instrumentId, folder, path: file.name };
  const { options, readWith } = readingSettingsOf(store, instrumentId);
  const outcome = (await refuseCutCopy(lab, place, bytes)) ?? (await readFile(parser, bytes, options));
  if (outcome.status === 'read') await connection.caughtUpTo(noticedAt);

  await intake.keep(bytes, (hash) => {
    const isAsChecked =
      readingSettingsOf(store, instrumentId).readWith === readWith &&
      addedFilesNamed(store, instrumentId, file.name)[0]?.id === newest?.id;
    if (!isAsChecked) throw new UserError('Something changed while the file was being read. Add it again.');
    recordAudit(store, {
      actor: analyst,
      subject: `instrument:${instrumentId}`,
      summary: `Added ${replaced ? 'a new version of ' : ''}the file ${file.name}`,
      before: replaced && { path: replaced.path, hash: replaced.hash },
      after: { path: file.name, hash },
    });
    const source = { ...place, hash, readWith };
    if (outcome.status === 'prep') evaluatePrepRows(review, recordPrepFile(store, source, outcome.sheet));
    else evaluateOrigins(review, recordExport(store, source, outcome));
    setAddedBy(store, idAt(store, place), analyst);
  });
  return { kind: 'added', id: idAt(store, place) };
}

function checkAddition(store: Store, { instrumentId, file }: FileAddition): void {
  const fault = addingFault(file);
  if (fault) throw new UserError(fault);
  if (!listInstruments(store).some(({ id, settings }) => id === instrumentId && settings.folder))
    throw new UserError('That instrument has been removed, or takes no exports. Choose another.');
}

function isUnread({ status }: { status: string }): boolean {
  return status === 'refused' || status === 'dismissed';
}

function idAt(store: Store, place: FilePlace): number {
  const stored = newestExportAt(store, place);
  if (!stored) throw new Error(`${place.path} was not recorded.`);
  return stored.id;
}
