import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { Duplex } from 'node:stream';
import { getRequestListener } from '@hono/node-server';
import { codeOf, messageOf, UserError } from './errors.ts';

export const LOOPBACK = '127.0.0.1';
export const DEFAULT_LIMS_PORT = 8642;

export interface Listener {
  port: number;
  close(): Promise<void>;
}

export interface Address {
  host: string;
  port: number;
  /** Takes any free port where `port` is in use, rather than fail. */
  orAnyPort?: boolean;
}

/** A certificate chain and its private key, as PEM text. */
export interface Tls {
  cert: string;
  key: string;
}

type Handler = (request: Request) => Response | Promise<Response>;

/** Serves HTTP, or HTTPS with `tls`. Closing also ends open connections, which event streams would otherwise hold for ever. */
export async function listen(
  handler: Handler,
  { host, port, orAnyPort }: Address,
  tls?: Tls,
): Promise<Listener> {
  const onRequest = getRequestListener(handler, { overrideGlobalObjects: false });
  const server = tls ? createTlsServer(tls, onRequest) : createServer(onRequest);
  // The server's own list of connections leaves out those that have not finished the TLS handshake.
  const sockets = new Set<Duplex>();
  server.on('connection', (socket: Duplex) => {
    sockets.add(socket);
    socket.once('close', () => sockets.delete(socket));
  });
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    if (orAnyPort && port !== 0) return listen(handler, { host, port: 0 }, tls);
    const cause = codeOf(error) === 'EADDRINUSE' ? 'another program is using it' : messageOf(error);
    throw new UserError(`Cannot listen on ${host} port ${port}: ${cause}. Choose another address or port.`);
  }
  const address = server.address();
  return {
    port: typeof address === 'object' && address ? address.port : port,
    async close() {
      const closed = once(server.close(), 'close');
      for (const socket of sockets) socket.destroy();
      await closed;
    },
  };
}
