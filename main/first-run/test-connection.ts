import type { ConnectionTest, Credentials } from '../../shared/contract/settings.ts';
import { DEFAULT_HEADER_PREFIX, type LimsSettings } from '../../shared/settings.ts';
import { messageOf } from '../basics/errors.ts';
import { LimsError } from '../lims/errors.ts';
import type { SystemNetwork } from '../lims/options.ts';
import { hostedClient } from '../sync/connection.ts';

/** The specification's prefix, and the two that the hosted service has published. */
const KNOWN_PREFIXES = [DEFAULT_HEADER_PREFIX, 'X-ConfidentLims', 'X-ConfidentCannabis'];
const MOST_TRIES = 4;
const NAMED_KEY_HEADER = /\b([A-Za-z][A-Za-z0-9-]{0,60}[A-Za-z0-9])-APIKey\b/i;

const CAUSES: Record<string, string> = {
  invalid_api_key: 'The LIMS does not know this key. Copy it again, and check that it has not been revoked.',
  invalid_signature: 'The LIMS knows the key, but the secret is wrong. Copy the secret again.',
  invalid_credentials_type: 'This is not an API key with a secret. Make one of that kind in the LIMS.',
  permission_denied:
    'The key and secret are right, but this is not a lab’s key. A client’s key cannot send results.',
  request_too_old:
    'This PC’s clock differs too much from the LIMS’s. Set the date, time and time zone of this PC, and test again.',
};

/**
 * Tries the key at the address given, and nowhere else. Another prefix is tried only where the LIMS saw no key
 * at all, so a wrong key or secret is offered once and cannot get the account locked.
 */
export async function testConnection(
  lims: LimsSettings,
  credentials: Credentials | null,
  network?: SystemNetwork,
): Promise<ConnectionTest> {
  const tried: string[] = [];
  let headerPrefix: string | undefined = lims.headerPrefix;
  while (headerPrefix && tried.length < MOST_TRIES) {
    tried.push(headerPrefix);
    try {
      return { ok: true, headerPrefix, ...(await greet({ ...lims, headerPrefix }, credentials, network)) };
    } catch (error) {
      if (!(error instanceof LimsError && error.code === 'missing_api_key'))
        return explain(error, lims.url, headerPrefix);
      const named = NAMED_KEY_HEADER.exec(error.message)?.[1];
      headerPrefix = [named, ...KNOWN_PREFIXES].find((prefix) => prefix && !isAmong(tried, prefix));
    }
  }
  return failed(
    `The LIMS saw no key under any of the header prefixes ${tried.join(', ')}. Enter the one from its API guide.`,
    null,
  );
}

async function greet(lims: LimsSettings, credentials: Credentials | null, network?: SystemNetwork) {
  const client = hostedClient(lims, credentials, network);
  try {
    await client.signingTest();
    const { name } = await client.lab();
    return { message: `Connected to ${name || 'the LIMS'}.`, warning: clockWarning(client.clockOffsetMs) };
  } finally {
    await client.close();
  }
}

function explain(error: unknown, url: string, headerPrefix: string): ConnectionTest {
  if (!(error instanceof LimsError)) return failed(messageOf(error), null);
  const cause = Object.entries(CAUSES).find(([code]) => code === error.code)?.[1];
  if (cause) return failed(cause, headerPrefix);
  const advice = /\/v0(\/|$)/.test(new URL(url).pathname)
    ? ' Leave “/v0” and what follows it off the address.'
    : '';
  return failed(error.message + advice, null);
}

function failed(message: string, headerPrefix: string | null): ConnectionTest {
  return { ok: false, message, headerPrefix, warning: null };
}

function clockWarning(offsetMs: number): string | null {
  if (offsetMs === 0) return null;
  const way = offsetMs > 0 ? 'behind' : 'ahead of';
  return `This PC’s clock is about ${spanOf(Math.abs(offsetMs))} ${way} the LIMS’s. Requests allow for it, but the audit trail uses this PC’s time, so set the clock.`;
}

function spanOf(ms: number): string {
  const minutes = ms / 60_000;
  if (minutes < 2) return `${Math.round(ms / 1000)} seconds`;
  if (minutes < 120) return `${Math.round(minutes)} minutes`;
  return minutes < 48 * 60 ? `${Math.round(minutes / 60)} hours` : `${Math.round(minutes / 60 / 24)} days`;
}

function isAmong(prefixes: string[], prefix: string): boolean {
  return prefixes.some((other) => other.toLowerCase() === prefix.toLowerCase());
}
