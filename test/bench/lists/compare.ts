import { Connection } from '../../../main/lims/connection.ts';
import { duration, median, percentile } from '../figures.ts';
import type { Call, Target } from './call.ts';
import { factsOf } from './facts.ts';
import { startEngine, startServer, untilMirrored } from './product.ts';
import type { Shift } from './shift.ts';

export const MOST_RATIO = 1.5;
export const MOST_MS = 50;
const WARM_UP_SHARE = 0.05;

export interface Figure {
  name: string;
  ms: number;
  floorMs: number;
}

export const isMet = ({ ms, floorMs }: Figure) => ms < MOST_MS && ms / floorMs <= MOST_RATIO;

export async function openTarget(shift: Shift, dataDir: string, fewest: number, nodeArgs: string[]) {
  const facts = factsOf(dataDir);
  const engine = await startEngine(dataDir, nodeArgs);
  const server = await startServer(dataDir, nodeArgs);
  await untilMirrored(engine.ui);
  // Not through the client's lists, whose checks of each record would be in both times and flatter the ratio.
  const connections = [shift.labKey, shift.clientKey].map(
    (key) => new Connection({ url: server.url, ...key }),
  );
  const [asLab, asClient] = connections.map(
    (connection) => async (path, params) => (await connection.call({ method: 'GET', path, params })).body,
  );
  const close = () => Promise.all([...connections.map((each) => each.close()), engine.stop(), server.stop()]);
  return { ui: engine.ui, asLab, asClient, facts, fewest, close };
}

/** Times each call on the two labs in turns, checks every answer, and prints its figures. */
export async function compare(calls: Call[], large: Target, small: Target, turns: number): Promise<Figure[]> {
  const warmUps = Math.floor(turns * WARM_UP_SHARE);
  const figures: Figure[] = [];
  for (const call of calls) {
    const [times, floors] = [[], []];
    for (let turn = 0; turn < warmUps + turns; turn += 1) {
      const [floorMs, ms] = [await timeCall(call, small, turn), await timeCall(call, large, turn)];
      if (turn < warmUps) continue;
      floors.push(floorMs);
      times.push(ms);
    }
    const figure = { name: call.name, ms: percentile(times, 95), floorMs: percentile(floors, 95) };
    const p95 = `${duration(figure.ms)} against ${duration(figure.floorMs)}, ${(figure.ms / figure.floorMs).toFixed(2)}×`;
    const medians = `${duration(median(times))} against ${duration(median(floors))}`;
    console.log(
      `  ${call.name.padEnd(60)} p95 ${p95.padEnd(32)} median ${medians}${isMet(figure) ? '' : '  MISSED'}`,
    );
    figures.push(figure);
  }
  return figures;
}

async function timeCall({ name, ask, isRight }: Call, target: Target, turn: number): Promise<number> {
  const sample = target.facts.pastSample(turn);
  const start = performance.now();
  const answer = await ask(target, sample);
  const ms = performance.now() - start;
  if (isRight(answer, sample, target.facts)) return ms;
  throw new Error(`"${name}" gave a wrong answer: ${JSON.stringify(answer).slice(0, 500)}`);
}
