import { type Decimal, decimal } from '../../../shared/decimal.ts';
import type { Sum } from '../../../shared/method.ts';
import type { AmountState, NamedCompound } from '../../../shared/workings.ts';
import { listed } from '../../basics/listed.ts';
import { percentApart } from './dilutions.ts';
import { type Context, compoundNamed } from './input.ts';
import { blindSpotOf, leftOut, shown, type WorkedFinding, type WorkedLine } from './worked.ts';

/** Compounds that come out as one peak, which then stands for them all. */
const SHARED_PEAKS: Record<string, string[]> = { m_plus_p_xylene: ['m_xylene', 'p_xylene'] };

/** The state of a sum is the first of these that a part has. */
const LEADING_STATES: AmountState[] = ['over-range', 'quantified', 'under-loq'];

/** An instrument's own sum is of rounded or unrounded parts, so it may be a little off. */
const SUM_TOLERANCE_PERCENT = 2;

export interface Term {
  part: WorkedFinding;
  factor?: string;
}

/** Adds the lab's sums of isomers. Where the file has the sum too, it counts once, from the parts. */
export function withSums(findings: WorkedFinding[], context: Context): WorkedFinding[] {
  return (context.instrument.sums ?? []).reduce((all, sum) => withSum(all, sum, context), findings);
}

function withSum(findings: WorkedFinding[], sum: Sum, context: Context): WorkedFinding[] {
  const covers = ({ compound }: WorkedFinding) => SHARED_PEAKS[compound.name] ?? [compound.name];
  const members = sum.of.flatMap((name) => SHARED_PEAKS[name] ?? name);
  const parts = findings.filter((finding) => covers(finding).every((name) => members.includes(name)));
  const inFile = findings.find(({ compound }) => compound.name === sum.compound);
  const covered = parts.flatMap(covers);
  const missing = members.filter((name) => !covered.includes(name));
  const keptBack = findings.map((finding) =>
    sum.alone && parts.includes(finding) ? { ...finding, sent: false } : finding,
  );
  if (parts.length === 0) return findings;
  if (inFile && missing.length > 0) return keptBack;

  const compound = compoundNamed(sum.compound, context);
  doubtParts(compound, parts, missing, new Set(covered).size < covered.length, context);
  if (inFile) doubtSumInFile(inFile, parts, context);
  return [...keptBack.filter((finding) => finding !== inFile), ...addedUp(compound, parts, context)];
}

function doubtSumInFile(
  { compound, amounts }: WorkedFinding,
  parts: WorkedFinding[],
  context: Context,
): void {
  const measured = parts.reduce((sum, part) => sum.plus(part.amounts.value), decimal(0));
  if (percentApart(measured, amounts.value).lte(SUM_TOLERANCE_PERCENT)) return;
  context.holds.raise({
    code: 'unclear-sum',
    about: `${compound.name} ${shown(amounts.value)} ${shown(measured)}`,
    message: `The export gives ${compound.displayName} as ${shown(amounts.value)} ${context.reportUnit}, but its parts add up to ${shown(measured)}. Accept to send the sum of the parts.`,
    remedies: [{ kind: 'accept' }, { kind: 'edit-instrument' }],
  });
}

/** Marks the file's own sums as left out, where their parts were added up instead. */
export function withoutReplacedSums(
  lines: WorkedLine[],
  findings: WorkedFinding[],
  sums: Sum[] = [],
): WorkedLine[] {
  return lines.map((line) => {
    const isSum = line.outcome === 'sent' && sums.some(({ compound }) => compound === line.compound?.name);
    const finding = isSum && findings.find(({ compound }) => compound.name === line.compound?.name);
    return finding && !finding.lineKeys.includes(line.key)
      ? leftOut(line, 'Counted once, from its parts.')
      : line;
  });
}

