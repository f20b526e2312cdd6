import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { moistureDueAt } from '../../main/sync/outbox/moisture-reads.ts';
import { SYNC_TIMING } from '../../main/sync/timing.ts';
import { startBench, startLims } from '../support/bench.ts';

const AWAITING = { category: 'cannabinoids', holds: [expect.objectContaining({ code: 'missing-moisture' })] };
const HOUR = 60 * 60 * 1000;
const moistureOf = (value) => ({
  moisture: {
    info_fields: { input_units: '%', report_units: '%' },
    compounds: [{ name: 'percent_moisture', value }],
  },
});

async function setUp(sync, settings) {
  const lims = await startLims();
  const { id, orderId } = await lims.order({ tests: ['Cannabinoids', 'Moisture'] });
  const bench = await startBench(lims, { sync });
  const hplc = await bench.addInstrument('HPLC', { category: 'cannabinoids', dryWeight: true, ...settings });
  const reads = () => lims.calls.filter(({ pathname }) => pathname.endsWith(`/sample/${id}`)).length;
  hplc.write('run.csv', [`${id},THCA,18,%`]);
  await bench.result(AWAITING);
  await expect.poll(reads).toBeGreaterThan(0);
  return { lims, bench, hplc, id, orderId, reads };
}

it("corrects for another PC's moisture, and flags the result when that PC changes it", async () => {
  const { lims, bench, id } = await setUp();
  const otherPc = await startBench(lims);
  const balance = await otherPc.addInstrument('Balance', { category: 'moisture' });
  balance.write('day.csv', [`${id},Moisture,10,%`]);
  // 18 ÷ 0.9
  await expect
    .poll(() => lims.draft(id))
    .toEqual({ cannabinoids: { thca: 20 }, moisture: { percent_moisture: 10 } });
  expect((await bench.result({ state: 'delivered' })).moisture).toEqual({
    percent: '10',
    source: 'the LIMS',
  });

  const sent = await otherPc.result({ state: 'delivered' });
  const correction = { kind: 'correct', readingKey: sent.lines[0].key, value: '20', reason: 'Misread' };
  await otherPc.decide(await otherPc.decide(sent, correction), { kind: 'approve' });
  const flagged = await bench.held('needs-approval');
  expect(flagged).toMatchObject({
    flagged: true,
    holds: [{ message: expect.stringContaining('20 % to 22.5 %') }],
  });

  await bench.decide(flagged, { kind: 'approve' });
  await expect
    .poll(async () => (await lims.sample(id)).lab_data_draft.categories.cannabinoids)
    .toMatchObject({
      info_fields: { reported_as_wet: false, footnote: 'Dry weight, at 20% moisture.' },
      compounds: [{ value: 22.5 }],
    });

  await otherPc.decide(await otherPc.result({ state: 'delivered' }), { kind: 'reject', reason: 'Wrong pan' });
  expect((await bench.result(AWAITING)).flagged).toBe(true);
});

it('asks at once on Sync now, keeps the answer for review offline, and reads again before it writes', async () => {
  const { lims, bench, id, orderId, reads } = await setUp({ pollMs: HOUR }, { release: 'review' });
  await lims.submit(id, moistureOf('10'));
  await lims.act(orderId, 'complete');
  await lims.act(orderId, 'revise');
  await sleep(300);
  expect(reads()).toBe(1);
  await bench.ui.overview.syncNow();
  await bench.held('needs-approval');

  lims.onAny = () => new Response('Away', { status: 503 });
  await bench.restart();
  const approved = await bench.decide(await bench.held('needs-approval'), { kind: 'approve' });
  expect(approved).toMatchObject({ state: 'queued', findings: [{ value: '20' }] });

  await lims.submit(id, moistureOf('20'));
  lims.onAny = undefined;
  expect(await bench.held('needs-approval')).toMatchObject({ flagged: false, findings: [{ value: '22.5' }] });
  expect(lims.submissions).toEqual([]);
});

it('does not take its own rejected moisture for that of the LIMS', async () => {
  const { lims, bench, id, reads } = await setUp();
  const balance = await bench.addInstrument('Balance', { category: 'moisture' });
  balance.write('day.csv', [`${id},Moisture,10,%`]);
  await bench.result({ category: 'cannabinoids', state: 'delivered' });
  const sent = await bench.result({ category: 'moisture', state: 'delivered' });

  lims.onSubmit = () => new Response('Away', { status: 503 });
  await bench.decide(sent, { kind: 'reject', reason: 'Wrong pan' });
  const soFar = reads();
  await expect.poll(reads).toBeGreaterThan(soFar + 2);
  expect((await lims.draft(id)).moisture).toEqual({ percent_moisture: 10 });
  expect(await bench.result({ category: 'cannabinoids' })).toMatchObject({ ...AWAITING, flagged: true });
});

it("holds a dry result while this PC's moisture and the LIMS's disagree", async () => {
  const { lims, bench, id } = await setUp({ pollMs: HOUR });
  await lims.submit(id, moistureOf('20'));
  const balance = await bench.addInstrument('Balance', { category: 'moisture' });
  balance.write('day.csv', [`${id},Moisture,10,%`]);
  const conflict = await bench.result({ category: 'moisture', state: 'parked' });
  expect((await bench.result(AWAITING)).holds[0].message).toContain('10% from Balance and 20% from the LIMS');
  expect(lims.submissions).toEqual([]);

  await bench.decide(conflict, { kind: 'overwrite', reason: 'Dried again' });
  await expect
    .poll(() => lims.draft(id))
    .toEqual({ cannabinoids: { thca: 20 }, moisture: { percent_moisture: 10 } });
});

it('delivers other results while every look for a moisture fails', async () => {
  const { lims, bench, id, reads } = await setUp();
  lims.onAny = (_forward, path) => (path.endsWith(id) ? new Response('Broken', { status: 500 }) : undefined);
  const soFar = reads();
  await expect.poll(reads).toBeGreaterThan(soFar + 1);
  const other = await lims.order();
  const icp = await bench.addInstrument('ICP', { category: 'metals' });
  icp.write('run.csv', [`${other.id},Pb,505,ppb`]);
  await expect.poll(() => lims.draft(other.id)).toEqual({ metals: { lead: 505 } });
});

it.each([
  [0, 30],
  [10, 30],
  [60, 180],
  [600, 1800],
  [14_400, 1800],
])('asks again about a sample that has waited %i minutes after %i s', (minutes, seconds) => {
  const heldAt = '2026-12-01T09:00:00Z';
  const askedAt = Date.parse(heldAt) + minutes * 60_000;
  expect(moistureDueAt({ heldAt, askedAt }, SYNC_TIMING) - askedAt).toBe(seconds * 1000);
});
