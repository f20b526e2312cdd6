import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';

export const DIST = resolve(import.meta.dirname, '../../dist');
export const CLI = resolve(DIST, 'cli.js');

/** Runs the built command to its end. */
export function runCli(args, env = {}) {
  return new Promise((done) => {
    const options = { env: { ...process.env, ...env }, maxBuffer: 1 << 28 };
    execFile(process.execPath, [CLI, ...args], options, (error, stdout, stderr) => {
      done({ code: error ? error.code : 0, stdout, stderr });
    });
  });
}

/** Starts `run` or `server`, waits for its Ready line, and ends it after the test. */
export async function startCli(args, env = {}, [program, ...first] = [process.execPath, CLI]) {
  const child = spawn(program, [...first, ...args], { env: { ...process.env, ...env } });
  const exited = once(child, 'close');
  let stderr = '';
  child.stderr.on('data', (text) => {
    stderr += text;
  });

  async function stop(signal = 'SIGTERM') {
    child.kill(signal);
    const [code] = await exited;
    return code;
  }
  onTestFinished(async () => {
    await stop('SIGKILL');
  });

  for await (const line of createInterface({ input: child.stdout })) {
    if (line.startsWith('Ready: ')) return { url: line.slice('Ready: '.length), stop, stderr: () => stderr };
  }
  await exited;
  throw new Error(`"${args.join(' ')}" ended before it was ready: ${stderr}`);
}
