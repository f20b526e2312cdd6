import { join } from 'node:path';
import { type DatabaseName, databasePath } from '../../main/data-folder/folder.ts';
import { sizeOf } from '../../main/data-folder/health.ts';
import { duration, median, ratioRow } from './figures.ts';
import { compare, type Figure, isMet, MOST_MS, MOST_RATIO, openTarget } from './lists/compare.ts';
import { LIMS_CALLS } from './lists/lims-calls.ts';
import { READINGS_IN_SAMPLE } from './lists/made-up.ts';
import { indexWhole, multiply } from './lists/multiply.ts';
import { startEngine } from './lists/product.ts';
import { type Shift, workShift } from './lists/shift.ts';
import { UI_CALLS } from './lists/ui-calls.ts';
import type { Row, Suite } from './suite.ts';

const SAMPLES = 100_000;
/** Two days' work, at either size. */
const OPEN_SAMPLES = 1000;
const SAMPLES_IN_SHIFT = { least: 20, most: 200 };
const FEWEST_SHIFTS = 2;
const TURNS = 40;
const STARTS = 7;

export async function measure({ dir, scaled, nodeArgs }: Suite): Promise<Row[]> {
  const inShift = Math.max(scaled(SAMPLES_IN_SHIFT.most), SAMPLES_IN_SHIFT.least);
  const shift = await workShift(dir, inShift);
  const shifts = Math.max(Math.round(scaled(SAMPLES / 10) / inShift), FEWEST_SHIFTS);
  const open = Math.ceil(scaled(OPEN_SAMPLES) / inShift);
  const [smallDir, largeDir] = [join(dir, 'small'), join(dir, 'large')];
  multiply(shift, smallDir, { all: shifts, open });
  multiply(shift, largeDir, { all: shifts * 10, open });

  const fewest = shifts * inShift;
  const [large, small] = await Promise.all([
    openTarget(shift, largeDir, fewest, nodeArgs),
    openTarget(shift, smallDir, fewest, []),
  ]);
  const { samples } = large.facts;
  if (samples !== fewest * 10) throw new Error(`The large lab has ${samples} samples, not ${fewest * 10}.`);
  console.log(`  With ${samples} samples and ${samples * READINGS_IN_SAMPLE} readings, against a tenth:`);
  const ui = await compare(UI_CALLS, large, small, scaled(TURNS));
  const lims = await compare(LIMS_CALLS, large, small, scaled(TURNS));
  await Promise.all([large.close(), small.close()]);

  return [
    ...rowsOf("The UI's lists, searches and counts", ui),
    ...rowsOf("The embedded LIMS's lists", lims),
    await startRow(largeDir, shift.empty, scaled(STARTS)),
    ...sizeRows(shift),
  ];
}

function rowsOf(what: string, figures: Figure[]): Row[] {
  const ratioOf = ({ ms, floorMs }: Figure) => ms / floorMs;
  const [worst] = figures.toSorted((a, b) => ratioOf(b) - ratioOf(a));
  const [slowest] = figures.toSorted((a, b) => b.ms - a.ms);
  const met = figures.filter(isMet).length;
  return [
    {
      measure: `${what}: calls whose p95 meets both goals`,
      figure: `${met} of ${figures.length}`,
      goal: 'all',
      met: met === figures.length,
    },
    ratioRow(`The worst ratio among them: ${worst.name}`, worst.ms, worst.floorMs, MOST_RATIO),
    {
      measure: `The slowest of them: ${slowest.name}`,
      figure: duration(slowest.ms),
      floor: duration(slowest.floorMs),
      goal: `< ${MOST_MS} ms`,
      met: slowest.ms < MOST_MS,
    },
  ];
}

/** From the start of the process to its Ready line. The lab with no data has the same instruments. */
async function startRow(dataDir: string, emptyDir: string, starts: number): Promise<Row> {
  async function readyMs(folder: string) {
    const engine = await startEngine(folder);
    await engine.stop();
    return engine.readyMs;
  }

  const [times, floors] = [[], []];
  for (let turn = 0; turn < starts; turn += 1) {
    floors.push(await readyMs(emptyDir));
    times.push(await readyMs(dataDir));
  }
  return ratioRow('Start to Ready with that data, against none', median(times), median(floors), MOST_RATIO);
}

/** From the samples that went through the product itself, and not from their copies. */
function sizeRows({ empty, closed, samples }: Shift): Row[] {
  indexWhole(closed);
  return ['bridge', 'lims'].map((name: DatabaseName) => {
    const bytes = sizeOf(databasePath(closed, name)) - sizeOf(databasePath(empty, name));
    return {
      measure: `${name}.sqlite, per 1,000 completed samples of ${READINGS_IN_SAMPLE} readings`,
      figure: `${((bytes / samples) * 1000 * 1e-6).toFixed(1)} MB`,
    };
  });
}
