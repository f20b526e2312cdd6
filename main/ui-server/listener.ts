import { join } from 'node:path';
import { Hono } from 'hono';
import { RPC_PATHS } from '../../shared/contract/paths.ts';
import { type Address, LOOPBACK, listen } from '../basics/listen.ts';
import { IDENTITY_PATH, proofOfIdentity, uiUrl } from './find-engine.ts';
import { limitBody, requireOwnOrigin, requireToken } from './guard.ts';
import { pages, securityHeaders } from './pages.ts';
import { loadOrCreateToken } from './token.ts';

export interface UiListenerOptions {
  dataDir: string;
  assetsDir: string;
  address: Omit<Address, 'host'>;
  /** Gets only the calls that passed the guard. */
  handleRpc(request: Request): Promise<Response>;
}

export interface UiListener {
  /** Holds the token, in its fragment. */
  url: string;
  port: number;
  close(): Promise<void>;
}

/** Serves the UI and its calls, to this PC only. */
export async function startUiListener(options: UiListenerOptions): Promise<UiListener> {
  const token = loadOrCreateToken(options.dataDir);

  const app = new Hono();
  app.use(securityHeaders());
  app.use(requireOwnOrigin(() => listener.port));
  for (const path of Object.values(RPC_PATHS)) {
    app.all(`${path}/*`, requireToken(token), limitBody, (context) => options.handleRpc(context.req.raw));
  }
  app.get(IDENTITY_PATH, (context): Response => {
    const proof = proofOfIdentity(token, listener.port, context.req.query('challenge') ?? '');
    return context.body(null, 204, { Proof: proof });
  });
  app.route('/', pages(join(options.assetsDir, 'renderer')));

  const listener = await listen(app.fetch, { ...options.address, host: LOOPBACK });
  return { ...listener, url: uiUrl(listener.port, token) };
}
