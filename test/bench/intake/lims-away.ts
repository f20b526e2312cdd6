import { defaultTiming } from '../../../main/intake/watching/timing.ts';
import { until } from '../product.ts';
import { checkAmounts } from './lab.ts';
import { startEngine, startLims } from './processes.ts';

/** An engine that has mirrored its samples and been stopped. Its LIMS is gone, so that results stay queued. */
export async function labWithLimsAway(dataDir, instruments, sampleCount) {
  const lims = await startLims(`${dataDir}-lims`, sampleCount);
  const options = { lims, instruments: instruments.map(({ settings }) => settings) };
  const mirroring = await startEngine(dataDir, { ...options, nodeArgs: [] });
  await mirroring.untilRows('samples', sampleCount);
  await mirroring.stop();
  await lims.stop();

  /** From Ready to the last result's being queued, less the time for which the files had to be seen unchanged. */
  async function takeIn(resultCount, panels, nodeArgs) {
    const engine = await startEngine(dataDir, { ...options, nodeArgs });
    const startedAt = Date.now() + defaultTiming('local').settleMs;
    const before = await engine.watchStalls();
    const queued = "SELECT count(*) AS count FROM results WHERE state = 'queued'";
    await until('the results to be queued', () => engine.store.count(queued) === resultCount);
    const after = await engine.figures();

    const deliveries = engine.store.all(
      "SELECT sample_id AS sampleId, category, payload, created_at AS at FROM deliveries WHERE state = 'queued' ORDER BY id",
    );
    await engine.stop();
    if (deliveries.length !== resultCount) throw new Error(`${deliveries.length} deliveries are queued.`);
    for (const { sampleId, category, payload } of deliveries) {
      const panel = panels.find((candidate) => candidate.category === category);
      checkAmounts(panel, sampleId, JSON.parse(payload).compounds);
    }
    return { ...after, cpuMs: after.cpuMs - before.cpuMs, ms: Date.parse(deliveries.at(-1).at) - startedAt };
  }
  return { dataDir, sampleIds: lims.sampleIds, takeIn };
}
