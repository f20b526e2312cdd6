import {
  amountOf,
  batchName,
  clockTime,
  type DemoAnalyte,
  type DemoFile,
  type DemoInjection,
  type DemoRun,
  planSequence,
  type Range,
  seeded,
  textFile,
} from './sequence.ts';

/** Little of a plant's metal passes into what is made from it. */
function metal(label: string, least: number, most: number): DemoAnalyte {
  const processed: Range = [least / 4, most / 4];
  return { label, flower: [least, most], concentrate: processed, distillate: processed, edible: processed };
}

/** In ppb of flower, well under the usual action limits. */
const METALS = [
  metal('75  As  [ He ] ', 12, 85),
  metal('111  Cd  [ He ] ', 15, 110),
  metal('202  Hg  [ He ] ', 2, 14),
  metal('208  Pb  [ He ] ', 20, 190),
];

const INTERNAL_STANDARDS = [
  { label: '72  Ge ( ISTD )  [ He ] ', counts: 96_000 },
  { label: '115  In ( ISTD )  [ He ] ', counts: 710_000 },
  { label: '209  Bi ( ISTD )  [ He ] ', counts: 1_480_000 },
];

const HIGHEST_STANDARD = 10;
const BLANK_PPB: Range = [0.001, 0.004];
const SAMPLE_GRAMS: Range = [0.48, 0.52];
const DIGEST_MILLILITRES = 50;
const RSD_PERCENT: Range = [0.4, 3.5];
const MINUTES_EACH = 4;
const TYPES = { blank: 'CalBlk', standard: 'CalStd', qc: 'CCV', sample: 'Sample' };

const HEADINGS = ['', 'Rjct', 'Data File', 'Acq. Date-Time', 'Type', 'Level', 'Sample Name', 'Total Dil.'];

/**
 * A MassHunter ICP-MS batch table. The sample to review has `_B` after its ID. Its amounts are the digest's, or
 * with `includesPrep` the sample's, by a total dilution of the digest's volume over the sample's mass.
 */
export function writeIcpMsExport(run: DemoRun, { includesPrep = false } = {}): DemoFile {
  const injections = planSequence(run, MINUTES_EACH, (vial) => [{ ...vial, name: `${vial.name}_B` }]);
  const labels = [...METALS, ...INTERNAL_STANDARDS].flatMap(({ label }) => [label, '']);
  const rows = [
    ['Sample', ...HEADINGS.slice(1).fill(''), ...labels],
    [
      ...HEADINGS,
      ...METALS.flatMap(() => ['Conc. [ ppb ]', 'Conc. RSD']),
      ...INTERNAL_STANDARDS.flatMap(() => ['CPS', 'CPS RSD']),
    ],
    ...injections.map((injection) => rowOf(injection, includesPrep)),
  ];
  return textFile(`${batchName('metals', run)}.csv`, rows, ',');
}

/** The balance's record of the run's digests. */
export function writeDigestSheet(run: DemoRun): DemoFile {
  const rows = run.sampleIds.map((id) => [id, gramsOf(id).toFixed(4), DIGEST_MILLILITRES]);
  return textFile(`${batchName('digests', run)}.csv`, [['Sample', 'Mass (g)', 'Volume (mL)'], ...rows], ',');
}

function gramsOf(sampleId: string): number {
  return seeded(SAMPLE_GRAMS, sampleId);
}

/** In the solution that is injected. */
function ppbOf(injection: DemoInjection, analyte: DemoAnalyte): number {
  if (injection.kind === 'blank') return seeded(BLANK_PPB, injection.serial, analyte.label);
  const amount = amountOf(injection, analyte, HIGHEST_STANDARD);
  return injection.kind === 'sample' ? (amount * gramsOf(injection.sampleId)) / DIGEST_MILLILITRES : amount;
}

function rowOf(injection: DemoInjection, includesPrep: boolean) {
  const isSample = injection.kind === 'sample';
  const totalDilution =
    isSample && includesPrep ? Number((DIGEST_MILLILITRES / gramsOf(injection.sampleId)).toFixed(2)) : 1;
  const rsdOf = (label: string) => seeded(RSD_PERCENT, injection.serial, label, 'rsd').toFixed(1);
  return [
    '',
    'FALSE',
    `metals_${injection.serial}.d`,
    clockTime(injection.acquiredAt),
    TYPES[injection.kind],
    isSample ? '' : (injection.level ?? ''),
    injection.name,
    totalDilution,
    ...METALS.flatMap((analyte) => [
      (ppbOf(injection, analyte) * totalDilution).toFixed(4),
      rsdOf(analyte.label),
    ]),
    ...INTERNAL_STANDARDS.flatMap(({ label, counts }) => [
      (counts * seeded([0.92, 1.05], injection.serial, label)).toFixed(2),
      rsdOf(label),
    ]),
  ];
}
