import { z } from 'zod';
import { parseLimsTime } from '../../shared/lims/timestamps.ts';
import { LimsError, type LimsErrorKind } from './errors.ts';
import type { HttpAnswer } from './network/messages.ts';
import { retryAfterOf } from './retry-after.ts';
import { hideSecrets } from './secrets.ts';

const MAX_QUOTED_LENGTH = 500;

const CREDENTIAL_CODES = new Set([
  'missing_api_key',
  'invalid_api_key',
  'invalid_credentials_type',
  'api_access_denied',
  'api_access_restricted',
  'missing_signature',
  'missing_timestamp',
  'invalid_timestamp',
  'invalid_signature',
  'permission_denied',
]);

const words = z.string().nullish().catch(null);

/** Lenient, so that an odd detail never hides the refusal that it belongs to. */
const envelopeSchema = z.looseObject({
  success: z.boolean().optional().catch(undefined),
  error_code: words,
  error_message: words,
  error_field: words,
  error_category: words,
  error_details: z
    .record(z.string(), z.union([z.array(z.string()), z.string()]))
    .nullish()
    .catch(null),
  current_server_time: z.union([z.number(), z.string()]).nullish().catch(null),
});
export type Envelope = z.infer<typeof envelopeSchema>;

/** Null where the text is not a JSON object. */
export function envelopeOf(text: string): Envelope | null {
  try {
    return envelopeSchema.parse(JSON.parse(text));
  } catch {
    return null;
  }
}

/** The server's clock in milliseconds. Its form is not specified, so it may be Unix seconds or a timestamp. */
export function serverTimeOf({ current_server_time: time }: Envelope): number | null {
  const text = String(time ?? '');
  if (/^\d{1,11}(\.\d+)?$/.test(text)) return Number(text) * 1000;
  return parseLimsTime(text)?.getTime() ?? null;
}

/** Why the call failed, or null if it did not. `secrets` are blanked out of whatever the LIMS said. */
export function failureOf(
  answer: HttpAnswer,
  envelope: Envelope | null,
  secrets: string[],
): LimsError | null {
  const { status } = answer;
  const facts = { status, retryAfterMs: retryAfterOf(answer) };
  if (status >= 300 && status < 400) {
    const message = `The LIMS address leads to a redirect (HTTP ${status}), which is never followed.`;
    return new LimsError('try-later', `${message} Check the address, or sign in to the network.`, facts);
  }
  if (status < 300 && envelope?.success) return null;
  if (!envelope || (envelope.success !== false && !isAuthStatus(status))) {
    return new LimsError('try-later', notAnAnswer(status), facts);
  }

  const quote = (text: string | null | undefined) => (text ? tidy(text, secrets) : null);
  const code = quote(envelope.error_code);
  const kind = kindOf(status, code);
  const said = [quote(ownWords(envelope)), `(${code ?? `HTTP ${status}`})`].filter(Boolean).join(' ');
  return new LimsError(kind, sentenceFor(kind, code, said), {
    ...facts,
    code,
    category: quote(envelope.error_category),
    field: quote(envelope.error_field),
    details: Object.fromEntries(
      detailsOf(envelope).map(([field, problems]) => [
        tidy(field, secrets),
        problems.map((problem) => tidy(problem, secrets)),
      ]),
    ),
  });
}

/** Checks one field of a successful answer. */
export function fieldOf<Value>(body: Envelope | null, field: string, schema: z.ZodType<Value>): Value {
  const parsed = schema.safeParse(body?.[field]);
  if (parsed.success) return parsed.data;
  const place = [field, ...(parsed.error.issues[0]?.path ?? [])].join('.');
  throw malformed(`${place} is missing or has an unexpected form`);
}

/** For the answer to a write that succeeded, where an error would invite sending it again. */
export function fieldIfUsable<Value>(
  body: Envelope | null,
  field: string,
  schema: z.ZodType<Value>,
): Value | null {
  return schema.safeParse(body?.[field]).data ?? null;
}

export function malformed(reason: string): LimsError {
  return new LimsError('try-later', `The LIMS's answer cannot be used: ${reason}.`);
}

function isAuthStatus(status: number): boolean {
  return status === 401 || status === 403;
}

export function isBusyStatus(status: number): boolean {
  return status >= 500 || status === 408 || status === 429;
}

function notAnAnswer(status: number): string {
  if (isBusyStatus(status)) return `The LIMS is busy or out of service (HTTP ${status}).`;
  const advice = 'A proxy or a sign-in page may be in the way, or the address may be wrong.';
  return `What answered at the LIMS's address (HTTP ${status}) does not speak its API. ${advice}`;
}

function kindOf(status: number, code: string | null): LimsErrorKind {
  if (isBusyStatus(status) || code === 'request_too_old') return 'try-later';
  return isAuthStatus(status) || CREDENTIAL_CODES.has(code ?? '') ? 'credentials' : 'rejected';
}

function sentenceFor(kind: LimsErrorKind, code: string | null, said: string): string {
  if (code === 'request_too_old') {
    return `The request reached the LIMS too late, or this PC's clock is wrong: ${said}.`;
  }
  if (code === 'permission_denied') {
    return `The LIMS does not allow this call with this key: ${said}. A lab's calls need a lab's key, and a client's calls a client's key.`;
  }
  if (kind === 'credentials') {
    return `The LIMS did not accept the key: ${said}. Check the key, the secret and the header prefix.`;
  }
  return kind === 'rejected' ? `The LIMS refused: ${said}.` : `The LIMS is busy or out of service: ${said}.`;
}

function detailsOf({ error_details }: Envelope): [field: string, problems: string[]][] {
  return Object.entries(error_details ?? {}).map(([field, problems]) => [field, [problems].flat()]);
}

function ownWords(envelope: Envelope): string {
  const details = detailsOf(envelope).map(([field, problems]) => `${field}: ${problems.join(', ')}`);
  const parts = [envelope.error_message ?? '', ...details].map((part) => part.trim().replace(/\.$/, ''));
  return parts.filter(Boolean).join('; ');
}

function tidy(text: string, secrets: string[]): string {
  const line = hideSecrets(text, secrets).replace(/\s+/g, ' ');
  return line.length > MAX_QUOTED_LENGTH ? `${line.slice(0, MAX_QUOTED_LENGTH)}…` : line;
}
