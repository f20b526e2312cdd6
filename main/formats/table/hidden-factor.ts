import { type Decimal, decimal, toPlain } from '../../../shared/decimal.ts';
import { startsNonZero } from './characters.ts';
import type { DraftReading } from './draft.ts';
import type { Figure, ReadFigure } from './numbers.ts';

/** Software that calculates in single precision agrees with itself only this well. */
const LEAST_ERROR = 1e-6;
const MARGIN = 0.999;

/**
 * The factor by which the amounts differ from "amount before factors × dilution", if rounding cannot explain
 * it. It comes from the most precise pair, with only the digits that the pair supports.
 */
export function hiddenFactor(readings: DraftReading[], dilution: string, readFigure: ReadFigure) {
  let best: { ratio: Decimal; error: Decimal } | undefined;
  for (const { amount, beforeFactors, beforeScale = '1' } of readings) {
    const before = beforeFactors && readFigure(beforeFactors);
    const after = before && readFigure(amount);
    if (!isMeasured(before) || !isMeasured(after)) continue;
    if (plainlyAgree(before.value, after.value, Number(beforeScale) * Number(dilution))) continue;

    const ratio = decimal(after.value)
      .dividedBy(before.value)
      .dividedBy(beforeScale)
      .dividedBy(dilution)
      .abs();
    const error = ratio.times(roundingOf(before.value).plus(roundingOf(after.value)).plus(LEAST_ERROR));
    const differs = ratio.minus(1).abs().gt(error);
    if (differs && (!best || error.lt(best.error))) best = { ratio, error };
  }
  return best && shortestWithin(best.ratio, best.error);
}

function isMeasured(figure: Figure | null | undefined): figure is Figure {
  return figure ? !figure.bound && startsNonZero(figure.value) : false;
}

/** The same test in floating point, with a margin far above its error. Only the pairs that it leaves need decimals. */
function plainlyAgree(before: string, after: string, factor: number): boolean {
  const sizeBefore = Math.abs(Number(before));
  const sizeAfter = Math.abs(Number(after));
  const ratio = sizeAfter / sizeBefore / factor;
  const rounding = roughRounding(sizeBefore, placesOf(before)) + roughRounding(sizeAfter, placesOf(after));
  return Math.abs(ratio - 1) < ratio * (rounding + LEAST_ERROR) * MARGIN;
}

function roughRounding(size: number, places: number): number {
  const half = 0.5 / 10 ** places;
  return half / (size - half);
}

function placesOf(value: string): number {
  const point = value.indexOf('.');
  return point < 0 ? 0 : value.length - point - 1;
}

/** Half a unit in the last place, as a share of the least that the number could have been. */
function roundingOf(value: string): Decimal {
  const half = decimal(`0.5e-${placesOf(value)}`);
  return half.dividedBy(decimal(value).abs().minus(half));
}

function shortestWithin(ratio: Decimal, error: Decimal): string {
  let digits = 1;
  while (ratio.toSignificantDigits(digits).minus(ratio).abs().gt(error)) digits += 1;
  return toPlain(ratio.toSignificantDigits(digits));
}
