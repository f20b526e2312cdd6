import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ANALYST, startBench, startEngine, startLims } from '../support/bench.ts';
import { runCli } from '../support/cli.ts';
import { limsUser } from '../support/lims.ts';
import { tempDir } from '../support/temp.ts';

const REJECT = { kind: 'reject', reason: 'Wrong vial' };

async function backUp(dataDir) {
  expect(await runCli(['backup', '--data-dir', dataDir])).toMatchObject({ code: 0 });
}

/** By name, since on a slow machine the daily backup may have come after it. */
async function restore(dataDir, database) {
  const name = readdirSync(join(dataDir, 'backups')).find((file) => file.match(`^${database}-.*-manual`));
  expect(await runCli(['restore', database, '--from', name, '--data-dir', dataDir])).toMatchObject({
    code: 0,
  });
}

it('a restored bridge sends nothing by itself that was rejected after its backup', async () => {
  const lims = await startLims();
  const [before, after, later] = [await lims.order(), await lims.order(), await lims.order()];
  const bench = await startBench(lims);
  const hplc = await bench.addInstrument('HPLC', { category: 'cannabinoids' });
  const ofSample = ({ id }, state) => bench.result({ state, sample: expect.objectContaining({ id }) });

  hplc.write('before.csv', [`${before.id},THCA,20,%`]);
  await ofSample(before, 'delivered');
  await backUp(bench.dataDir);
  hplc.write('after.csv', [`${after.id},THCA,21,%`]);
  for (const sample of [before, after]) {
    await bench.decide(await ofSample(sample, 'delivered'), REJECT);
    await ofSample(sample, 'rejected');
  }

  await bench.stop();
  await restore(bench.dataDir, 'bridge');
  await bench.restart();
  const parked = await ofSample(before, 'parked');
  expect((await ofSample(after, 'held')).holds[0].message).toContain('restored from a backup');
  hplc.write('later.csv', [`${later.id},THCA,22,%`]);
  await ofSample(later, 'delivered');
  expect([await lims.draft(before.id), await lims.draft(after.id)]).toEqual([{}, {}]);

  await bench.decide(parked, { kind: 'send-again' });
  await expect.poll(() => lims.draft(before.id)).toEqual({ cannabinoids: { thca: 20 } });
});

it('a restored bridge takes out of the LIMS a forgotten result that is then rejected', async () => {
  const lims = await startLims();
  const { id } = await lims.order();
  const bench = await startBench(lims);
  const hplc = await bench.addInstrument('HPLC', { category: 'cannabinoids' });
  await backUp(bench.dataDir);
  hplc.write('run.csv', [`${id},THCA,21.5,%`]);
  await bench.result({ state: 'delivered' });

  await bench.stop();
  await restore(bench.dataDir, 'bridge');
  await bench.restart();
  await bench.decide(await bench.held('needs-approval'), REJECT);
  await expect.poll(() => lims.draft(id)).toEqual({});
});

it('a restored embedded LIMS is sent again what it lost', async () => {
  const [dataDir, folder] = [tempDir(), tempDir()];
  const sync = { checkAfterMs: [] };
  const limsOf = async ({ ui }) => {
    const { lab } = JSON.parse(readFileSync(join(dataDir, 'lims-keys.json'), 'utf8'));
    return limsUser((await ui.overview.get()).connection.url, lab);
  };

  const engine = await startEngine(dataDir, { sync });
  const { id } = await (await limsOf(engine)).order();
  await backUp(dataDir);
  const settings = { name: 'HPLC', folder, category: 'cannabinoids', basis: 'sample' };
  await engine.ui.settings.saveInstrument({ analyst: ANALYST, settings });
  writeFileSync(join(folder, 'run.csv'), `Sample,Analyte,Result,Unit\n${id},THCA,20.5,%\n`);
  await expect.poll(async () => (await engine.ui.overview.get()).counts.results.delivered).toBe(1);
  await engine.stop();

  await restore(dataDir, 'lims');
  const lims = await limsOf(await startEngine(dataDir, { sync }));
  await expect.poll(() => lims.draft(id)).toEqual({ cannabinoids: { thca: 20.5 } });
});
