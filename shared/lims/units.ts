import { type Decimal, decimal, type Numeric } from '../decimal.ts';

/** Every unit that the LIMS accepts in some category. */
export const LIMS_UNITS = [
  '%',
  'mg/g',
  'ppm',
  'ppb',
  'mg/lb',
  'mg/ml',
  'mg/unit',
  'mg/serving',
  'mg/container',
  'eu/g',
  'eu/mg',
  'eu/ml',
  'cfu',
  'cfu/g',
  'cfu/ml',
  'cfu/m^3',
  'cfu/plate',
  'mpn/g',
  'cq',
  'iu',
  'aw',
  'ph',
  'days',
] as const;
export type LimsUnit = (typeof LIMS_UNITS)[number];

/** The info fields that relate a gram of sample to a millilitre, unit, serving or container of it. */
export const WEIGHT_FIELDS = [
  'ml_weight',
  'unit_weight',
  'units_per_serving',
  'servings_per_container',
] as const;
export type WeightField = (typeof WEIGHT_FIELDS)[number];
export type Weights = Partial<Record<WeightField, Numeric>>;

export const WEIGHT_LABELS: Record<WeightField, string> = {
  ml_weight: 'weight of 1 mL (g)',
  unit_weight: 'weight of one unit (g)',
  units_per_serving: 'units per serving',
  servings_per_container: 'servings per container',
};

/** A unit as so much of something in so many grams of sample. */
interface PerGrams {
  of: 'mg' | 'eu' | 'cfu';
  grams: string;
  /** Weights that multiply `grams`. */
  weights?: WeightField[];
}

const PER_GRAMS: Partial<Record<LimsUnit, PerGrams>> = {
  '%': { of: 'mg', grams: '0.1' },
  'mg/g': { of: 'mg', grams: '1' },
  ppm: { of: 'mg', grams: '1000' },
  ppb: { of: 'mg', grams: '1000000' },
  'mg/lb': { of: 'mg', grams: '453.59237' },
  'mg/ml': { of: 'mg', grams: '1', weights: ['ml_weight'] },
  'mg/unit': { of: 'mg', grams: '1', weights: ['unit_weight'] },
  'mg/serving': { of: 'mg', grams: '1', weights: ['unit_weight', 'units_per_serving'] },
  'mg/container': {
    of: 'mg',
    grams: '1',
    weights: ['unit_weight', 'units_per_serving', 'servings_per_container'],
  },
  'eu/g': { of: 'eu', grams: '1' },
  'eu/mg': { of: 'eu', grams: '0.001' },
  'eu/ml': { of: 'eu', grams: '1', weights: ['ml_weight'] },
  'cfu/g': { of: 'cfu', grams: '1' },
  'cfu/ml': { of: 'cfu', grams: '1', weights: ['ml_weight'] },
};

export function isLimsUnit(text: unknown): text is LimsUnit {
  return LIMS_UNITS.some((unit) => unit === text);
}

/** Whether the unit is a mass of analyte in some amount of sample, and so has a percentage. */
export function isMassUnit(unit: LimsUnit): boolean {
  return PER_GRAMS[unit]?.of === 'mg';
}

export function canConvert(from: LimsUnit, to: LimsUnit): boolean {
  const measured = PER_GRAMS[from]?.of;
  return from === to || (measured !== undefined && measured === PER_GRAMS[to]?.of);
}

/** The weights that the units depend on and that are absent or not above zero. */
export function missingWeights(units: LimsUnit[], weights: Weights): WeightField[] {
  const isNeeded = (field: WeightField) => units.some((unit) => PER_GRAMS[unit]?.weights?.includes(field));
  return WEIGHT_FIELDS.filter((field) => isNeeded(field) && !decimal(weights[field] ?? 0).gt(0));
}

/** Converts in decimal. Null where the units measure different things, or a weight is missing. */
export function convert(value: Numeric, from: LimsUnit, to: LimsUnit, weights: Weights = {}): Decimal | null {
  return converterOf(from, to, weights)?.(value) ?? null;
}

export type Converter = (value: Numeric) => Decimal;

/** The same for many values. */
export function converterOf(from: LimsUnit, to: LimsUnit, weights: Weights = {}): Converter | null {
  if (from === to) return decimal;
  const source = PER_GRAMS[from];
  const target = PER_GRAMS[to];
  if (!source || !target || source.of !== target.of) return null;
  if (missingWeights([from, to], weights).length > 0) return null;
  const [sourceGrams, targetGrams] = [gramsOf(source, weights), gramsOf(target, weights)];
  return (value) => decimal(value).times(targetGrams).dividedBy(sourceGrams);
}

function gramsOf(unit: PerGrams, weights: Weights): Decimal {
  return (unit.weights ?? []).reduce((grams, field) => grams.times(weights[field] ?? 0), decimal(unit.grams));
}
