import { join } from 'node:path';
import { duration } from './figures.ts';
import { amountsOf, instrumentFor, panelOf, reportOf, saveReport } from './intake/lab.ts';
import { labWithLimsAway } from './intake/lims-away.ts';
import type { Row, Suite } from './suite.ts';

const SAMPLES_BETWEEN_CCVS = 10;

/** With a file for each injection, every check bears on results that are there already. */
export async function measure(suite: Suite): Promise<Row[]> {
  return [
    ...(await measureRun(suite, 'a file each', (injections) => injections.map((injection) => [injection]))),
    ...(await measureRun(suite, 'in one file', (injections) => [injections])),
  ];
}

async function measureRun({ dir, scaled, nodeArgs }: Suite, layout: string, inFiles): Promise<Row[]> {
  const panel = panelOf('pesticides', 100, 'ppm', 0.05);
  const qc = { criteria: { '*': { ccvAmount: '1', lcsAmount: '1' } } };
  const instrument = instrumentFor(join(dir, layout), panel, 1, { qc });
  const lab = await labWithLimsAway(join(dir, layout, 'data'), [instrument], scaled(60));

  const spiked = (name) => {
    const found = Object.entries(amountsOf({ ...panel, detected: 1 }, name));
    return { name, type: 'QC', amounts: Object.fromEntries(found.map(([key, at]) => [key, 0.95 + at / 40])) };
  };
  const closesBracket = (count) => count % SAMPLES_BETWEEN_CCVS === 0 || count === lab.sampleIds.length;
  const injections = [
    spiked('CCV 0'),
    { name: 'Method Blank', type: 'Blank', amounts: {} },
    spiked('LCS'),
    ...lab.sampleIds.flatMap((name, index) =>
      closesBracket(index + 1) ? [{ name }, spiked(`CCV ${index + 1}`)] : [{ name }],
    ),
  ];
  for (const [position, inFile] of inFiles(injections).entries()) {
    saveReport(instrument, reportOf(instrument, position, ...inFile));
  }

  const { ms, longestStallMs } = await lab.takeIn(lab.sampleIds.length, [panel], nodeArgs);
  const run = `A run with QC of ${lab.sampleIds.length} samples of 100 analytes, ${layout}`;
  return [
    { measure: `${run}, to queued`, figure: duration(ms) },
    { measure: "The event loop's longest stall during that run", figure: duration(longestStallMs) },
  ];
}
