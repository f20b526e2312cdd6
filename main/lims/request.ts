import { FormData } from 'undici';
import { DEFAULT_HEADER_PREFIX } from '../../shared/settings.ts';
import type { HttpRequest } from './network/messages.ts';
import type { LimsClientOptions } from './options.ts';
import { authHeaderNames, encodePairs, type Pair, sign, type Tilde } from './signing.ts';

/** One that is undefined is left out. */
export type Params = Record<string, string | number | undefined>;

export interface Call {
  method: HttpRequest['method'];
  path: string;
  params?: Params;
  /** Makes the body multipart. It is never signed. */
  file?: { field: string; filename: string; content: Blob };
  /** Whether a call other than a GET changes nothing, and so may be sent again. */
  repeatable?: boolean;
  /** Unix seconds on the server's clock; now, if absent. */
  signedAt?: number;
}

export function pairsOf({ params = {} }: Call): Pair[] {
  return Object.entries(params).flatMap(([name, value]): Pair[] =>
    value === undefined ? [] : [[name, String(value)]],
  );
}

/** `call.path` is the whole path here, with any part that the LIMS's address brings. */
export function signedRequest(
  call: Call & { signedAt: number },
  { apiKey, apiSecret, headerPrefix = DEFAULT_HEADER_PREFIX }: LimsClientOptions,
  tilde: Tilde,
): HttpRequest {
  const { method, path, file } = call;
  const names = authHeaderNames(headerPrefix);
  const params = pairsOf(call);
  const headers: Record<string, string> = {
    accept: 'application/json',
    // A merge onto a proxy's old copy of a sample would erase newer results.
    'cache-control': 'no-cache',
    [names.key]: apiKey,
  };
  if (apiSecret) {
    const timestamp: Pair = [names.timestamp, String(call.signedAt)];
    headers[names.timestamp] = timestamp[1];
    headers[names.signature] = sign({ method, path, headers: [timestamp], params, apiKey, tilde }, apiSecret);
  }

  if (file) {
    const body = new FormData();
    for (const [name, value] of params) body.append(name, value);
    body.append(file.field, file.content, file.filename);
    return { method, path, headers, body };
  }
  const encoded = encodePairs(params);
  if (method === 'GET') return { method, path: encoded ? `${path}?${encoded}` : path, headers };
  const form = { 'content-type': 'application/x-www-form-urlencoded' };
  return { method, path, headers: { ...headers, ...form }, body: encoded };
}
