import { describe, expect, it } from 'vitest';
import { ANALYST, startBench, startLims } from '../support/bench.ts';

const HOUR = 3_600_000;
const LEAD = {
  metals: {
    info_fields: { input_units: 'ppm', report_units: 'ppm' },
    compounds: [{ name: 'lead', value: '0.505' }],
  },
};

/** Three samples have been delivered, which brings the outbox to its full pace. `ids` are six more. */
async function setUp({ follows, readBack = 'report', sync } = {}) {
  const lims = await startLims({ readBack: follows });
  const all = [];
  while (all.length < 9) all.push((await lims.order()).id);
  const bench = await startBench(lims, { readBack, sync: { checkAfterMs: [], ...sync } });
  const hplc = await bench.addInstrument('HPLC', { category: 'cannabinoids' });
  const measure = (ids) =>
    hplc.write(
      `${ids[0]}.csv`,
      ids.map((id) => `${id},THCA,20.5,%`),
    );
  const until = (results) => expect.poll(bench.counts).toMatchObject({ results });
  const [done, ids] = [all.slice(0, 3), all.slice(3)];
  measure(done);
  await until({ delivered: 3 });

  /** Each refresh of the mirror wakes the outbox, so by now it has started all that it would. */
  async function afterMoreRounds() {
    const rounds = () => lims.calls.filter(({ pathname }) => pathname.endsWith('/orders')).length;
    const soFar = rounds();
    await expect.poll(rounds).toBeGreaterThan(soFar + 1);
  }
  return { lims, bench, done, ids, measure, until, afterMoreRounds };
}

/** Keeps each submission at the proxy until it is let go, to the LIMS or with an answer of the test's. */
function holdSubmissions(lims) {
  const held = [];
  lims.onSubmit = () => new Promise((resolve) => held.push(resolve));
  return {
    count: () => held.length,
    until: (count) => expect.poll(() => held.length).toBe(count),
    letGo: (answer) => held.shift()(answer),
    end() {
      lims.onSubmit = undefined;
      for (const resolve of held.splice(0)) resolve();
    },
  };
}

const writesTo = (lims, id) => lims.calls.filter(({ pathname }) => pathname.endsWith(`${id}/test_results`));

