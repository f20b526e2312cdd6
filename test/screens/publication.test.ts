import { expect, it } from 'vitest';
import { ANALYST, startBench, startLims } from '../support/bench.ts';

it('says of a result whether the client has it, until a correction is published', async () => {
  const lims = await startLims();
  const { id: sampleId } = await lims.order();
  const bench = await startBench(lims, { readBack: 'report' });
  const hplc = await bench.addInstrument('HPLC', { category: 'cannabinoids' });
  const icp = await bench.addInstrument('ICP', { category: 'metals' });
  const potency = (state, publication) => bench.result({ category: 'cannabinoids', state, publication });
  async function publish() {
    const { version } = await bench.ui.publishing.preview({ sampleId });
    await bench.ui.publishing.publish({ sampleId, version, analyst: ANALYST, coa: 'new' });
  }

  hplc.write('potency.csv', [`${sampleId},THCA,20.5,%`]);
  await potency('delivered', 'none');
  await publish();
  await potency('delivered', 'same');
  const [run] = (await bench.ui.runs.list({})).items;
  expect((await bench.ui.runs.get({ id: run.id })).rows).toMatchObject([{ publication: 'same' }]);

  // The new draft carries the published potency along.
  icp.write('metals.csv', [`${sampleId},Lead,0.2,ppm`]);
  await bench.result({ category: 'metals', state: 'delivered', publication: 'none' });
  await bench.decide(await potency('delivered', 'same'), { kind: 'reject', reason: 'Wrong standard' });
  await potency('rejected', 'other');

  await publish();
  await potency('rejected', 'none');
});
