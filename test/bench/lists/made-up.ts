import { join } from 'node:path';
import { COMPOUNDS } from '../../../main/local-lims/reference/compounds.ts';
import { seededRandom } from '../../faults/random.ts';

export const SAMPLES_IN_BATCH = 20;
export const CLIENTS = 12;

const CANNABINOIDS = 'thca d9_thc d8_thc thcv cbda cbd cbdv cbn cbga cbg cbc cbca'.split(' ');
const METALS = ['arsenic', 'cadmium', 'mercury', 'lead'];
const PESTICIDES = COMPOUNDS.filter(({ category, synonymFor }) => category === 'pesticides' && !synonymFor)
  .slice(2, 36)
  .map(({ name }) => name);
export const READINGS_IN_SAMPLE = CANNABINOIDS.length + METALS.length + PESTICIDES.length;

const STRAINS = ['Blue', 'Sour', 'Lemon', 'Northern', 'Purple', 'Golden'].flatMap((first) =>
  ['Dream', 'Diesel', 'Haze', 'Lights', 'Kush'].map((second) => `${first} ${second}`),
);
const FORMS = ['Flower', 'Trim', 'Pre-roll', 'Smalls'];
const ORDER_SIZES = [5, 2, 8, 1, 9, 4, 6];
const HEADINGS = 'Sample,Analyte,Result,Unit,Type,Date';
const MINUTE = 60_000;

/** Each of these is a prefix and six digits, by which a copy of the rows finds them and counts them on. */
export const SERIAL_PREFIXES = ['S-', 'PO-', 'LOT-', 'HV-', 'run-', '1A4060300002EE1000'];

export function serial(prefix: string, number: number): string {
  return prefix + String(number).padStart(6, '0');
}

export function instrumentsIn(dir: string) {
  const criteria = { '*': { ccvAmount: '50' } };
  return [
    {
      name: 'HPLC 1',
      folder: join(dir, 'hplc'),
      category: 'cannabinoids',
      basis: 'vial',
      ranges: { unit: 'ug/mL', analytes: { '*': { lod: '0.1', loq: '0.3' } } },
      qc: { checks: { ccv: 'if-present' }, criteria, runGapHours: 0.1 },
    },
    {
      name: 'LC-MS 1',
      folder: join(dir, 'lc-ms'),
      category: 'pesticides',
      basis: 'sample',
      release: 'review',
    },
    { name: 'ICP-MS 1', folder: join(dir, 'icp-ms'), category: 'metals', basis: 'sample' },
  ];
}

/** The samples of each order, without their tests. */
export function ordersOf(sampleCount: number) {
  const random = seededRandom(1, 'samples');
  const [strain, size] = [random.deck(STRAINS), random.deck(ORDER_SIZES)];
  const samples = Array.from({ length: sampleCount }, (_, index) => {
    const strainName = strain();
    return {
      name: `${strainName} ${random.pick(FORMS)}`,
      strain_name: strainName,
      type_id: random.between(1, 4),
      production_method_id: 1,
      classification_id: 1,
      lims_id: serial('S-', index),
      regulator_sample_id: serial('1A4060300002EE1000', index),
      regulator_batch_id: serial('LOT-', index - (index % 2)),
      harvest_id: serial('HV-', index - (index % 10)),
    };
  });
  const orders = [];
  while (samples.length > 0) orders.push(samples.splice(0, size()));
  return orders;
}

/** A batch's prep sheet, a file from the HPLC and the LC-MS, and a file for each sample from the ICP-MS. */
export function filesOfBatch(sampleIds: string[], first: number, startedAt: number) {
  const random = seededRandom(first, 'readings');
  const amount = (least: number, most: number) =>
    (random.between(least * 1000, most * 1000) / 1000).toFixed(3);
  const timeAt = (position: number) =>
    new Date(startedAt + (first * 2 + position) * MINUTE).toISOString().slice(0, 19);
  const rows = (name, analytes, value, unit, type, time) =>
    analytes.map((analyte) => [name, analyte, value(), unit, type, time].join(','));
  const table = (lines: string[]) => [HEADINGS, ...lines, ''].join('\n');
  const potency = (name, value, type, position) =>
    rows(name, CANNABINOIDS, value, 'ug/mL', type, timeAt(position));
  const run = serial('run-', first);

  return {
    [`hplc/prep ${run}.csv`]: [
      'Sample ID,Mass (mg),Volume (mL),Dilution',
      ...sampleIds.map((id) => `${id},${amount(195, 205)},20,2`),
      '',
    ].join('\n'),
    [`hplc/potency ${run}.csv`]: table([
      ...potency('Blank', () => 'ND', 'Blank', 0),
      ...potency('CCV-1', () => amount(46, 54), 'QC', 1),
      ...sampleIds.flatMap((id, index) => potency(id, () => amount(1, 90), 'Sample', index + 2)),
      ...potency('CCV-2', () => amount(46, 54), 'QC', sampleIds.length + 2),
    ]),
    [`lc-ms/pesticides ${run}.csv`]: table(
      sampleIds.flatMap((id) =>
        rows(
          id,
          PESTICIDES,
          () => (random.between(1, 10) === 1 ? amount(0.01, 0.09) : 'ND'),
          'ppm',
          'Sample',
          '',
        ),
      ),
    ),
    ...Object.fromEntries(
      sampleIds.map((id, index) => [
        `icp-ms/${id}.csv`,
        table(rows(id, METALS, () => amount(2, 90), 'ppb', 'Sample', timeAt(index))),
      ]),
    ),
  };
}

/** What goes wrong on any day: a name that no sample has, and a file that is no export. */
export const STRAY_FILES = {
  [`icp-ms/stray ${serial('run-', 0)}.csv`]: `${HEADINGS}\nUnlabelled jar,lead,12.5,ppb,Sample,\n`,
  [`icp-ms/notes ${serial('run-', 0)}.csv`]: 'Changed the cones,and the tubing\nAll well,since\n',
};
