import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/fetch';

/** From the bundle's place, two folders down. */
const CLI = resolve(import.meta.dirname, '../../dist/cli.js');
const PATIENCE_MS = 240_000;

/** Starts `run` or `server` of the built product, and waits for its Ready line. */
async function start(args: string[], nodeArgs: string[]) {
  const startedAt = performance.now();
  const child = spawn(process.execPath, [...nodeArgs, CLI, ...args, '--port', '0'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const kill = () => child.kill();
  process.on('exit', kill);
  const closed = once(child, 'close');

  async function stop() {
    process.off('exit', kill);
    kill();
    await closed;
  }

  for await (const line of createInterface({ input: child.stdout })) {
    if (!line.startsWith('Ready: ')) continue;
    return { url: line.slice('Ready: '.length), readyMs: performance.now() - startedAt, stop };
  }
  throw new Error(`"${args.join(' ')}" ended before it was ready.`);
}

export async function startEngine(dataDir: string, nodeArgs: string[] = [], more: string[] = []) {
  const engine = await start(['run', '--no-open', '--data-dir', dataDir, ...more], nodeArgs);
  const { origin, hash } = new URL(engine.url);
  const headers = { authorization: `Bearer ${new URLSearchParams(hash.slice(1)).get('token')}` };
  return { ...engine, ui: createORPCClient(new RPCLink({ url: `${origin}/rpc`, headers })) };
}

export function startServer(dataDir: string, nodeArgs: string[]) {
  return start(['server', '--data-dir', dataDir, '--public-url', 'http://127.0.0.1'], nodeArgs);
}

export async function until(what: string, isSo: () => Promise<boolean>) {
  const deadline = performance.now() + PATIENCE_MS;
  while (!(await isSo())) {
    if (performance.now() > deadline) throw new Error(`Gave up waiting until ${what}.`);
    await sleep(100);
  }
}

/** The first look after a start goes back 30 days, and would be in the way of what is timed. */
export async function untilMirrored(ui) {
  await until('the mirror is fresh', async () => (await ui.overview.get()).connection.state === 'online');
}
