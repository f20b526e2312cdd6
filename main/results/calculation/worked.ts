import { type Decimal, decimal, type Numeric, roundedToWire, toWire } from '../../../shared/decimal.ts';
import type { Hold } from '../../../shared/holds.ts';
import type { Finding, Line } from '../../../shared/workings.ts';
import { remember } from '../remember.ts';

// Between the steps numbers stay exact. They are cut to the wire's twelve figures once, at the end.

/** In the report unit. */
interface Amounts {
  value: Decimal;
  lod?: Decimal;
  loq?: Decimal;
  max?: Decimal;
  /** In a sum, the most that one unquantified part could hide. */
  blindUpTo?: Decimal;
  /** The reading was only a bound, such as `<0.006`, and `value` is the lab's convention. */
  censored?: true;
}

export type ScaledRange = Pick<Amounts, 'lod' | 'loq' | 'max'>;

type WireAmounts = 'value' | 'lod' | 'loq' | 'max';

export interface WorkedLine extends Omit<Line, WireAmounts> {
  amounts: Amounts | null;
  /** They count only if the line is used. */
  doubts: Hold[];
}

export interface WorkedFinding extends Omit<Finding, WireAmounts> {
  amounts: Amounts;
}

// The order of these fields goes into a result's version, and so into its approvals.

export function toLine(line: WorkedLine): Line {
  const { key, injectionId, reading, correction, compound, outcome, state, working, note, amounts } = line;
  const value = amounts && toWire(amounts.value);
  const { lod, loq, max } = limitsOnWire(amounts);
  return {
    key,
    injectionId,
    reading,
    correction,
    compound,
    outcome,
    state,
    working,
    note,
    value,
    lod,
    loq,
    max,
  };
}

export function toFinding(finding: WorkedFinding): Finding {
  const { compound, sent, state, lineKeys, working, uncertainty, judged, amounts } = finding;
  const value = toWire(amounts.value);
  const { lod, loq, max } = limitsOnWire(amounts);
  return { compound, sent, state, lineKeys, working, uncertainty, judged, value, lod, loq, max };
}

/** An injection's compounds share their limits. */
const writtenLimits = new WeakMap<Decimal, string>();

function limitsOnWire(amounts: Amounts | null) {
  const onWire = (limit: Decimal | undefined) =>
    limit ? remember(writtenLimits, limit, () => toWire(limit)) : null;
  return { lod: onWire(amounts?.lod), loq: onWire(amounts?.loq), max: onWire(amounts?.max) };
}

/** Compares as the LIMS will, so that a reading which equals a limit does so after any arithmetic. */
export function compareOnWire(first: Numeric, second: Numeric): number {
  return roundedToWire(first).comparedTo(roundedToWire(second));
}

const SHOWN_FIGURES = 6;

/** For a sentence. */
export function shown(amount: Numeric): string {
  return decimal(amount).toSignificantDigits(SHOWN_FIGURES).toFixed();
}

export function leftOut(line: WorkedLine, note: string): WorkedLine {
  return { ...line, outcome: 'left-out', note, doubts: [] };
}

/** The lines that are still in play, by compound, in the file's order. */
export function byCompound(lines: WorkedLine[]): [WorkedLine, ...WorkedLine[]][] {
  const groups = new Map<string, [WorkedLine, ...WorkedLine[]]>();
  for (const line of lines) {
    if (!line.compound || line.outcome === 'left-out') continue;
    const group = groups.get(line.compound.name);
    if (group) group.push(line);
    else groups.set(line.compound.name, [line]);
  }
  return [...groups.values()];
}

/** How much could be there without having been quantified. */
export function blindSpotOf({ state, amounts }: WorkedFinding): Decimal | undefined {
  const isQuantified = state === 'quantified' || state === 'over-range';
  return amounts.blindUpTo ?? (isQuantified ? undefined : (amounts.loq ?? amounts.lod));
}
