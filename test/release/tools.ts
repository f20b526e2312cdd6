import { execFileSync } from 'node:child_process';
import { expect } from 'vitest';
import { launch } from '../scripts/checkout.ts';

/** Call first in a check that runs under the line of Node that Electron embeds. Returns its executable. */
export function needNode24(context) {
  const node = process.env.ASSAY_BRIDGE_NODE_24 || process.execPath;
  const version = execFileSync(node, ['--version'], { encoding: 'utf8' });
  context.skip(
    !version.startsWith('v24.'),
    'it needs Node 24: run it with that, or name one in ASSAY_BRIDGE_NODE_24',
  );
  return node;
}

/** Runs a program that must succeed, and returns what it printed. */
export async function succeed(command, args, cwd, env = {}) {
  const { code, output } = await launch(command, args, cwd, env).ended;
  expect(code, output).toBe(0);
  return output;
}
