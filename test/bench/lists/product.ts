import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/fetch';
import { startProduct, until } from '../product.ts';

const start = (args: string[], nodeArgs: string[]) =>
  startProduct({ args: [...args, '--port', '0'], nodeArgs });

export async function startEngine(dataDir: string, nodeArgs: string[] = [], more: string[] = []) {
  const engine = await start(['run', '--no-open', '--data-dir', dataDir, ...more], nodeArgs);
  const { origin, hash } = new URL(engine.url);
  const headers = { authorization: `Bearer ${new URLSearchParams(hash.slice(1)).get('token')}` };
  return { ...engine, ui: createORPCClient(new RPCLink({ url: `${origin}/rpc`, headers })) };
}

export function startServer(dataDir: string, nodeArgs: string[]) {
  return start(['server', '--data-dir', dataDir, '--public-url', 'http://127.0.0.1'], nodeArgs);
}

/** The first look after a start goes back 30 days, and would be in the way of what is timed. */
export async function untilMirrored(ui) {
  await until('the mirror is fresh', async () => (await ui.overview.get()).connection.state === 'online');
}