function doubtParts(
  { name, displayName }: NamedCompound,
  parts: WorkedFinding[],
  missing: string[],
  overlaps: boolean,
  context: Context,
): void {
  const raise = (about: string, message: string) =>
    context.holds.raise({
      code: 'unclear-sum',
      about: `${name} ${about}`,
      message,
      remedies: [{ kind: 'accept' }, { kind: 'edit-instrument' }],
    });
  if (missing.length > 0) {
    const names = listed(missing.map((part) => compoundNamed(part, context).displayName));
    raise(missing.join(' '), `${displayName} lacks ${names}. Accept to send the sum of the others.`);
  }

  const mayShare = Object.values(SHARED_PEAKS).flat();
  const [first, second] = parts.filter(
    ({ compound, amounts }) => mayShare.includes(compound.name) && amounts.value.gt(0),
  );
  if (overlaps || (first && second?.amounts.value.eq(first.amounts.value))) {
    raise(
      parts.map(({ amounts }) => shown(amounts.value)).join(' '),
      `${displayName} may count one peak twice: ${listed(parts.map(({ compound }) => compound.displayName))}. Leave one out, or accept that they are separate peaks.`,
    );
  }
}

/** Nothing while the lab has not said what a part under its LOQ adds. */
export function addedUp(compound: NamedCompound, parts: WorkedFinding[], context: Context): WorkedFinding[] {
  const { underLoqInSums } = context.instrument;
  const underLoq = parts.filter(({ state }) => state === 'under-loq');
  if (underLoq.length > 0 && !underLoqInSums) {
    context.holds.raise({
      code: 'unclear-sum',
      about: `${compound.name} under LOQ`,
      message: `${compound.displayName} has a part under its LOQ: ${listed(underLoq.map((part) => part.compound.displayName))}. Choose, once, what such a part adds to a sum.`,
      remedies: [{ kind: 'set-under-loq' }],
    });
    return [];
  }
  return [
    sumOf(
      compound,
      parts.map((part) => ({ part })),
      context,
    ),
  ];
}

export function sumOf(compound: NamedCompound, terms: Term[], { instrument }: Context): WorkedFinding {
  const parts = terms.map(({ part }) => part);
  const counted = ({ state, amounts }: WorkedFinding) => {
    if (state !== 'under-loq') return amounts.value;
    if (instrument.underLoqInSums === 'zero') return decimal(0);
    return instrument.underLoqInSums === 'loq' ? (amounts.loq ?? amounts.value) : amounts.value;
  };
  const state =
    LEADING_STATES.find((leading) => parts.some((part) => part.state === leading)) ?? 'not-detected';
  // A quantified sum must not print as under its LOQ. One that is not could hide as much as its blindest part.
  const isQuantified = state === 'quantified' || state === 'over-range';
  const limitOf = (field: 'lod' | 'loq'): Decimal | undefined => {
    const limits = terms.flatMap(({ part, factor }) => part.amounts[field]?.times(factor ?? 1) ?? []);
    return limits.sort((first, second) => first.comparedTo(second)).at(isQuantified ? 0 : -1);
  };

  return {
    compound,
    sent: true,
    state,
    amounts: {
      value: terms.reduce((sum, { part, factor }) => sum.plus(counted(part).times(factor ?? 1)), decimal(0)),
      lod: limitOf('lod'),
      loq: limitOf('loq'),
      blindUpTo: highest(terms.flatMap(({ part, factor }) => blindSpotOf(part)?.times(factor ?? 1) ?? [])),
      ...(parts.every(({ state, amounts }) => state === 'not-detected' || amounts.censored) &&
        state === 'under-loq' && { censored: true }),
    },
    lineKeys: parts.flatMap(({ lineKeys }) => lineKeys),
    working: terms
      .map(
        ({ part, factor }) =>
          `${factor ? `${factor} × ` : ''}${part.compound.displayName} ${shown(counted(part))}`,
      )
      .join(' + '),
    uncertainty: null,
    judged: null,
  };
}

function highest(amounts: Decimal[]): Decimal | undefined {
  return amounts.toSorted((first, second) => first.comparedTo(second)).at(-1);
}
