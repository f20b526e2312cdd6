import { UserError } from '../../basics/errors.ts';
import type { Block } from '../table/blocks.ts';
import { cellAt, describeCell, filledCells, type Row } from '../table/cells.ts';
import {
  type Columns,
  findColumns,
  type Heading,
  isLabel,
  labelKey,
  rivalColumns,
} from '../table/columns.ts';
import { rowWith } from '../table/row-tests.ts';
import { gramsIn, millilitresIn } from '../table/units.ts';

function combined(firsts: string[], seconds: string[]): string[] {
  return firsts.flatMap((first) => seconds.map((second) => `${first} ${second}`));
}

const MASS = ['Mass', 'Weight', 'Wt.', 'Wgt.'];
const VOLUME = ['Volume', 'Vol.'];
const NET_MASS = combined(['Net'], MASS);

const NAMES = {
  id: [
    ...combined(['Sample', 'Lab', 'LIMS', 'Lab Sample', 'Internal'], ['ID', 'No.', 'Number', '#', 'Code']),
    ...['METRC Tag', 'METRC ID', 'Regulator ID', 'Barcode', 'ID'],
  ],
  sample: ['Sample', 'Sample Name', 'Samples'],
};

const FIGURES = {
  mass: [
    ...combined(['Sample', 'Sample Net', 'Actual', 'Test Portion', ''], MASS),
    'Sample Amount',
    'Weighed',
  ],
  volume: combined(
    ['Extraction', 'Extract', 'Final', 'Solvent', 'Extraction Solvent', 'Digest', 'Total', ''],
    VOLUME,
  ),
  dilution: ['Dilution', 'Dilution Factor', 'Dil.', 'Dil. Factor', 'DF', 'Sample Dilution'],
  overall: ['Overall Factor', 'Prep Factor', 'Preparation Factor', 'Overall Prep Factor'],
  unit_weight: [
    ...combined(['Unit', 'Piece', 'Average Unit', 'Avg. Unit'], MASS),
    ...combined(MASS, ['per Unit']),
  ],
  ml_weight: ['Density', 'Sample Density', 'mL Weight', 'Weight of 1 mL'],
  units_per_serving: ['Units per Serving', 'Units/Serving', 'Pieces per Serving'],
  servings_per_container: combined(['Servings per', 'Servings/'], ['Container', 'Package']),
};
export type FigureField = keyof typeof FIGURES;

const OTHERS = {
  test: [
    'Test',
    'Tests',
    'Category',
    'Test Category',
    'Test Type',
    'Test Name',
    'Analysis',
    'Assay',
    'Panel',
  ],
  preparation: [...combined(['Prep', 'Preparation', 'Replicate'], ['', 'No.', 'Number', '#']), 'Rep'],
  massUnit: combined(MASS, ['Unit', 'Units']),
  volumeUnit: combined(VOLUME, ['Unit', 'Units']),
};

export type PrepColumns = Columns<keyof typeof NAMES | FigureField | keyof typeof OTHERS>;

export const NAME_LABELS = Object.values(NAMES).flat();
const KNOWN_KEYS = new Set(
  [NAMES, FIGURES, OTHERS].flatMap((labels) => Object.values(labels).flat()).map(labelKey),
);

/** A step of a dilution, which is the sheet's own working if it also gives the whole factor. */
const DILUTION_STEP = /aliquot|^diluent|^dil(ution)?vol/;
export const FACTOR_LIKE =
  /^(total|final|first|second|serial|extra|additional)?(dil|df\d?$)|dilution|multipl|factor/;

/** `20`, `x20`, `1:20` or `50 µL`, but not `24K Gold`. */
const FIGURE = /^[x×]?[.,]?\d[\d.,]*([:/]\d+)? ?(x|×|%|[uµμm]?[lg])?$/i;

export const isPrepHeader = rowWith(NAME_LABELS, [...Object.values(FIGURES).flat(), ...NET_MASS]);

