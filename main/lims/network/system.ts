import { Response as Encoded } from 'undici';
import type { SystemAnswer, SystemNetwork } from '../options.ts';
import type { HttpRequest } from './messages.ts';
import { type ProxyServer, proxyOf } from './proxy.ts';

const SCHEMES: Record<string, string> = { PROXY: 'http', HTTPS: 'https' };

/** `system-only` is a proxy of a kind that this client cannot speak to, such as SOCKS. */
export type SystemChoice = ProxyServer | 'direct' | 'system-only';

/** The first of the system's choices, which it lists as a PAC file does: `PROXY gate:8080;DIRECT`. */
export function firstChoiceOf(choices: string): SystemChoice {
  const [first = ''] = choices.split(';');
  const [kind = '', address = ''] = first.trim().split(/\s+/);
  if (['', 'DIRECT'].includes(kind.toUpperCase())) return 'direct';
  const scheme = SCHEMES[kind.toUpperCase()];
  return (scheme && proxyOf(`${scheme}://${address}`)) || 'system-only';
}

/** Sends as a browser on this PC would, which can sign in to a proxy with the Windows account. */
export async function sendThroughSystem(
  system: SystemNetwork,
  origin: string,
  { method, path, headers, body }: HttpRequest,
  signal: AbortSignal,
): Promise<SystemAnswer> {
  // The system's fetch would not know undici's FormData.
  const encoded = body === undefined ? undefined : new Encoded(body);
  const formType = typeof body === 'object' && encoded?.headers.get('content-type');
  return system.fetch(origin + path, {
    method,
    headers: formType ? { ...headers, 'content-type': formType } : headers,
    body: await encoded?.arrayBuffer(),
    redirect: 'manual',
    signal,
  });
}
