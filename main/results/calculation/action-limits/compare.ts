import { type Decimal, decimal, toWire } from '../../../../shared/decimal.ts';
import { type ActionLimit, ANY_DETECTION, type LimitTable } from '../../../../shared/limits.ts';
import type { LimitVerdict } from '../../../../shared/workings.ts';
import { isCall } from '../qpcr.ts';
import { blindSpotOf, compareOnWire, shown, type WorkedFinding } from '../worked.ts';

export interface Comparison {
  verdict: LimitVerdict;
  reason: string;
  /** Set where rounding to the limit's decimals would give the other verdict. */
  roundingMatters?: true;
}

/** The one place where a result meets a limit. `toLimitUnit` takes the report unit to the limit's. */
export function compareWithLimit(
  finding: WorkedFinding,
  { limit, unit }: ActionLimit,
  table: LimitTable,
  toLimitUnit: Decimal,
): Comparison {
  const { compound, state, amounts, uncertainty } = finding;
  const name = compound.displayName;
  if (limit === ANY_DETECTION || isCall(finding)) return compareDetection(finding, limit);

  const allowance = table.lessUncertainty && uncertainty ? decimal(uncertainty) : null;
  const exact = decimal(toWire(amounts.value.minus(allowance ?? 0).times(toLimitUnit)));
  const rounded = exact.toDecimalPlaces(limit.split('.')[1]?.length ?? 0);
  const fails = (value: Decimal) => (table.comparator === 'above' ? value.gt(limit) : value.gte(limit));
  const compared = table.rounding === 'as-limit' ? rounded : exact;
  const roundingMatters = fails(exact) !== fails(rounded);

  // All twelve figures, where six would show a failing value as its limit.
  const figure = decimal(shown(exact)).eq(limit) ? exact.toFixed() : shown(exact);
  const subject = `${name}${allowance ? ', less its uncertainty,' : ''} is ${figure} ${unit}`;
  const asRounded = roundingMatters ? ` (${rounded.toFixed()} when rounded)` : '';
  const relation = ['under', 'at', 'over'][compared.comparedTo(limit) + 1];
  const reason = `${subject}${asRounded}, ${relation} the limit of ${limit} ${unit}.`;
  const comparison = { reason, ...(roundingMatters && { roundingMatters }) };
  if (fails(compared)) return { ...comparison, verdict: 'fail' };

  if (state === 'over-range') {
    return {
      verdict: 'unproven',
      reason: `${name} is over range, so it may be above the limit of ${limit} ${unit}.`,
    };
  }
  const blindUpTo = blindSpotOf(finding)?.times(toLimitUnit);
  if (blindUpTo && compareOnWire(blindUpTo, limit) > 0) {
    const what = amounts.blindUpTo ? "in part not quantified, and that part's" : 'not quantified, and its';
    const blindSpot = `${amounts.loq ? 'LOQ' : 'LOD'}, ${shown(blindUpTo)} ${unit}`;
    return {
      verdict: 'unproven',
      reason: `${name} was ${what} ${blindSpot}, is above the limit of ${limit} ${unit}.`,
    };
  }
  return { ...comparison, verdict: 'pass' };
}

function compareDetection({ compound, state, amounts }: WorkedFinding, limit: string): Comparison {
  const name = compound.displayName;
  if (state === 'not-detected' || state === 'absent')
    return { verdict: 'pass', reason: `${name} was not detected.` };
  if (limit !== ANY_DETECTION && !decimal(limit).isZero()) {
    return {
      verdict: 'unproven',
      reason: `${name} is present, but qPCR gives no count to compare with its limit.`,
    };
  }
  return amounts.censored
    ? { verdict: 'unproven', reason: `${name} is only known to be under a bound, and any detection fails.` }
    : { verdict: 'fail', reason: `${name} was detected, and any detection fails.` };
}
