import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Hono, type MiddlewareHandler } from 'hono';
import { NONCE, type SecureHeadersVariables, secureHeaders } from 'hono/secure-headers';
import { getMimeType } from 'hono/utils/mime';
import { NONCE_PLACEHOLDER } from '../../shared/contract/paths.ts';
import { codeOf } from '../basics/errors.ts';

/** A bare file name, so that no request can name another folder. */
const ASSET_NAME = /^[\w-]+(\.[\w-]+)+$/;
/** An asset's name holds the hash of its content. */
const CACHE_FOR_GOOD = 'public, max-age=31536000, immutable';

export function securityHeaders(): MiddlewareHandler {
  return secureHeaders({
    contentSecurityPolicy: {
      defaultSrc: ["'none'"],
      scriptSrc: ["'self'"],
      styleSrc: ["'self'", NONCE],
      imgSrc: ["'self'", 'data:'],
      fontSrc: ["'self'"],
      connectSrc: ["'self'"],
      frameAncestors: ["'none'"],
      baseUri: ["'none'"],
      formAction: ["'none'"],
    },
    permissionsPolicy: { camera: [], microphone: [], geolocation: [] },
    strictTransportSecurity: false,
    xFrameOptions: 'DENY',
  });
}

/** The built UI, behind `securityHeaders`. Files are read whole: a stream would unpack them from an asar. */
export function pages(rendererDir: string) {
  const app = new Hono<{ Variables: SecureHeadersVariables }>();

  app.get('/assets/*', async (context) => {
    const name = context.req.path.slice('/assets/'.length);
    const content = ASSET_NAME.test(name) && (await readIfPresent(join(rendererDir, 'assets', name)));
    if (!content) return context.notFound();
    return context.body(new Uint8Array(content), 200, {
      'Content-Type': getMimeType(name) ?? 'application/octet-stream',
      'Cache-Control': CACHE_FOR_GOOD,
    });
  });

  // The page does its own routing, so every other path is one of its screens.
  app.get('*', async (context) => {
    context.header('Cache-Control', 'no-store');
    const page = await readIfPresent(join(rendererDir, 'index.html'));
    if (!page) return context.text('The screens are not built. Run "npm run build", then reload.', 503);
    const nonce = context.get('secureHeadersNonce') ?? '';
    return context.html(page.toString().replaceAll(NONCE_PLACEHOLDER, nonce));
  });

  return app;
}

async function readIfPresent(path: string): Promise<Buffer | null> {
  try {
    return await readFile(path);
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENAMETOOLONG') return null;
    throw error;
  }
}
