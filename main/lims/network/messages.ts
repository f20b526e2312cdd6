import type { FormData } from 'undici';
import { LimsError } from '../errors.ts';

export interface HttpRequest {
  method: 'GET' | 'POST' | 'PATCH';
  /** With the query. It is sent exactly as given, since it was signed so. */
  path: string;
  headers: Record<string, string>;
  /** @internal Kept out of the package's types, since undici's need Node's. */
  body?: string | FormData;
}

export interface HttpAnswer {
  status: number;
  header(name: string): string | undefined;
  body: Uint8Array;
}

export async function readAtMost(
  body: AsyncIterable<Uint8Array> | null,
  maxBytes: number,
): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > maxBytes)
      throw new LimsError('try-later', `The LIMS's answer is larger than the limit of ${maxBytes} bytes.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
