import { isIPv4 } from 'node:net';
import { UserError } from '../../basics/errors.ts';

/** Null for anything but an http or https address. */
export function webUrlOf(text: string): URL | null {
  const url = URL.canParse(text) ? new URL(text) : null;
  return url && ['http:', 'https:'].includes(url.protocol) ? url : null;
}

export function baseUrlOf(text: string): URL {
  const url = webUrlOf(text);
  if (url && !url.username && !url.password && !url.search) return url;
  throw new UserError('The LIMS address must be like https://lims.example.com, with no password or query.');
}

/** `hostname` is a URL's, or a bare name or address. */
export function isLoopback({ hostname }: { hostname: string }): boolean {
  const named = ['localhost', '::1', '[::1]'].includes(hostname.toLowerCase());
  return named || (isIPv4(hostname) && hostname.startsWith('127.'));
}
