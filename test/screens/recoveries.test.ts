import { expect, test } from 'vitest';
import { dataPaths } from '../../main/data-folder/folder.ts';
import { Store } from '../../main/store/store.ts';
import { chartOf, listSeries } from '../../main/ui-server/views/recoveries.ts';
import { ANALYST, startBench, startLims } from '../support/bench.ts';
import { dailyCcvs, METALS_WITH_QC, TIMED } from './checks.ts';

async function start(settings) {
  const lims = await startLims();
  const bench = await startBench(lims);
  const icp = await bench.addInstrument('ICP', { ...METALS_WITH_QC, ...settings });
  const chart = (query) =>
    bench.ui.recoveries.chart({ instrumentId: icp.id, kind: 'ccv', analyte: 'lead', ...query });
  const percents = async (query) => (await chart(query)).points.map(({ percent }) => percent);
  return { lims, bench, icp, chart, percents };
}

test('checks of runs with no sample are charted once each, with their mean and SD', async () => {
  const { bench, icp, chart, percents } = await start();
  icp.write('march.csv', dailyCcvs(), TIMED);
  await expect.poll(percents).toEqual(['100', '102', '98', '104', '96', '101', '99', '103', '97', '70']);

  // The squares about 97 are 9 + 25 + 1 + 49 + 1 + 16 + 4 + 36 + 0 + 729.
  const { points, spread } = await chart();
  expect(spread).toEqual({ mean: 97, sd: expect.closeTo(Math.sqrt(870 / 9), 9) });
  expect(points.at(-1)).toMatchObject({
    verdict: 'fail',
    low: '80',
    high: '120',
    file: { path: 'march.csv' },
  });
  expect(await chart({ from: '2026-03-02', until: '2026-03-03' })).toMatchObject({
    points: [{ at: '2026-03-02T08:00:00' }, { at: '2026-03-03T08:00:00' }],
    spread: null,
  });

  icp.write('reprocessed.csv', dailyCcvs().with(9, 'CCV,Lead,2.00,ppm,2026-03-10 08:00'), TIMED);
  await expect
    .poll(async () => (await chart()).points.at(-1))
    .toMatchObject({ percent: '70', reprocessed: true });
  expect(await percents()).toHaveLength(10);
  const series = (period) => bench.ui.recoveries.series({ instrumentId: icp.id, ...period });
  expect(await series()).toEqual([{ kind: 'ccv', analyte: 'lead', displayName: 'Lead', failures: 1 }]);
  expect(await series({ until: '2026-03-09' })).toMatchObject([{ failures: 0 }]);

  // Whatever the tables hold, no query of the screen may walk one of them.
  const store = Store.openToRead(dataPaths(bench.dataDir).database);
  const plans = [];
  const planning = (read) => (sql, values) => {
    if (sql.includes('recoveries'))
      plans.push(...store.all(`EXPLAIN QUERY PLAN ${sql}`, values).map(({ detail }) => detail));
    return store[read](sql, ...(values ? [values] : []));
  };
  const watched = {
    all: planning('all'),
    column: planning('column'),
    count: planning('count'),
    get: planning('get'),
  };
  chartOf(watched, { instrumentId: icp.id, kind: 'ccv', analyte: 'lead' });
  listSeries({ store: watched, catalogues: { of: () => ({ compounds: [] }) } }, { instrumentId: icp.id });
  store.close();
  expect(plans.filter((step) => /^SCAN (?!found|CONSTANT)|TEMP B-TREE FOR ORDER/.test(step))).toEqual([]);
  expect(plans.join()).toContain('recoveries_failed');
});

test('a chart shows what the holds were judged with, and a new true amount leaves the past alone', async () => {
  const { lims, bench, icp, chart, percents } = await start({
    qc: { criteria: { '*': { ccvAmount: '20', lcsAmount: '2' } } },
  });
  const ids = [(await lims.order()).id, (await lims.order()).id];
  icp.write('earlier.csv', dailyCcvs(['19']), TIMED);
  const run = [
    ['LCS', 1.8],
    [ids[0], 0.5],
    [`${ids[0]} MS`, 2.2],
    [ids[1], 0.1],
    ['CCV', 2.1],
  ];
  icp.write(
    'run.csv',
    run.map(([name, amount], step) => `${name},Lead,${amount},ppm,2026-03-05 09:0${step}`),
    TIMED,
  );
  await expect.poll(percents).toEqual(['95', '10.5']);

  await icp.change({
    qc: { unit: 'ppm', criteria: { '*': { ccvAmount: '2', lcsAmount: '2', spikeAmount: '2' } } },
  });
  await expect.poll(percents).toEqual(['95', '105']);
  expect(await percents({ kind: 'lcs' })).toEqual(['90']);
  const spiked = await bench.result({ sample: expect.objectContaining({ id: ids[0] }) });
  expect((await chart({ kind: 'spike' })).points).toMatchObject([
    { percent: '85', low: '70', result: { id: spiked.id } },
  ]);

  await expect.poll(async () => (await bench.counts()).results.delivered).toBe(2);
  await icp.change({ qc: { criteria: { '*': { ccvAmount: '10' } } } });
  expect(await percents()).toEqual(['95', '105']);
  await bench.ui.recoveries.judgeAgain({ analyst: ANALYST, instrumentId: icp.id });
  expect(await percents()).toEqual(['190', '105']);
  expect((await bench.ui.audit.list({ search: 'judged again' })).items).toMatchObject([{ actor: ANALYST }]);
});

test('switching QC on charts recent checks, and one without a true amount says so', async () => {
  const { bench, icp, chart, percents } = await start({ qc: undefined });
  icp.write('march.csv', dailyCcvs(['2.2']), TIMED);
  await bench.result({ state: 'ignored' });
  expect(await percents()).toEqual([]);
  await expect(bench.ui.recoveries.judgeAgain({ analyst: ANALYST, instrumentId: icp.id })).rejects.toThrow(
    'QC is off for ICP',
  );

  await icp.change({ qc: {} });
  await expect
    .poll(async () => (await chart()).points)
    .toMatchObject([{ verdict: 'unknown', percent: null, fault: expect.stringContaining('true amount') }]);
  await icp.change({ qc: METALS_WITH_QC.qc });
  expect(await percents()).toEqual(['110']);
});
