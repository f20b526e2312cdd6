import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { seeded } from '../../main/demo/exports/sequence.ts';
import { defaultTiming } from '../../main/intake/watching/timing.ts';
import { duration, percentile } from './figures.ts';
import { addKnownFiles } from './intake/known-files.ts';
import { checkAmounts, PANELS, reportOf, saveReport, tenInstruments } from './intake/lab.ts';
import { memoryRow, startEngine, startLims } from './intake/processes.ts';
import { until } from './product.ts';
import type { Row, Suite } from './suite.ts';

const MOST_OVER_SETTLE_MS = 250;
const BETWEEN_FILES_MS = [200, 800] as const;
/** Past the checks at 5 s and 30 s after the last delivery. */
const REST_MS = 45_000;
/** Long enough for every open order to be read again. */
const IDLE_MS = 300_000;

/** One engine with ten folders of 1,000 files: first as new files arrive, and then at rest. */
export async function measure({ dir, scaled, nodeArgs }: Suite): Promise<Row[]> {
  const instruments = tenInstruments(join(dir, 'exports'));
  const lims = await startLims(join(dir, 'lims'), scaled(20) + 1);
  const dataDir = join(dir, 'data');
  const options = { lims, instruments: instruments.map(({ settings }) => settings) };
  const mirroring = await startEngine(dataDir, { ...options, nodeArgs: [] });
  await mirroring.untilRows('samples', lims.sampleIds.length);
  await mirroring.stop();
  addKnownFiles(dataDir, scaled(1000));

  const engine = await startEngine(dataDir, { ...options, nodeArgs });
  await sleep(scaled(5000));
  const samples = [...lims.sampleIds.entries()];
  const latencyMs = percentile(await timeDeliveries(engine, lims, instruments, samples.slice(0, -1)), 95);
  await sleep(scaled(REST_MS));
  const before = await engine.figures();
  await sleep(scaled(IDLE_MS));
  const after = await engine.figures();
  const [afterRestMs] = await timeDeliveries(engine, lims, instruments, samples.slice(-1));
  await engine.stop();
  await lims.stop();

  const { settleMs } = defaultTiming('local');
  const cpuPercent = ((after.cpuMs - before.cpuMs) / (after.at - before.at)) * 100;
  return [
    {
      measure: 'File closed → draft verified on loopback, p95',
      figure: duration(latencyMs),
      floor: duration(settleMs),
      against: `+ ${duration(latencyMs - settleMs)}`,
      goal: `+ ${MOST_OVER_SETTLE_MS} ms`,
      met: latencyMs - settleMs <= MOST_OVER_SETTLE_MS,
    },
    {
      measure: 'The same for the first file after a rest',
      figure: duration(afterRestMs),
      floor: duration(settleMs),
      against: `+ ${duration(afterRestMs - settleMs)}`,
    },
    memoryRow('Memory of the engine, idle', after.bytes, 150),
    {
      measure: 'Idle CPU with ten folders',
      figure: `${cpuPercent.toFixed(2)}%`,
      goal: '< 1%',
      met: cpuPercent < 1,
    },
  ];
}

/** Each sample gets its five tests, so that most deliveries merge with a draft. */
async function timeDeliveries(engine, lims, instruments, samples) {
  const closedAt = new Map();
  for (const [index, name] of samples) {
    for (const instrument of instruments.filter(({ settings }) =>
      settings.name.endsWith(`-${(index % 2) + 1}`),
    )) {
      const key = `${name} ${instrument.panel.category}`;
      saveReport(instrument, reportOf(instrument, index, { name }));
      closedAt.set(key, Date.now());
      await sleep(seeded(BETWEEN_FILES_MS, key));
    }
  }

  const deliveredAt = await until('the deliveries', () => {
    const rows = engine.store.all(
      "SELECT sample_id || ' ' || category AS key, delivered_at AS at FROM deliveries WHERE state = 'delivered'",
    );
    const times = new Map(rows.map(({ key, at }) => [key, Date.parse(at)]));
    return [...closedAt.keys()].every((key) => times.has(key)) && times;
  });
  for (const [, sampleId] of samples) {
    const { categories } = await lims.draftOf(sampleId);
    for (const panel of PANELS) checkAmounts(panel, sampleId, categories[panel.category].compounds);
  }
  return [...closedAt].map(([key, at]) => deliveredAt.get(key) - at);
}
