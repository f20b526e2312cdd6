import type { Row } from './suite.ts';

/** By nearest rank, so it is always one of the values. */
export function percentile(values: number[], percent: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.max(0, Math.ceil((percent / 100) * sorted.length) - 1)];
}

export const median = (values: number[]) => percentile(values, 50);

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Times the two in turns, so that a change in the machine's load meets both. The first turn only warms up. */
export async function inTurns(turns: number, work: () => unknown, floor: () => unknown) {
  const times = { work: [], floor: [] };
  for (let turn = 0; turn <= turns; turn += 1) {
    const [floorMs, workMs] = [await timed(floor), await timed(work)];
    if (turn === 0) continue;
    times.floor.push(floorMs);
    times.work.push(workMs);
  }
  return times;
}

export function duration(ms: number): string {
  if (ms >= 10_000) return `${(ms / 1000).toFixed(1)} s`;
  return `${ms.toFixed(ms < 10 ? 1 : 0)} ms`;
}

export function ratioRow(measure: string, ms: number, floorMs: number, atMost: number): Row {
  const ratio = ms / floorMs;
  return {
    measure,
    figure: duration(ms),
    floor: duration(floorMs),
    against: `${ratio.toFixed(2)}×`,
    goal: `≤ ${atMost}×`,
    met: ratio <= atMost,
  };
}
