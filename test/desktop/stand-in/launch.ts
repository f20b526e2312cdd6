import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { DIST } from '../../support/cli.ts';

/** The variables that make `home` an account's home folder, on every system. */
export function accountAt(home) {
  return {
    HOME: home,
    USERPROFILE: home,
    LOCALAPPDATA: home,
    XDG_DATA_HOME: home,
    ASSAY_BRIDGE_DATA_DIR: '',
  };
}

/** Runs the built desktop app, with its real engine, on the stand-in for Electron. */
export function launchShell(args, env, { dist = DIST, node = process.execPath } = {}) {
  const child = fork(join(dist, 'desktop.js'), ['--port', '0', ...args], {
    execPath: node,
    execArgv: ['--import', new URL('register.js', import.meta.url).href],
    env: { ...process.env, ...env },
  });
  const exited = once(child, 'exit').then(([code]) => code);
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await exited;
  });
  const events = [];
  child.on('message', (event) => events.push(event));
  const all = (type) => events.filter((event) => event.type === type);

  return {
    exited,
    all,
    act: (act, value?) => child.send({ act, value }),
    /** Waits until the latest event of a type fits the pattern, and returns it. */
    async latest(type, pattern = {}) {
      await expect.poll(() => all(type).at(-1), { timeout: 40_000 }).toMatchObject({ type, ...pattern });
      return all(type).at(-1);
    },
  };
}
