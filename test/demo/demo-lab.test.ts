import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ANALYST, startEngine, uiClient } from '../support/bench.ts';
import { tempDir } from '../support/temp.ts';

it("takes each demo instrument's export down the ordinary path, with one result each to review", async () => {
  const { ui } = await startEngine(tempDir(), { demo: true });
  const { demo, instruments } = await ui.overview.get();
  expect(demo).toBe(true);
  for (const { id } of instruments) await ui.demo.writeExport({ instrumentId: id });

  await expect
    .poll(async () => (await ui.overview.get()).counts)
    .toMatchObject({
      exports: { read: 3, refused: 0 },
      results: { held: 3, queued: 0, delivered: 9, parked: 0 },
    });
  const [{ sample }] = (await ui.results.list({ states: ['delivered'] })).items;
  const { draft } = await ui.orders.readSample({ sampleId: sample.id });
  expect(draft.map(({ category }) => category).sort()).toEqual(['cannabinoids', 'metals', 'terpenes']);

  const delivered = (await ui.results.list({ states: ['delivered'] })).items;
  const results = await Promise.all(delivered.map(({ id }) => ui.results.get({ id })));
  const checksOf = (category) =>
    results.find((result) => result.category === category).qc?.checks.map(({ kind }) => kind);
  expect(checksOf('cannabinoids')).toEqual(['ccv', 'blank']);
  expect(checksOf('metals')).toEqual(expect.arrayContaining(['ccv', 'internalStandard']));
  expect(checksOf('terpenes')).toBeUndefined();

  // The digest's figures come back to those of the product only with the sheet's mass and volume.
  for (const { judgement, findings } of results.filter(({ category }) => category === 'metals')) {
    expect(judgement.status).toBe('passed');
    const lead = findings.find(({ compound }) => compound.name === 'lead');
    expect(Number(lead.value)).toSatisfy((ppm) => ppm > 0.004 && ppm < 0.2);
  }
  expect(results.map(({ judgement }) => judgement?.productClass)).toContain('Inhalable');
  expect((await ui.prep.sheets({})).items).toMatchObject([
    { counts: { rows: 4, problems: 0, unmatched: 0 } },
  ]);
  expect((await ui.analysts.list()).analysts).toMatchObject([{ pinSet: null }, { pinSet: null }]);

  // A second run overlaps the first in time, which must trouble neither's QC.
  for (const { id } of instruments) await ui.demo.writeExport({ instrumentId: id });
  await expect
    .poll(async () => (await ui.overview.get()).counts)
    .toMatchObject({ exports: { read: 6 }, results: { held: 6, parked: 0 } });
});

it("keeps the demo apart from a lab's own data, whether it is opened from the UI or by the flag", async () => {
  const dataDir = tempDir();
  const engine = await startEngine(dataDir);
  const demo = uiClient(engine.url, '/demo/rpc');
  await demo.demo.writeExport({ instrumentId: (await demo.overview.get()).instruments[0].id });
  await expect.poll(async () => (await demo.overview.get()).counts.exports.read).toBe(1);

  expect(await engine.ui.overview.get()).toMatchObject({
    demo: false,
    instruments: [],
    counts: { exports: { read: 0 } },
  });
  expect((await engine.ui.orders.list({})).total).toBe(0);
  await expect(engine.ui.demo.writeExport({ instrumentId: 1 })).rejects.toThrow('only in the demo lab');

  await engine.stop();
  const { ui } = await startEngine(dataDir, { demo: true });
  expect(await ui.overview.get()).toMatchObject({
    demo: true,
    dataDir: join(dataDir, 'demo'),
    counts: { exports: { read: 1 } },
  });
});

it('will not connect the demo to a hosted LIMS', async () => {
  const { ui } = await startEngine(tempDir(), { demo: true });
  const connection = {
    lims: { url: 'http://127.0.0.1:9' },
    credentials: { apiKey: 'key', apiSecret: 'secret' },
  };
  await expect(ui.settings.saveConnection({ analyst: ANALYST, ...connection })).rejects.toThrow(
    'must not reach a real LIMS',
  );
});
