import { createHmac } from 'node:crypto';
import { ApiError, notFound } from '../api-error.ts';
import { equalInConstantTime } from '../constant-time.ts';
import type { FileRow } from '../database/files.ts';
import type { View } from '../records/view.ts';

const LIFETIME_SECONDS = 60 * 60;

function signatureOf(file: FileRow, expires: string): string {
  return createHmac('sha256', file.url_secret).update(expires).digest('hex');
}

/** Works without a login: an image's for good, any other for an hour. */
export function urlOf({ origin, now }: View, file: FileRow): string {
  const url = `${origin}/files/${file.public_key}`;
  if (file.kind === 'image') return url;
  const expires = String(Math.floor(now.getTime() / 1000) + LIFETIME_SECONDS);
  return `${url}?expires=${expires}&signature=${signatureOf(file, expires)}`;
}

export function fileRecord(view: View, file: FileRow) {
  return { filename: file.filename, public_key: file.public_key, url: urlOf(view, file) };
}

/** A link that this server did not make learns nothing, not even that the file exists. */
export function checkLink(file: FileRow, query: URLSearchParams, now: Date): void {
  if (file.kind === 'image') return;
  const expires = query.get('expires') ?? '';
  if (!equalInConstantTime(query.get('signature') ?? '', signatureOf(file, expires))) throw notFound('file');
  if (Math.floor(now.getTime() / 1000) > Number(expires)) {
    const message = 'This link has expired. Open the sample or the order again for a new one.';
    throw new ApiError(403, 'permission_denied', message);
  }
}
