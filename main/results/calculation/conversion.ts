import { type Decimal, decimal, type Numeric, toWire } from '../../../shared/decimal.ts';
import { type InstrumentUnit, parseInstrumentUnit } from '../../../shared/instrument-units.ts';
import {
  canConvert,
  convert,
  type LimsUnit,
  missingWeights,
  WEIGHT_LABELS,
} from '../../../shared/lims/units.ts';
import type { InstrumentSettings } from '../../../shared/settings.ts';
import { listed } from '../../basics/listed.ts';
import type { Context } from './input.ts';
import type { NamedInjection } from './preparation/preparations.ts';
import type { Scaling } from './preparation/scaling.ts';
import type { ScaledRange, WorkedLine } from './worked.ts';

/** Takes a figure in a reading's own unit and basis to the sample, in the report unit. */
export interface Conversion {
  apply(figure: Numeric): Decimal;
  /** The arithmetic, for a person to check. */
  explain(figure: Numeric): string;
}

/** The context of one injection. */
export interface ConversionContext extends Context {
  injection: NamedInjection;
  scaling: Scaling;
}

/** The same while its readings are worked out, which share their units and ranges. */
export interface ReadingContext extends ConversionContext {
  /** By the file's unit. */
  conversions: Map<string | null, Conversion | null>;
  /** By the key of the instrument's ranges. */
  ranges: Map<string, ScaledRange | null>;
}

/** A figure times `scale`, and times the prep's factor, is in `unit` of sample. */
interface SampleUnit {
  unit: LimsUnit;
  scale: Numeric;
}

const MICROGRAMS_IN_MILLIGRAM = 1000;
const COUNTS_PER_GRAM: Partial<Record<LimsUnit, LimsUnit>> = { 'cfu/ml': 'cfu/g', 'eu/ml': 'eu/g' };

/** Null while a hold stands in the way. */
export function conversionOf(fileUnit: string | null, context: ConversionContext): Conversion | null {
  const { instrument, scaling, reportUnit, weights, holds } = context;
  const fromUnit = instrument.unitOverride ?? fileUnit ?? instrument.unit;
  if (fromUnit === undefined) {
    holds.raise({
      code: 'missing-unit',
      message: 'The export does not say what unit its numbers are in. Set the unit for this instrument.',
      remedies: [{ kind: 'set-unit', setting: 'unit' }],
    });
    return null;
  }

  const refuse = (message: string) => {
    const setting = instrument.unitOverride === undefined && fileUnit === null ? 'unit' : 'unitOverride';
    const remedies = [{ kind: 'set-unit', setting } as const, { kind: 'edit-instrument' } as const];
    holds.raise({ code: 'unusable-unit', about: fromUnit, message, remedies });
    return null;
  };

  const parsed = parseInstrumentUnit(fromUnit);
  if (!parsed)
    return refuse(`"${fromUnit}" is not a unit that can be converted. Say what unit the numbers are in.`);
  const source = sampleUnitOf(parsed, instrument, scaling.perGramAlready);
  if (!source) {
    return refuse(
      instrument.basis === 'sample'
        ? `"${fromUnit}" is an amount in a solution, but the instrument is set as if its numbers described the sample. Set its basis to vial, or say what unit they are really in.`
        : `"${fromUnit}" is an amount in the sample, but the instrument is set as if its numbers described the vial. Set its basis to sample, or say what unit they are really in.`,
    );
  }
  if (!canConvert(source.unit, reportUnit)) {
    return refuse(
      `"${fromUnit}" cannot be converted to ${reportUnit}, the unit that this result is reported in.`,
    );
  }

  const missing = missingWeights([source.unit, reportUnit, instrument.secondaryUnit ?? reportUnit], weights);
  if (missing.length > 0) {
    holds.raise({
      code: 'missing-weights',
      message: `To report "${fromUnit}" in ${[reportUnit, instrument.secondaryUnit].filter(Boolean).join(' and ')}, enter the ${listed(missing.map((field) => WEIGHT_LABELS[field]))}.`,
      remedies: [{ kind: 'enter-weights', weights: missing }],
    });
    return null;
  }

  const toSample = scaling.factor?.times(source.scale);
  const ratio = toSample && convert(toSample, source.unit, reportUnit, weights);
  if (!ratio) return null;
  const weightsUsed = missingWeights([source.unit, reportUnit], {}).map(
    (field) => `; ${WEIGHT_LABELS[field]} ${weights[field]}`,
  );
  return {
    apply: (figure) => ratio.times(figure),
    explain(figure) {
      const hasStep = scaling.working && source.unit !== reportUnit;
      const step = hasStep ? ` = ${toWire(toSample.times(figure))} ${source.unit}` : '';
      return `${figure} ${fromUnit}${scaling.working}${step}${weightsUsed.join('')}`;
    },
  };
}

/** One override cannot be right for readings that the file gives in units of different size. */
export function doubtOverride(lines: WorkedLine[], { instrument: { unitOverride }, holds }: Context): void {
  if (unitOverride === undefined) return;
  const units = lines.flatMap(({ outcome, reading }) =>
    outcome === 'sent' && reading.unit ? reading.unit : [],
  );
  const distinct = new Map(units.map((unit) => [JSON.stringify(parseInstrumentUnit(unit) ?? unit), unit]));
  if (distinct.size <= 1) return;
  const mixed = listed([...distinct.values()]);
  holds.raise({
    code: 'unusable-unit',
    about: `${mixed} as ${unitOverride}`,
    message: `The export uses ${mixed}, and the instrument's settings would read them all as ${unitOverride}.`,
    remedies: [{ kind: 'edit-instrument' }, { kind: 'accept' }],
  });
}

export function sampleUnitOf(unit: InstrumentUnit, instrument: InstrumentSettings, perGramAlready: boolean) {
  return instrument.basis === 'sample' ? unitOfSample(unit, instrument) : unitOfVial(unit, perGramAlready);
}

function unitOfSample(unit: InstrumentUnit, instrument: InstrumentSettings): SampleUnit | null {
  if (unit.kind === 'lims') return { unit: unit.unit, scale: 1 };
  if (unit.kind !== 'per-volume') return { unit: 'ppm', scale: unit.scale };
  // Only the lab's own word makes this a millilitre of the product rather than of an extract.
  if (instrument.unitOverride === undefined) return null;
  return { unit: 'mg/ml', scale: decimal(unit.scale).dividedBy(MICROGRAMS_IN_MILLIGRAM) };
}

/** µg/mL × mL ÷ g is µg/g, which is ppm. */
function unitOfVial(unit: InstrumentUnit, perGramAlready: boolean): SampleUnit | null {
  if (unit.kind === 'lims') {
    const perGram = COUNTS_PER_GRAM[unit.unit] ?? (perGramAlready ? unit.unit : null);
    return perGram && { unit: perGram, scale: 1 };
  }
  return unit.kind !== 'per-mass' || perGramAlready ? { unit: 'ppm', scale: unit.scale } : null;
}
