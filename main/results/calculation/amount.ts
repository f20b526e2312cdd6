import { type Decimal, decimal, type Numeric, toWire } from '../../../shared/decimal.ts';
import type { Remedy } from '../../../shared/holds.ts';
import type { Category } from '../../../shared/lims/categories.ts';
import { convert, isMassUnit, type LimsUnit, type Weights } from '../../../shared/lims/units.ts';
import type { Reading } from '../../../shared/readings.ts';
import type { AmountState } from '../../../shared/workings.ts';
import { remember } from '../remember.ts';
import { type Conversion, type ConversionContext, conversionOf, type ReadingContext } from './conversion.ts';
import { scaledRange } from './range.ts';
import { compareOnWire, type ScaledRange, shown, type WorkedLine } from './worked.ts';

export type Amount = Pick<WorkedLine, 'outcome' | 'state' | 'amounts' | 'working' | 'note'>;

/** A reading that is mapped to a compound, with any correction made. */
export interface MappedReading {
  key: string;
  compound: string;
  reading: Reading;
}

/** These measure a property. Unlike an analyte's amount, it cannot be absent, so 0 never stands in for it. */
const PROPERTY_CATEGORIES: readonly Category[] = [
  'moisture',
  'water_activity',
  'ph',
  'shelflife',
  'homogeneity',
];

const CEILINGS: Partial<Record<LimsUnit, number>> = { aw: 1, ph: 14 };

export function withoutAmount(
  outcome: 'left-out' | 'pending',
  note: string | null,
  state: AmountState | null = null,
): Amount {
  return { outcome, state, amounts: null, working: null, note };
}

function waysOut(key: string): Remedy[] {
  return [
    { kind: 'correct', readingKey: key },
    { kind: 'leave-out', readingKeys: [key] },
  ];
}

/** Holds a reading that has no usable figure although something was found. */
export function doubtUnreadable({ key, reading }: MappedReading, { holds }: ConversionContext): boolean {
  const { analyte, problem, uncalibrated, rejected } = reading;
  const doubt = { about: key, remedies: waysOut(key) };
  if (problem) return holds.raise({ ...doubt, code: 'unreadable-value', message: `${analyte}: ${problem}` });
  if (uncalibrated) {
    return holds.raise({
      ...doubt,
      code: 'uncalibrated',
      message: `${analyte} has a peak but no calibrated amount. Calibrate it and export again, or leave it out as not tested.`,
    });
  }
  if (!rejected) return false;
  return holds.raise({
    code: 'rejected-injection',
    about: key,
    message: `${analyte} (${reading.at}) is marked as excluded in the instrument's software.`,
    remedies: [{ kind: 'accept' }, { kind: 'leave-out', readingKeys: [key] }],
  });
}

/** Works out one mapped reading, raising a hold for whatever is uncertain about it. */
export function amountOf(mapped: MappedReading, context: ReadingContext): Amount {
  const { reading, compound } = mapped;
  const conversion = remember(context.conversions, reading.unit, () => conversionOf(reading.unit, context));
  if (doubtUnreadable(mapped, context)) return withoutAmount('pending', null);
  const labRange = conversion && scaledRange(compound, context);
  if (!conversion || !labRange) return withoutAmount('pending', null);

  const range: ScaledRange = {
    ...labRange,
    ...(reading.lod && { lod: conversion.apply(reading.lod) }),
    ...(reading.loq && { loq: conversion.apply(reading.loq) }),
  };
  const { state, value } = reading;
  if (state === 'over-range' && value === null) {
    doubtOverRange(mapped, null, context);
    return withoutAmount('pending', null, 'over-range');
  }
  const isAbsent =
    state === 'below-limit' || state === 'not-detected' || value === null || decimal(value).lt(0);
  if (!isAbsent) return measuredAmount(mapped, value, conversion, range, context);

  if (PROPERTY_CATEGORIES.includes(context.category)) {
    context.holds.raise({
      code: 'impossible-amount',
      about: mapped.key,
      message: `${reading.analyte} reads "${reading.raw}", and this test needs a measured figure of zero or more.`,
      remedies: waysOut(mapped.key),
    });
    return withoutAmount('pending', null);
  }
  if (state === 'below-limit') return censoredAmount(mapped, conversion, range, context);
  return notDetected(range, state === 'not-detected' ? 'Not detected: sent as 0.' : 'Negative: sent as 0.');
}

/** The share of the sample that an amount is, in percent; null for a unit that is no mass. */
export function percentOf(value: Numeric, unit: LimsUnit, weights: Weights) {
  return isMassUnit(unit) ? convert(value, unit, '%', weights) : null;
}

