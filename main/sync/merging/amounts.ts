import {
  type Decimal,
  decimal,
  type Numeric,
  PLAIN_DECIMAL,
  sameOnWire,
  toPlain,
  toWire,
} from '../../../shared/decimal.ts';
import { weightsOf } from '../../../shared/lims/result-fields.ts';
import { AMOUNT_FIELDS, type AmountField, type CompoundEntry } from '../../../shared/lims/test-results.ts';
import { convert, isLimsUnit } from '../../../shared/lims/units.ts';

type Fields = Record<string, unknown>;

const NUMBER_TEXT = /^-?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?$/i;

/** The LIMS may give a number as JSON or as text, and other writers may put anything in a field. */
export function isNumeric(value: unknown): value is number | string {
  return typeof value === 'number' || (typeof value === 'string' && NUMBER_TEXT.test(value));
}

/** The numbers of a compound that are in its category's unit. */
export function amountsOf(compound: Fields): [AmountField, number | string][] {
  const amounts: [AmountField, number | string][] = [];
  for (const field of AMOUNT_FIELDS) {
    const amount = compound[field];
    if (isNumeric(amount)) amounts.push([field, amount]);
  }
  return amounts;
}

/** As `toPlain`. A JSON number that prints without an exponent is plain already, and nearly all do. */
export function plainAmount(amount: number | string): string {
  const text = String(amount);
  return typeof amount === 'number' && PLAIN_DECIMAL.test(text) ? text : toPlain(amount);
}

/** Converts between units as the wire names them, with a category's own weights. */
export function convertIn(amount: Numeric, from: unknown, to: unknown, info: Fields): Decimal | null {
  if (from === to) return decimal(amount);
  return isLimsUnit(from) && isLimsUnit(to) ? convert(amount, from, to, weightsOf(info)) : null;
}

/** Null where the units cannot be converted. */
export function convertCompounds(compounds: CompoundEntry[], from: unknown, to: unknown, info: Fields) {
  if (from === to || compounds.length === 0) return compounds;
  const ratio = convertIn(1, from, to, info);
  if (!ratio) return null;
  return compounds.map((compound): CompoundEntry => {
    const amounts = amountsOf(compound).map(([field, amount]) => [field, toWire(ratio.times(amount))]);
    return { ...compound, ...Object.fromEntries(amounts) };
  });
}

/** Whether two fields that are both present disagree, numbers being compared as numbers. */
export function differs(first: unknown, second: unknown): boolean {
  if (first === undefined || second === undefined || first === second) return false;
  return !(isNumeric(first) && isNumeric(second) && sameOnWire(first, second));
}
