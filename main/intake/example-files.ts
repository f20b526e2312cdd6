import { randomUUID } from 'node:crypto';
import type { FileSource, OpenFile } from '../../shared/contract/layouts.ts';
import { UserError } from '../basics/errors.ts';
import { getExport } from '../store/exports.ts';
import type { Store } from '../store/store.ts';
import type { Archive } from './archive.ts';
import type { Previews } from './preview.ts';

const FILES_KEPT = 4;

/** The files that the format builder has open, so that each preview need not fetch its file again. */
export function createExampleFiles(store: Store, archive: Archive, previews: Previews) {
  const opened: { fileId: string; bytes: Uint8Array }[] = [];

  async function fetch(source: FileSource): Promise<{ name: string; bytes: Uint8Array }> {
    if ('upload' in source) {
      return { name: source.upload.name, bytes: new Uint8Array(await source.upload.arrayBuffer()) };
    }
    if ('folder' in source)
      return { name: source.path, bytes: await previews.bytesOf(source.folder, source.path) };
    const stored = getExport(store, source.exportId);
    if (!stored) throw new UserError('There is no such file. Choose it again in Files.');
    if (!stored.hash)
      throw new UserError('This file was too large to keep. Export it again in smaller parts.');
    return { name: stored.path, bytes: await archive.read(stored.hash) };
  }

  return {
    async open(source: FileSource): Promise<OpenFile> {
      const { name, bytes } = await fetch(source);
      const fileId = randomUUID();
      if (opened.push({ fileId, bytes }) > FILES_KEPT) opened.shift();
      return { fileId, name };
    },

    bytesOf(fileId: string): Uint8Array {
      const file = opened.find((one) => one.fileId === fileId);
      if (!file) throw new UserError('The file is no longer open. Open it again.');
      return file.bytes;
    },
  };
}

export type ExampleFiles = ReturnType<typeof createExampleFiles>;
