import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

/** This holds for the bundle too, which is as far down. */
export const ROOT = resolve(import.meta.dirname, '../..');
const PATIENCE_MS = 20 * 60_000;

/** Starts `run` or `server` of the built product, and waits for its Ready line. */
export async function startProduct({ args, nodeArgs = [], env = {} }) {
  const startedAt = performance.now();
  const child = spawn(process.execPath, [...nodeArgs, resolve(ROOT, 'dist/cli.js'), ...args], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
  });
  const exited = once(child, 'exit');
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  let stderr = '';
  child.stderr.on('data', (text) => {
    stderr += text;
  });

  async function stop() {
    child.kill();
    await exited;
    process.off('exit', kill);
  }
  for await (const line of createInterface({ input: child.stdout })) {
    if (!line.startsWith('Ready: ')) continue;
    return { child, stop, url: line.slice('Ready: '.length), readyMs: performance.now() - startedAt };
  }
  throw new Error(`"${args.join(' ')}" ended before it was ready: ${stderr}`);
}

/** Runs the product for as long as `work` takes, which is given its address. */
export async function whileRunning(command, work) {
  const { url, stop } = await startProduct(command);
  try {
    return await work(url);
  } finally {
    await stop();
  }
}

/** Resolves to the first answer that is not falsy. */
export async function until(what, look) {
  const deadline = performance.now() + PATIENCE_MS;
  while (performance.now() < deadline) {
    const answer = await look();
    if (answer) return answer;
    await sleep(100);
  }
  throw new Error(`Gave up waiting: ${what}.`);
}
