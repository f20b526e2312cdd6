import type { FileRow } from '../database/files.ts';

/** Whatever a file holds, a browser must not run it as a page of this server. */
export function downloadHeaders({ filename, media_type }: FileRow): Record<string, string> {
  // A PDF is saved rather than shown, since not every browser's viewer runs inside a sandbox.
  const inline = media_type.startsWith('image/');
  return {
    'content-type': media_type,
    'content-disposition': `${inline ? 'inline' : 'attachment'}; ${nameParameters(filename)}`,
    'content-security-policy': "default-src 'none'; sandbox",
    'x-content-type-options': 'nosniff',
    'referrer-policy': 'no-referrer',
    'cache-control': 'no-store',
  };
}

/** RFC 6266: the name in full, after a plain one for older programs. */
function nameParameters(filename: string): string {
  const plain = filename.replace(/[^\w .()-]/gu, '_');
  const escaped = encodeURIComponent(filename).replace(
    /['()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
  return `filename="${plain}"; filename*=UTF-8''${escaped}`;
}
