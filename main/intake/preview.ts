import { randomUUID } from 'node:crypto';
import type { FilePreview, FolderPreview, LeaveOut, PreviewRequest } from '../../shared/contract/settings.ts';
import { PREP_FORMAT } from '../../shared/prep-sheets.ts';
import type { ParsedExport, ParseOptions } from '../../shared/readings.ts';
import { UserError } from '../basics/errors.ts';
import { inMebibytes, MAX_EXPORT_BYTES, tooLarge } from '../formats/limits.ts';
import { isFileKnown } from '../store/exports.ts';
import type { Store } from '../store/store.ts';
import { explainFileError } from './file-errors.ts';
import type { Parser } from './parsing/parser.ts';
import { type FileOutcome, readFile, TOO_LARGE } from './read-file.ts';
import { fileFilterOf } from './watching/file-filter.ts';
import type { FolderReader } from './watching/folder-reader.ts';
import type { FoundFile } from './watching/scan.ts';
import { notAnswering, noticingStall } from './watching/stall.ts';
import { defaultTiming } from './watching/timing.ts';

interface PreviewOptions {
  store: Store;
  parser: Parser;
  reader: FolderReader;
  stallMs?: number;
}

interface Listing {
  id: string;
  folder: string;
  files: FoundFile[];
  options: ParseOptions;
}

const OUT_OF_DATE = "The list of this folder's files is out of date. Look at it again, then save.";
const FILES_PREVIEWED = 8;
const LISTINGS_KEPT = 4;

/** Shows what a folder already holds, so that a person can choose whether it is read. */
export class Previews {
  readonly #options: PreviewOptions;
  readonly #shown: Listing[] = [];
  #opened: { file: FoundFile; parsed: ParsedExport } | null = null;

  constructor(options: PreviewOptions) {
    this.#options = options;
  }

  async show(request: PreviewRequest): Promise<FolderPreview> {
    const { store, reader } = this.#options;
    const { folder, instrumentId, decimalMark, dateOrder, layouts } = request;
    const filter = fileFilterOf(store, instrumentId, request);
    const listing = await this.#unlessStalled(folder, (onProgress) =>
      reader.scan(folder, filter, onProgress),
    );
    const isNew = ({ path, stamp }: FoundFile) =>
      instrumentId === undefined || !isFileKnown(store, { instrumentId, folder, path }, stamp);
    const files = listing.files.filter(isNew).sort((a, b) => b.modifiedMs - a.modifiedMs);

    const options = { decimalMark, dateOrder, layouts };
    const newest: FilePreview[] = [];
    for (const file of files.slice(0, FILES_PREVIEWED)) {
      newest.push(previewOf(file, await this.#read(folder, file, options)));
    }
    const id = randomUUID();
    if (this.#shown.push({ id, folder, files, options }) > LISTINGS_KEPT) this.#shown.shift();
    const { ignoredCount, unreadable } = listing;
    return { id, fileCount: files.length, ignoredCount, unreadable, newest };
  }

  /** The files as that preview found them, so that none that arrived or changed since is left out unseen. */
  filesLeftOut(previewId: string | undefined, folder: string, leaveOut: LeaveOut): FoundFile[] {
    if (Array.isArray(leaveOut) && leaveOut.length === 0) return [];
    const shown = this.#shown.find(({ id }) => id === previewId);
    if (shown?.folder !== folder) throw new UserError(OUT_OF_DATE);
    if (leaveOut === 'all') return shown.files;
    return shown.files.filter(({ path }) =>
      Array.isArray(leaveOut) ? leaveOut.includes(path) : !leaveOut.allBut.includes(path),
    );
  }

  /** One file of a preview in full. The last is kept, since it is asked for again at each of a person's answers. */
  async exportShown(previewId: string, path: string): Promise<ParsedExport> {
    const shown = this.#shown.find(({ id }) => id === previewId);
    const file = shown?.files.find((found) => found.path === path);
    if (!shown || !file) throw new UserError(OUT_OF_DATE);
    if (this.#opened?.file === file) return this.#opened.parsed;
    const outcome = await this.#read(shown.folder, file, shown.options);
    if (outcome.status !== 'read') {
      throw new UserError(
        `${path}: ${outcome.status === 'refused' ? outcome.reason : 'It is a prep sheet.'}`,
      );
    }
    this.#opened = { file, parsed: outcome.parsed };
    return outcome.parsed;
  }

  async newestIn(folder: string): Promise<FoundFile[]> {
    const { reader } = this.#options;
    const { files } = await this.#unlessStalled(folder, (onProgress) => reader.scan(folder, {}, onProgress));
    return files.sort((a, b) => b.modifiedMs - a.modifiedMs);
  }

  /** Only a file that a scan finds can be opened, so no path leads out of the folder. */
  async bytesOf(folder: string, path: string): Promise<Uint8Array> {
    const file = (await this.newestIn(folder)).find((found) => found.path === path);
    if (!file) throw new UserError(`${path} is no longer in ${folder}. Choose another file.`);
    const content = await this.#unlessStalled(folder, () => this.#options.reader.read(folder, file)).catch(
      (error) => {
        if (error instanceof UserError) throw error;
        throw new UserError(`${path} cannot be opened just now: ${explainFileError(error)}`);
      },
    );
    if (content === 'changed') throw new UserError(`${path} is still being written. Open it again.`);
    if (!content.bytes) throw new UserError(tooLarge(inMebibytes(MAX_EXPORT_BYTES)));
    return content.bytes;
  }

  async #read(folder: string, file: FoundFile, options: ParseOptions): Promise<FileOutcome> {
    const { parser, reader } = this.#options;
    try {
      const content = await this.#unlessStalled(folder, () => reader.read(folder, file));
      if (content === 'changed') return { status: 'refused', reason: 'It is still being written.' };
      return content.bytes ? await readFile(parser, content.bytes, options) : TOO_LARGE;
    } catch (error) {
      if (error instanceof UserError) throw error;
      return { status: 'refused', reason: `It cannot be opened just now: ${explainFileError(error)}` };
    }
  }

  #unlessStalled<Value>(folder: string, work: (onProgress: () => void) => Promise<Value>): Promise<Value> {
    const { stallMs = defaultTiming('local').stallMs } = this.#options;
    return new Promise((resolve, reject) => {
      noticingStall(stallMs, () => reject(new UserError(notAnswering(folder))), work).then(resolve, reject);
    });
  }
}

function previewOf({ path, modifiedMs }: FoundFile, outcome: FileOutcome): FilePreview {
  const parsed = outcome.status === 'read' ? outcome.parsed : null;
  const injections = parsed?.injections ?? [];
  const readings = injections
    .flatMap((injection) => injection.readings)
    .filter((reading) => !reading.internalStandard);
  return {
    path,
    modifiedAt: new Date(modifiedMs).toISOString(),
    format: outcome.status === 'prep' ? PREP_FORMAT : (parsed?.format ?? null),
    refusal: outcome.status === 'refused' ? outcome.reason : null,
    samples: [...new Set(injections.filter(({ kind }) => kind === 'sample').map(({ sample }) => sample))],
    analytes: [...new Set(readings.map(({ analyte }) => analyte))],
    units: [...new Set(readings.flatMap(({ unit }) => unit ?? []))],
  };
}