/** Finds each column, and refuses a layout in which a factor could be taken wrongly or missed. */
export function findPrepColumns(block: Block, headings: Heading[]): PrepColumns {
  const tare = headings.find(({ key }) => key.startsWith('tare'));
  // With no tare beside it, a net weight is as often the package's.
  const isWeighedNet = tare && headings.some(({ key }) => isLabel(key, ...NET_MASS));
  const figures = isWeighedNet ? { ...FIGURES, mass: NET_MASS } : FIGURES;
  for (const labels of Object.values(figures)) {
    const [first, second] = headings.filter(({ key }) => isLabel(key, ...labels));
    if (first && second) throw rivalColumns(first, second);
  }

  const columns: PrepColumns = findColumns(headings, { ...NAMES, ...figures, ...OTHERS });
  const mass = columns.get('mass');
  if (tare && mass && isLabel(mass.key, ...MASS)) {
    throw new UserError(
      `The heading ${describeCell(mass)} stands beside a tare, so it may include it. Name the net column "Sample mass (g)".`,
    );
  }
  for (const [field, unitField] of [
    ['mass', 'massUnit'],
    ['volume', 'volumeUnit'],
  ] as const) {
    const next = headings.find(({ column }) => column - 1 === columns.get(field)?.column);
    if (next && isLabel(next.key, 'Unit', 'Units', 'UOM')) columns.set(unitField, next);
  }
  const unread = unknownHeadings(block.header, headings);
  refuseUnreadFactors(block, unread, columns);
  refuseVolumeOfStep(columns.get('volume'), unread);
  if (!columns.has('volume') && !columns.has('overall')) refuseUnreadVolume(block, unread);
  return columns;
}

/** With those that begin with a digit, such as `208Pb` or `2nd dilution`. */
export function unknownHeadings(header: Row, headings: Heading[]): Heading[] {
  const byColumn = new Map(headings.map((heading) => [heading.column, heading]));
  return filledCells(header)
    .map((cell) => byColumn.get(cell.column) ?? { ...cell, key: labelKey(cell.text) })
    .filter(({ key }) => !KNOWN_KEYS.has(key));
}

export function hasFigures({ rows }: Block, { column }: Heading): boolean {
  return rows.some((row) => FIGURE.test(cellAt(row, column).text));
}

/** Beside an aliquot, a final or total volume is as likely the dilution's as the extract's. */
function refuseVolumeOfStep(volume: Heading | undefined, unread: Heading[]): void {
  if (volume && /^(final|total)/.test(volume.key) && unread.some(({ key }) => DILUTION_STEP.test(key))) {
    throw new UserError(
      `The heading ${describeCell(volume)} may be the volume of a dilution. Name the extract's column "Extract volume (mL)".`,
    );
  }
}

/** Passing over the volume would let the instrument's usual one stand in for it. */
function refuseUnreadVolume(block: Block, unread: Heading[]): void {
  const volume = unread.find(
    (heading) =>
      millilitresIn(heading.headingUnit ?? '') === '1' &&
      !DILUTION_STEP.test(heading.key) &&
      hasFigures(block, heading),
  );
  if (volume) {
    throw new UserError(
      `The heading ${describeCell(volume)} may be the extract's volume. Give that in a column named "Volume (mL)".`,
    );
  }
}

export function isMassOrVolume({ headingUnit = '' }: Heading): boolean {
  return Boolean(gramsIn(headingUnit) ?? millilitresIn(headingUnit));
}

function refuseUnreadFactors(block: Block, unread: Heading[], columns: PrepColumns): void {
  const hasWholeFactor = columns.has('dilution') || columns.has('overall');
  const factor = unread.find((heading) => {
    const { key } = heading;
    const isMissed = DILUTION_STEP.test(key)
      ? !hasWholeFactor
      : FACTOR_LIKE.test(key) && !/date|time|note/.test(key);
    return isMissed && hasFigures(block, heading);
  });
  if (factor) {
    throw new UserError(
      `The heading ${describeCell(factor)} looks like a factor. Give the whole dilution in one column named "Dilution", ` +
        'or volume × dilution ÷ mass in one named "Overall factor", and remove or rename this one.',
    );
  }
}
