import { Decimal } from 'decimal.js';

/** Forty digits leave every intermediate error far below the twelve that are sent. */
const Exact = Decimal.clone({ precision: 40, rounding: Decimal.ROUND_HALF_UP });

export type { Decimal };
export type Numeric = Decimal | string | number;

const WIRE_DIGITS = 12;

/** A decimal string with no exponent, as every stored and sent number is written. */
export const PLAIN_DECIMAL = /^-?\d+(\.\d+)?$/;

export function decimal(value: Numeric): Decimal {
  return new Exact(value);
}

/** Writes a number in full, with no exponent and no rounding. */
export function toPlain(value: Numeric): string {
  const number = decimal(value);
  return number.isZero() ? '0' : number.toFixed();
}

/** A number with the figures that it has on the wire. */
export function roundedToWire(value: Numeric): Decimal {
  return decimal(value).toSignificantDigits(WIRE_DIGITS);
}

/** Writes a number as it goes to the LIMS, which does the certificate's rounding itself. */
export function toWire(value: Numeric): string {
  return toPlain(roundedToWire(value));
}

/**
 * Whether two numbers agree to twelve significant figures. It allows one unit in the last of them,
 * because a value that was converted and read back as a double can fall either side of a rounding tie.
 */
export function sameOnWire(first: Numeric, second: Numeric): boolean {
  const a = decimal(first);
  const b = decimal(second);
  if (a.isZero() || b.isZero()) return a.eq(b);
  if (!a.isFinite() || !b.isFinite()) return false;
  const lastFigure = decimal(`1e${Math.max(a.e, b.e) - WIRE_DIGITS + 1}`);
  return a.minus(b).abs().lte(lastFigure);
}
