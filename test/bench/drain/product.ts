import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

// From the bundle, which is in .bench/build.
const CLI = join(import.meta.dirname, '../../dist/cli.js');

/** Runs a command of the built product for as long as `work` takes, which is given its address. */
export async function whileRunning({ args, nodeArgs = [], env }, work) {
  const child = spawn(process.execPath, [...nodeArgs, CLI, ...args], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(child, 'close');
  try {
    for await (const line of createInterface({ input: child.stdout })) {
      if (line.startsWith('Ready: ')) return await work(line.slice('Ready: '.length));
    }
    throw new Error(`assay-bridge ${args[0]} ended before it was ready.`);
  } finally {
    child.kill();
    await closed;
  }
}
