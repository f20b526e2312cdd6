import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { nodeHost } from '../../main/cli/node-host.ts';
import { lockDataFolder } from '../../main/data-folder/folder.ts';
import { keepEngine } from '../../main/desktop/decisions/keeper.ts';
import { createEngine } from '../../main/engine.ts';
import { writeEngineNote } from '../../main/ui-server/engine-note.ts';
import { findEngine } from '../../main/ui-server/find-engine.ts';
import { serve } from '../lims/scripted.ts';
import { startEngine } from '../support/bench.ts';
import { DIST } from '../support/cli.ts';
import { tempDir } from '../support/temp.ts';

function startKeeper(dataDir) {
  const states = [];
  const keeper = keepEngine({
    dataDir,
    start: () => createEngine(nodeHost(DIST), { dataDir, port: 0, startedBy: 'desktop' }),
    onState: (state) => states.push(state),
    timing: { lookEveryMs: 30 },
  });
  onTestFinished(keeper.stop);
  return { ...keeper, becomes: (pattern) => expect.poll(() => states.at(-1)).toMatchObject(pattern) };
}

test.for(['service', 'command'])(
  'a %s that restarts is waited for, and found on its new port',
  async (startedBy) => {
    const dataDir = tempDir();
    const first = await startEngine(dataDir, { startedBy });
    const keeper = startKeeper(dataDir);
    await keeper.becomes({ kind: 'running', isOwn: false, url: first.url });
    await first.stop();
    await keeper.becomes({ kind: 'service-stopped' });
    const second = await startEngine(dataDir, { startedBy });
    await keeper.becomes({ kind: 'running', isOwn: false, url: second.url });
  },
);

test("a service's folder is not taken at login, until a person says so", async () => {
  const dataDir = tempDir();
  await (await startEngine(dataDir, { startedBy: 'service' })).stop();
  const keeper = startKeeper(dataDir);
  await keeper.becomes({ kind: 'service-stopped' });
  keeper.takeOver();
  await keeper.becomes({ kind: 'running', isOwn: true });
});

test("another account's app is followed, and relieved when it quits", async () => {
  const dataDir = tempDir();
  await (await startEngine(dataDir)).stop();
  const first = startKeeper(dataDir);
  await first.becomes({ kind: 'running', isOwn: true });
  const second = startKeeper(dataDir);
  await second.becomes({ kind: 'running', isOwn: false });
  await first.stop();
  await second.becomes({ kind: 'running', isOwn: true });
});

test('a folder that is locked, as by a restore, is waited for', async () => {
  const dataDir = tempDir();
  const unlock = lockDataFolder(dataDir);
  const keeper = startKeeper(dataDir);
  await keeper.becomes({ kind: 'not-answering' });
  unlock();
  await keeper.becomes({ kind: 'running', isOwn: true });
});

test("a program on the noted port is not taken for the engine, even if it passes on the engine's proof", async () => {
  const dataDir = tempDir();
  const engine = await startEngine(dataDir);
  expect(await findEngine(dataDir)).toEqual({ startedBy: 'command', url: engine.url });

  const heard = [];
  const port = await serve(
    createServer(async ({ url, headers }, response) => {
      const proof = (await fetch(new URL(url, engine.url))).headers.get('Proof');
      heard.push({ proof, request: JSON.stringify([url, headers]) });
      response.writeHead(204, { Proof: proof }).end();
    }),
  );
  writeEngineNote(dataDir, { startedBy: 'service', port });
  expect(await findEngine(dataDir)).toBeNull();
  const token = engine.url.split('=')[1];
  expect(heard).toEqual([
    { proof: expect.stringMatching(/^\w{64}$/), request: expect.not.stringContaining(token) },
  ]);
});