function notDetected(range: ScaledRange, note: string | null, working: string | null = null): Amount {
  return { outcome: 'sent', state: 'not-detected', amounts: { ...range, value: decimal(0) }, working, note };
}

function measuredAmount(
  mapped: MappedReading,
  figure: string,
  conversion: Conversion,
  range: ScaledRange,
  context: ConversionContext,
): Amount {
  const { reading } = mapped;
  const value = conversion.apply(figure);
  const working = value.isZero() ? null : conversion.explain(figure);
  const isUnder = (limit: Decimal | undefined) => limit !== undefined && compareOnWire(value, limit) < 0;
  const isOverRange = reading.state === 'over-range' || (range.max && compareOnWire(value, range.max) > 0);
  const outcome = doubtImpossible(mapped, value, context) ? 'pending' : 'sent';
  const amount = (state: AmountState, note: string | null): Amount => ({
    outcome,
    state,
    amounts: { ...range, value },
    working,
    note,
  });

  if (isOverRange) {
    doubtOverRange(mapped, value, context);
    return amount('over-range', 'Above the calibrated range.');
  }
  if (PROPERTY_CATEGORIES.includes(context.category)) return amount('quantified', null);
  if (value.isZero()) return notDetected(range, null);
  if (isUnder(range.lod)) return notDetected(range, 'Under the LOD: sent as 0.', working);
  if (isUnder(range.loq)) return amount('under-loq', 'Under the LOQ: sent with it.');
  if (reading.belowRange && !range.loq) return amount('under-loq', 'Under the lowest calibrator.');
  return amount('quantified', reading.belowRange ? 'Under the lowest calibrator.' : null);
}

function doubtImpossible(
  { key, reading }: MappedReading,
  amount: Decimal,
  context: ConversionContext,
): boolean {
  const { reportUnit, weights, holds } = context;
  const value = toWire(amount);
  const ceiling = CEILINGS[reportUnit] ?? Number.POSITIVE_INFINITY;
  if (!(percentOf(value, reportUnit, weights)?.gt(100) ?? amount.gt(ceiling))) return false;
  return holds.raise({
    code: 'impossible-amount',
    about: key,
    message: `${reading.analyte} works out to ${value} ${reportUnit}, which is impossible. Check the unit, mass, volume and dilution.`,
    remedies: [{ kind: 'edit-instrument' }, ...waysOut(key)],
  });
}

function doubtOverRange(
  { key, reading }: MappedReading,
  value: Decimal | null,
  context: ConversionContext,
): void {
  const leaveOut: Remedy = { kind: 'leave-out', readingKeys: [key] };
  const orAccept = value ? `, or accept ${shown(value)} ${context.reportUnit}` : '';
  context.holds.raise({
    code: 'over-range',
    about: `${key} ${reading.raw}`,
    message: `${reading.analyte} (${reading.raw}) is above the calibrated range. Dilute and rerun the sample${orAccept}.`,
    remedies: value ? [{ kind: 'accept' }, leaveOut] : [leaveOut],
  });
}

/** For a reading such as `<0.006`, which has no number. */
function censoredAmount(
  { key, reading }: MappedReading,
  conversion: Conversion,
  range: ScaledRange,
  { instrument, holds }: ConversionContext,
): Amount {
  const namedLimit = /loq|blq/i.test(reading.raw) ? range.loq : undefined;
  const bound = reading.limit ? conversion.apply(reading.limit) : namedLimit;
  // The amount may be anywhere up to the bound, so a lower LOQ would claim too much.
  const loq = bound && range.loq?.gte(bound) ? range.loq : (bound ?? range.loq);
  const sent = (value: Decimal, note: string): Amount => ({
    outcome: 'sent',
    state: 'under-loq',
    amounts: { ...range, loq, value, censored: true },
    working: null,
    note,
  });

  if (instrument.belowLimit === 'zero') return sent(decimal(0), 'Below the limit: sent as 0.');
  if (instrument.belowLimit === 'half-limit' && bound) {
    return sent(bound.dividedBy(2), 'Below the limit: sent as half of it.');
  }
  holds.raise({
    code: 'below-limit',
    about: `${reading.analyte} ${reading.at}`,
    message: instrument.belowLimit
      ? `${reading.analyte} reads "${reading.raw}", which has no limit to take half of.`
      : `${reading.analyte} reads "${reading.raw}", which is no number. Choose, once, what the lab sends for such a reading.`,
    remedies: [{ kind: 'set-below-limit' }, { kind: 'leave-out', readingKeys: [key] }],
  });
  return withoutAmount('pending', null, 'under-loq');
}
