import { join } from 'node:path';
import { setUpBridge } from './drain/bridge.ts';
import { timeBareRequests } from './drain/floor.ts';
import { orderSamples, requireDrafts } from './drain/lims.ts';
import { startSlowNetwork } from './drain/slow-network.ts';
import { whileRunning } from './product.ts';
import type { Row, Suite } from './suite.ts';

const ROUND_TRIP_MS = 50;
const AT_ONCE = 4;
const GOAL = 0.85;

export async function measure({ dir, scaled, nodeArgs }: Suite): Promise<Row[]> {
  const count = scaled(2000);
  // The floor is a steady rate, so fewer samples show it. A whole number of rounds leaves none of its lanes idle.
  const floorCount = scaled(50) * AT_ONCE;
  const limsDir = join(dir, 'lims');
  const { key, sampleIds: all } = await orderSamples(limsDir, count + 3 * floorCount);
  const [warmUp, before, after] = [0, 1, 2].map(() => all.splice(0, floorCount));
  const sampleIds = all;

  const args = ['server', '--data-dir', limsDir, '--port', '0', '--public-url', 'http://127.0.0.1'];
  return whileRunning({ args, nodeArgs }, async (serverUrl) => {
    const network = await startSlowNetwork(serverUrl, ROUND_TRIP_MS);
    const { url } = network;
    const timeFloor = (ids) => timeBareRequests({ url, key, sampleIds: ids, atOnce: AT_ONCE });
    try {
      const bridge = setUpBridge({ dir, url, key, sampleIds });
      network.refusesSamples = true;
      await bridge.runUntilAll('queued');
      network.refusesSamples = false;

      await timeFloor(warmUp);
      // On both sides of the drain, so that a change in the machine's load meets both.
      const floorBeforeMs = await timeFloor(before);
      const drainMs = await timeDrain(bridge, network, { count, nodeArgs });
      const floorMs = floorBeforeMs + (await timeFloor(after));
      await requireDrafts(serverUrl, key, [...sampleIds, ...before, ...after]);

      const kilobytes = (await bridge.bytesOfTable('submissions')) / count / 1000;
      return [
        rateRow(count, (1000 * count) / drainMs, (1000 * 2 * floorCount) / floorMs),
        { measure: 'The stored reads and submission of one sample', figure: `${kilobytes.toFixed(1)} kB` },
      ];
    } finally {
      await network.close();
    }
  });
}

/** From the engine's first call for a sample until its last result is recorded as delivered. */
async function timeDrain(bridge, network, { count, nodeArgs }) {
  Object.assign(network, { firstSampleCallAt: null, submissions: 0 });
  const endedAt = await bridge.runUntilAll('delivered', nodeArgs);
  if (network.submissions !== count)
    throw new Error(`${count} samples took ${network.submissions} submissions.`);
  return endedAt - network.firstSampleCallAt;
}

function rateRow(count: number, rate: number, floorRate: number): Row {
  return {
    measure: `Draining ${count.toLocaleString('en')} samples at a ${ROUND_TRIP_MS} ms round trip, ${AT_ONCE} at a time`,
    figure: `${rate.toFixed(1)} samples/s`,
    floor: `${floorRate.toFixed(1)} samples/s`,
    against: `${((100 * rate) / floorRate).toFixed(1)}%`,
    goal: `≥ ${100 * GOAL}%`,
    met: rate / floorRate >= GOAL,
  };
}
