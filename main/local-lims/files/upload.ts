import { invalidRequest } from '../api-error.ts';
import type { FileContent, FileKind } from '../database/files.ts';
import { type FilePart, MAX_FILE_BYTES, MAX_FILE_MIB } from '../http/form.ts';
import { DOCUMENTS, type FileType, IMAGES, PDF } from './file-types.ts';

const MAX_NAME_LENGTH = 200;

const ALLOWED: Record<FileKind, FileType[]> = {
  coa: [PDF],
  coa_addition: [PDF, ...IMAGES],
  image: IMAGES,
  document: DOCUMENTS,
};

/** The request's one file, once its ending and its content both suit the kind. The type that it claims is ignored. */
export function checkUpload(parts: FilePart[], kind: FileKind): FileContent {
  const [part] = parts;
  const refusal = (message: string) => invalidRequest([kind, message]);
  if (!part || (part.field !== kind && part.field !== 'file')) {
    throw refusal(`Required: a multipart/form-data file part named ${kind} or file`);
  }
  if (parts.length > 1) throw refusal('Must be the only file in the request');
  if (part.bytes.length === 0) throw refusal('The file is empty');
  if (part.bytes.length > MAX_FILE_BYTES) throw refusal(`Must be at most ${MAX_FILE_MIB} MiB`);

  const filename = plainName(part.filename);
  const ending = /\.([^.]+)$/.exec(filename)?.[1]?.toLowerCase() ?? '';
  const type = ALLOWED[kind].find(({ endings }) => endings.includes(ending));
  if (!type) {
    const endings = ALLOWED[kind].flatMap(({ endings }) => endings);
    throw refusal(`The file's name must end in .${endings.join(', .')}`);
  }
  if (!type.matches(part.bytes)) throw refusal(`The content is not that of a .${ending} file`);
  return { filename, mediaType: type.mediaType, bytes: part.bytes };
}

/** Without folders, control characters or marks that reverse text. A long name keeps its end. */
function plainName(filename: string): string {
  const last = filename.split(/[/\\]/).at(-1) ?? '';
  const visible = last.replace(/[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu, '').trim();
  return [...visible].slice(-MAX_NAME_LENGTH).join('');
}
