import { createHash, timingSafeEqual } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import { LARGEST_UPLOAD_MB } from '../../shared/uploads.ts';
import { LOOPBACK } from '../basics/listen.ts';

const OWN_NAMES = [LOOPBACK, 'localhost'];
const BODY_LIMIT_MB = 4;

/** Keeps out other web pages: directly (Origin), or through a name of theirs that leads here (Host). */
export function requireOwnOrigin(ownPort: () => number): MiddlewareHandler {
  return async (context, next) => {
    // URL leaves out port 80, as a browser does.
    const ownHosts = OWN_NAMES.map((name) => new URL(`http://${name}:${ownPort()}`).host);
    const host = context.req.header('Host')?.toLowerCase() ?? '';
    const origin = context.req.header('Origin');
    if (ownHosts.includes(host) && (origin === undefined || origin === `http://${host}`)) return next();
    return context.text(`Assay Bridge answers only its own page, at http://${LOOPBACK}:${ownPort()}/.`, 403);
  };
}

/** Keeps out the PC's other users, who can reach a loopback port too. */
export function requireToken(token: string): MiddlewareHandler {
  const expected = digest(`Bearer ${token}`);
  return async (context, next) => {
    if (timingSafeEqual(digest(context.req.header('Authorization') ?? ''), expected)) return next();
    context.header('WWW-Authenticate', 'Bearer');
    return context.text('Open Assay Bridge with the full address that it printed when it started.', 401);
  };
}

/** The page always states its length. Hono's own limit fails on a chunked body under our Node adapter. */
export const limitBody: MiddlewareHandler = async (context, next) => {
  if (context.req.header('Transfer-Encoding')) return context.text('Send a Content-Length header.', 411);
  const limitMb = context.req.path.endsWith('/orders/upload') ? LARGEST_UPLOAD_MB + 1 : BODY_LIMIT_MB;
  if (Number(context.req.header('Content-Length') ?? 0) <= limitMb * 1024 * 1024) return next();
  return context.text(`The request is larger than the limit of ${limitMb} MB.`, 413);
};

/** Digests are of one length, which a constant-time comparison needs. */
function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}