describe('several samples at once', () => {
  it('are four at most, and a sample that is being sent gets no second cycle', async () => {
    const { lims, bench, ids, measure, until, afterMoreRounds } = await setUp();
    const icp = await bench.addInstrument('ICP', { category: 'metals' });
    const held = holdSubmissions(lims);
    measure([ids[0]]);
    await held.until(1);
    icp.write('run.csv', [`${ids[0]},Pb,505,ppb`]);
    await until({ queued: 2 });
    measure(ids.slice(1));
    await held.until(4);
    await afterMoreRounds();
    expect(held.count()).toBe(4);
    expect(writesTo(lims, ids[0])).toHaveLength(1);

    held.end();
    await until({ delivered: 10 });
    expect(await lims.draft(ids[0])).toEqual({ cannabinoids: { thca: 20.5 }, metals: { lead: 505 } });
  });

  it("all end before a person's act, which goes ahead of the rest of the queue", async () => {
    const { lims, bench, done, ids, measure, until, afterMoreRounds } = await setUp();
    const [sampleId] = done;
    const { version } = await bench.ui.publishing.preview({ sampleId });
    const held = holdSubmissions(lims);
    measure(ids);
    await held.until(4);
    const published = bench.ui.publishing.publish({ sampleId, version, analyst: ANALYST });
    await afterMoreRounds();
    for (let left = 4; left > 1; left -= 1) held.letGo();
    await until({ delivered: 6 });
    await afterMoreRounds();
    expect(held.count()).toBe(1);

    held.letGo();
    await expect.poll(() => writesTo(lims, sampleId)).toHaveLength(2);
    await afterMoreRounds();
    expect(held.count()).toBe(1);
    held.end();
    expect(await published).toEqual({ hasCoa: true });
    await until({ delivered: 9 });
  });

  it('become one after a failure, whatever those that began before it go on to do', async () => {
    const { lims, ids, measure, until, afterMoreRounds } = await setUp();
    const held = holdSubmissions(lims);
    measure(ids);
    await held.until(4);
    held.letGo(new Response('', { status: 429 }));
    await afterMoreRounds();
    for (let left = 3; left > 0; left -= 1) held.letGo();
    await until({ delivered: 6 });
    await held.until(1);
    await afterMoreRounds();
    expect(held.count()).toBe(1);

    held.letGo();
    await held.until(2);
    held.end();
    await until({ delivered: 9 });
  });

  it('all wait after the key is refused, though a later failure calls for no such pause', async () => {
    const { lims, bench, ids, measure, afterMoreRounds } = await setUp({ sync: { longestRetryMs: HOUR } });
    const held = holdSubmissions(lims);
    measure(ids);
    await held.until(4);
    held.letGo(Response.json({ success: false, error_code: 'permission_denied' }, { status: 403 }));
    const state = async () => (await bench.ui.overview.get()).connection.state;
    await expect.poll(state).toBe('refused');
    held.letGo(new Response('', { status: 500 }));
    held.end();
    await expect.poll(bench.counts).toMatchObject({ results: { delivered: 5 } });
    await afterMoreRounds();
    expect(lims.submissions).toHaveLength(3 + 4);
    expect(await state()).toBe('refused');
  });

  it('are all cut short by a stop, and go after the next start', async () => {
    const { lims, bench, ids, measure, until } = await setUp();
    const held = holdSubmissions(lims);
    measure(ids);
    await held.until(4);
    await bench.stop();
    expect(lims.submissions).toHaveLength(3 + 4);

    lims.onSubmit = undefined;
    await bench.restart();
    await until({ delivered: 9 });
  });

  it('leave the later checks until no first delivery is waiting', async () => {
    const { lims, bench, done, ids, measure, until } = await setUp({
      sync: { checkAfterMs: Array(1000).fill(50) },
    });
    const held = holdSubmissions(lims);
    measure(ids);
    await held.until(4);
    const soFar = lims.calls.length;
    held.letGo();
    await until({ delivered: 4 });
    await held.until(4);
    const checks = lims.calls.slice(soFar).filter(({ pathname }) => done.some((id) => pathname.endsWith(id)));
    expect(checks).toEqual([]);
    await bench.stop();
  });
});

describe('a read-back rule that only the settings vouch for', () => {
  async function withAnotherPcsLead(readBack) {
    const parts = await setUp({ follows: 'fixed', readBack });
    const { lims, ids, measure, afterMoreRounds } = parts;
    for (const id of ids) await lims.submit(id, LEAD);
    const held = holdSubmissions(lims);
    measure(ids);
    await held.until(1);
    await afterMoreRounds();
    expect(held.count()).toBe(1);
    return { ...parts, held };
  }

  it('is tried on one sample, so that a wrong one moves no other', async () => {
    const { lims, ids, until, held } = await withAnotherPcsLead('report');
    held.end();
    await until({ delivered: 8, parked: 1 });
    for (const id of ids) expect((await lims.draft(id)).metals).toEqual({ lead: 505 });
  });

  it('holds nothing up once that sample has come back unmoved', async () => {
    const { until, held } = await withAnotherPcsLead('fixed');
    held.letGo();
    await held.until(4);
    held.end();
    await until({ delivered: 9 });
  });
});

it('has every sample put back that was on its way when the LIMS changed its read-back rule', async () => {
  const { lims, bench, done, ids, measure, until } = await setUp({ follows: 'report' });
  const icp = await bench.addInstrument('ICP', { category: 'metals', reportUnit: 'ppm' });
  icp.write('run.csv', [`${done[0]},Pb,505,ppb`]);
  await until({ delivered: 4 });
  for (const id of ids) await lims.submit(id, LEAD);
  await lims.restart({ readBack: 'fixed' });
  const held = holdSubmissions(lims);
  measure(ids);
  await held.until(4);
  held.end();
  await until({ delivered: 6, parked: 4 });
  for (const id of ids) expect((await lims.draft(id)).metals).toEqual({ lead: 505 });
});
