import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DEMO_INSTRUMENTS } from '../../main/demo/instruments.ts';
import { parseExport } from '../../main/formats/index.ts';
import { completenessOf } from '../../main/intake/watching/completeness.ts';
import { COMPOUNDS } from '../../main/local-lims/reference/compounds.ts';
import { createAnalyteMapper } from '../../main/results/analytes/mapper.ts';

const EXPORTS_DIR = join('demo', 'exports');
const IDS = ['2603DEM0001.0001', '2603DEM0001.0002', '2603DEM0002.0003', '2603DEM0002.0004'];
const NAMES = ['Chocolate Haze Flower', 'Papaya Rosin', 'Mango Gummies', 'Jack Herer Distillate'];
const RUN = { number: 1, at: new Date(2026, 2, 9, 14, 5), sampleIds: IDS, sampleNames: NAMES };
const [HPLC, GC, ICP_MS] = DEMO_INSTRUMENTS;
const mapAnalyte = createAnalyteMapper(COMPOUNDS);

function read(instrument, run = RUN) {
  const file = instrument.write(run).at(-1);
  const outcome = parseExport(file.bytes, instrument.settings(EXPORTS_DIR));
  expect(outcome).toMatchObject({ status: 'read', parsed: { warnings: [] } });
  return outcome.parsed;
}

const samplesOf = (...args) => read(...args).injections.filter(({ kind }) => kind === 'sample');
const analytesOf = ({ readings }) => readings.filter(({ internalStandard }) => !internalStandard);
const amountOf = ({ readings }, label) => Number(readings.find(({ analyte }) => analyte === label).value);

describe.each([
  ['shimadzu-compound-summary', HPLC, '%'],
  ['agilent-masshunter-long', GC, '%'],
  ['agilent-masshunter-icpms', ICP_MS, 'ppb'],
])('%s', (format, instrument, unit) => {
  const settings = instrument.settings(EXPORTS_DIR);

  test('is a finished file with a blank, standards, the samples and a check, in order of time', () => {
    const parsed = read(instrument, { ...RUN, sampleIds: IDS.slice(0, 2) });
    expect(parsed.format).toBe(format);
    expect(parsed.injections.map(({ kind, sample }) => (kind === 'sample' ? sample : kind))).toEqual([
      ...['blank', 'standard', 'standard', 'standard'],
      ...[IDS[0], IDS[1], 'qc'],
    ]);
    const times = parsed.injections.map(({ acquiredAt }) => acquiredAt);
    expect(times).toEqual([...new Set(times)].sort());
    expect(times.filter((time) => time > '2026-03-09T11' && time < '2026-03-09T14:05')).toEqual(times);
    expect(completenessOf(instrument.write(RUN).at(-1).bytes)).toBe('complete');
    expect(dirname(settings.folder)).toBe(EXPORTS_DIR);
  });

  test('maps every label to a compound of its own', () => {
    const mappings = analytesOf(samplesOf(instrument)[0]).map(({ analyte }) => mapAnalyte(analyte, settings));
    expect(mappings.filter(({ kind }) => kind !== 'compound')).toEqual([]);
    expect(new Set(mappings.map(({ compound }) => compound.name)).size).toBe(mappings.length);
  });

  test('gives every sample but the last plain readings that add up to a possible amount', () => {
    const sampleIds = Array.from({ length: 81 }, (_, index) => `2603DEM0003.${1000 + index}`);
    const sampleNames = sampleIds.map((_, index) => NAMES[index % NAMES.length]);
    const samples = samplesOf(instrument, { ...RUN, sampleIds, sampleNames }).slice(0, 80);
    expect(samples.map(({ sample }) => sample)).toEqual(sampleIds.slice(0, 80));
    for (const readings of samples.map(analytesOf)) {
      expect(readings.filter(({ state }) => state !== 'number' && state !== 'not-detected')).toEqual([]);
      expect(new Set(readings.map((reading) => reading.unit))).toEqual(new Set([unit]));
      const total = readings.reduce((sum, { value }) => sum + Number(value), 0);
      expect(total).toBeLessThan(unit === '%' ? 100 : 500);
    }
  });

  test("repeats itself, and a sample's numbers follow its ID from run to run", () => {
    const later = { ...RUN, number: 2, sampleIds: [IDS[1]], sampleNames: [NAMES[1]] };
    const values = (sample) => analytesOf(sample).map(({ value }) => value);
    expect(instrument.write(RUN)).toEqual(instrument.write(RUN));
    expect(instrument.write(later)[0].path).not.toBe(instrument.write(RUN)[0].path);
    expect(values(samplesOf(instrument, later)[0])).toEqual(values(samplesOf(instrument)[1]));
  });
});

test('potency suits the product that the name tells', () => {
  const [flower, rosin, gummies, distillate] = samplesOf(HPLC);
  expect(amountOf(flower, 'THCA-A')).toSatisfy((percent) => percent > 10 && percent < 35);
  expect(amountOf(rosin, 'THCA-A')).toBeGreaterThan(60);
  expect(amountOf(gummies, 'd9-THC')).toSatisfy((percent) => percent > 0.1 && percent < 0.5);
  expect(amountOf(distillate, 'd9-THC')).toBeGreaterThan(75);
});

test('the last sample of three or more shows something to review', () => {
  const overRange = (run) =>
    samplesOf(HPLC, run).flatMap(({ sample, readings }) =>
      readings.filter(({ state }) => state === 'over-range').map(({ analyte }) => [sample, analyte]),
    );
  expect(overRange(RUN)).toEqual([[IDS[3], 'd9-THC']]);
  expect(overRange({ ...RUN, sampleIds: IDS.slice(0, 2) })).toEqual([]);

  const injected = samplesOf(GC);
  expect(injected.map(({ sample }) => sample)).toEqual([...IDS, IDS[3]]);
  expect(amountOf(injected[4], 'Limonene')).not.toBe(amountOf(injected[3], 'Limonene'));

  const three = { ...RUN, sampleIds: IDS.slice(0, 3) };
  expect(samplesOf(ICP_MS, three).map(({ sample }) => sample)).toEqual([IDS[0], IDS[1], `${IDS[2]}_B`]);
});

test('the metals are those of the digest, beside internal standards', () => {
  const [{ factors, readings }] = samplesOf(ICP_MS);
  expect(Number(factors.dilution)).toBe(1);
  expect(readings.filter(({ internalStandard }) => internalStandard)).toHaveLength(3);
});

test('where the settings take the prep to be in the numbers, the metals are those of the sample', () => {
  const files = ICP_MS.write(RUN, { applied: ['mass', 'volume', 'dilution'] });
  expect(files).toHaveLength(1);
  const sample = parseExport(files[0].bytes).parsed.injections.find(({ kind }) => kind === 'sample');
  const leadIn = ({ readings }) => Number(readings.find(({ analyte }) => analyte.includes('Pb')).value);
  // 50 mL over about 0.5 g
  expect(Number(sample.factors.dilution)).toBeCloseTo(100, -1);
  expect(leadIn(sample) / leadIn(samplesOf(ICP_MS)[0])).toBeCloseTo(Number(sample.factors.dilution), 0);
});
