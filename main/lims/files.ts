import { extname, win32 } from 'node:path';
import type { FileRecord } from '../../shared/lims/records.ts';
import { messageOf, UserError } from '../basics/errors.ts';
import { isBusyStatus } from './answers.ts';
import type { Connection } from './connection.ts';
import { LimsError, notSent } from './errors.ts';
import { webUrlOf } from './network/addresses.ts';
import type { Params } from './request.ts';
import { retryAfterOf } from './retry-after.ts';

const CONTENT_TYPES: Record<string, string> = {
  '.pdf': 'application/pdf',
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.gif': 'image/gif',
  '.bmp': 'image/bmp',
  '.csv': 'text/csv',
  '.txt': 'text/plain',
};

/** Refusals that another name for the file's part cannot mend. */
const NOT_ABOUT_THE_FILE = ['invalid_order_status', 'invalid_sample_id', 'not_found'];

export interface Upload {
  /** Any folders in it are left out. */
  filename: string;
  content: Uint8Array;
}

interface UploadTarget {
  path: string;
  /** The name of the file's part in the vendor's example clients. */
  field: string;
  params?: Params;
  /** In place of `params`, when the part is named `file`. */
  fallbackParams?: Params;
}

export async function upload(connection: Connection, target: UploadTarget, file: Upload): Promise<void> {
  if (!(file.content instanceof Uint8Array) || !file.filename) {
    throw notSent('a file needs a filename, and its bytes as content');
  }
  const filename = win32.basename(file.filename);
  const type = CONTENT_TYPES[extname(filename).toLowerCase()] ?? 'application/octet-stream';
  const content = new Blob([file.content], { type });
  const send = (field: string, params: Params | undefined) =>
    connection.call({ method: 'POST', path: target.path, params, file: { field, filename, content } });

  try {
    await send(target.field, target.params);
  } catch (first) {
    if (!isClearRefusal(first)) throw first;
    await send('file', target.fallbackParams).catch((second: unknown) => {
      // A LIMS that now misses the first name had understood it, and its first refusal is the one to read.
      throw isClearRefusal(second) && target.field in second.details ? first : second;
    });
  }
}

/** After anything less, the file may have been stored, and sending it again would store it twice. */
function isClearRefusal(error: unknown): error is LimsError {
  if (!(error instanceof LimsError)) return false;
  return error.kind === 'rejected' && error.status === 400 && !NOT_ABOUT_THE_FILE.includes(error.code ?? '');
}

export async function download(connection: Connection, file: FileRecord): Promise<Uint8Array> {
  const url = webUrlOf(file?.url ?? '');
  if (!url) throw notSent('the file has no http or https address');
  const answer = await connection.fetch(url).catch((error: unknown) => {
    throw error instanceof UserError ? new LimsError('rejected', messageOf(error)) : error;
  });

  // The rest of the address is as good as a password, so only its origin is named.
  const { status } = answer;
  const facts = { status, retryAfterMs: retryAfterOf(answer) };
  if (status >= 400 && !isBusyStatus(status)) {
    const advice = "A file's address lasts an hour: read its sample or order again for a new one.";
    throw new LimsError('rejected', `${url.origin} refused the download (HTTP ${status}). ${advice}`, facts);
  }
  const isPage =
    /^text\/html/i.test(answer.header('content-type') ?? '') && !/\.html?$/i.test(file.filename ?? '');
  if (status === 200 && !isPage) return answer.body;
  const advice = 'It may be busy, or a redirect or a sign-in page may be in the way.';
  throw new LimsError('try-later', `${url.origin} did not send the file (HTTP ${status}). ${advice}`, facts);
}
