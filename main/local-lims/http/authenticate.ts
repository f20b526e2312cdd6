import { unescape as decodeLeniently } from 'node:querystring';
import type { Database } from '../../data-folder/sqlite.ts';
import { authHeaderNames, type Pair, REQUEST_WINDOW_SECONDS, sign } from '../../lims/signing.ts';
import { ApiError } from '../api-error.ts';
import { equalInConstantTime } from '../constant-time.ts';
import { API_SECRET, type ApiKey, findKey } from '../database/keys.ts';
import { type Form, readForm } from './form.ts';

type HeaderNames = ReturnType<typeof authHeaderNames>;

/** Finds the caller, and the form that the caller signed. No body is read for an unknown key. */
export async function authenticate(
  database: Database,
  request: Request,
  headerPrefix: string,
  now: () => Date,
): Promise<Form & { key: ApiKey }> {
  const names = authHeaderNames(headerPrefix);
  const apiKey = requiredHeader(request, names.key, 'missing_api_key');
  const key = admittedKey(database, apiKey);
  const form = key.signingRequired ? await readSigned(request, key, names, now) : await readForm(request);
  // Looked up again, since it may have been revoked while the body was arriving.
  return { key: admittedKey(database, apiKey), ...form };
}

function admittedKey(database: Database, apiKey: string): ApiKey {
  const key = findKey(database, apiKey);
  if (!key) throw new ApiError(401, 'invalid_api_key', 'This API key is not known, or was revoked.');
  if (key.credentialType !== API_SECRET) {
    throw new ApiError(401, 'invalid_credentials_type', 'This credential is not an API key with a secret.');
  }
  if (key.apiAccess === 'denied') {
    throw new ApiError(401, 'api_access_denied', 'This account has no API access. Ask the lab for it.');
  }
  if (key.apiAccess === 'restricted') {
    throw new ApiError(
      401,
      'api_access_restricted',
      "This account's API access is restricted. Ask the lab why.",
    );
  }
  return key;
}

async function readSigned(request: Request, key: ApiKey, names: HeaderNames, now: () => Date): Promise<Form> {
  const signature = requiredHeader(request, names.signature, 'missing_signature');
  const timestamp = requiredHeader(request, names.timestamp, 'missing_timestamp');
  if (!/^\d+(\.\d+)?$/.test(timestamp)) {
    throw new ApiError(401, 'invalid_timestamp', `${names.timestamp} must be Unix time in seconds.`);
  }
  const form = await readForm(request);
  if (!isSignedBy(key, signature, { request, params: form.params, names })) {
    throw new ApiError(401, 'invalid_signature', 'The signature does not match the request.');
  }
  // Checked once the body is in, so that a submission that was slow to arrive cannot land on newer results.
  checkAge(Number(timestamp), now().getTime() / 1000);
  return form;
}

function requiredHeader(request: Request, name: string, code: string): string {
  const value = request.headers.get(name);
  if (!value) throw new ApiError(401, code, `The ${name} header is missing.`);
  return value;
}

function isSignedBy(
  { apiKey, apiSecret }: ApiKey,
  signature: string,
  { request, params, names }: { request: Request; params: Pair[]; names: HeaderNames },
): boolean {
  const listed = signature.split(':')[1]?.split(';') ?? [];
  const isListed = (name: string) => listed.includes(name.toLowerCase());
  if (!isListed(names.timestamp) || isListed(names.key) || isListed(names.signature)) return false;

  // A listed header that is absent drops out of the expected list, so the comparison fails.
  const headers = [...request.headers].filter(([name]) => isListed(name));
  // The specification does not say whether a path is signed with its escapes or without.
  const { pathname } = new URL(request.url);
  const paths = new Set([pathname, decodeLeniently(pathname)]);
  return [...paths].some((path) =>
    equalInConstantTime(
      signature,
      sign({ method: request.method, path, headers, params, apiKey }, apiSecret),
    ),
  );
}

/** A timestamp from the future is refused too, or its request could be replayed until then. */
function checkAge(timestamp: number, now: number): void {
  if (Math.abs(now - timestamp) <= REQUEST_WINDOW_SECONDS) return;
  const message = `The timestamp is more than ${REQUEST_WINDOW_SECONDS} seconds from the server's clock.`;
  throw new ApiError(400, 'request_too_old', message, { current_server_time: Math.floor(now) });
}
