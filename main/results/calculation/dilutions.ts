import { type Decimal, decimal } from '../../../shared/decimal.ts';
import type { Hold } from '../../../shared/holds.ts';
import { USUAL_AGREEMENT_PERCENT } from '../../../shared/method.ts';
import type { Context } from './input.ts';
import type { NamedInjection } from './preparation/preparations.ts';
import type { Scaling } from './preparation/scaling.ts';
import { byCompound, compareOnWire, leftOut, shown, type WorkedLine } from './worked.ts';

export interface Prepared {
  injection: NamedInjection;
  scaling: Scaling;
  /** They count only if the injection is used. */
  doubts: Hold[];
}

/** One injection's lines for one compound. */
interface Step {
  dilution: string;
  lines: WorkedLine[];
}

/** Closer than this, two factors are two weighings rather than two dilutions. */
const SMALLEST_STEP = '1.5';

/** The injections from least to most diluted, or null unless they are dilutions of one extract. */
export function asDilutions(prepared: Prepared[], { instrument }: Context): Prepared[] | null {
  const extractOf = ({ injection, scaling }: Prepared) => {
    const extract = scaling.uses.filter(({ factor }) => factor === 'mass' || factor === 'volume');
    const figures = extract.map(({ value }) => value && decimal(value).toFixed());
    return JSON.stringify([injection.name.preparation, figures, injection.data.factors.sampleAmount]);
  };
  const dilutionOf = ({ scaling }: Prepared) => decimal(scaling.dilution ?? 0);
  const sorted = prepared.toSorted((first, second) => dilutionOf(first).comparedTo(dilutionOf(second)));
  const isSeries =
    (instrument.ranges !== undefined || instrument.suffixes !== undefined) &&
    new Set(prepared.map(extractOf)).size === 1 &&
    new Set(prepared.map(({ injection }) => injection.originId)).size === prepared.length &&
    sorted.every((one, index) => {
      const previous = sorted[index - 1];
      return previous
        ? dilutionOf(one).gte(dilutionOf(previous).times(SMALLEST_STEP))
        : dilutionOf(one).gt(0);
    });
  return isSeries ? sorted : null;
}

/** Keeps, for each compound, the least diluted injection that is in range, and leaves the others out. */
export function pickDilutions(lines: WorkedLine[], dilutions: Prepared[], context: Context): WorkedLine[] {
  const passedOver = new Map<WorkedLine, string>();
  for (const rivals of byCompound(lines)) {
    const steps = dilutions
      .map(({ injection, scaling }) => ({
        dilution: scaling.dilution ?? '',
        lines: rivals.filter(({ injectionId }) => injectionId === injection.id),
      }))
      .filter((step) => step.lines.length > 0);
    const picked = steps.find((step) => !isOverRange(step)) ?? steps.at(-1);
    if (!picked || steps.length === 1 || !canJudge(steps, picked)) continue;

    for (const step of steps.filter((other) => other !== picked)) {
      doubtDisagreement(picked, step, context);
      const why = isOverRange(step) ? 'Over range' : 'More diluted than need be';
      for (const line of step.lines)
        passedOver.set(line, `${why}: the ${picked.dilution}× injection counts.`);
    }
  }
  return lines.map((line) => {
    const note = passedOver.get(line);
    return note ? leftOut(line, note) : line;
  });
}

function isOverRange({ lines }: Step): boolean {
  return lines.some(({ state }) => state === 'over-range');
}

/** Without the top of the range, a large figure may be over it unflagged, and a person must pick. */
function canJudge(steps: Step[], picked: Step): boolean {
  const isWorkedOut = steps.every(({ lines }) =>
    lines.every(({ state, doubts }) => state || doubts.length > 0),
  );
  const isKnownInRange = picked.lines.every(({ state, amounts }) => state !== 'quantified' || amounts?.max);
  return isWorkedOut && (isKnownInRange || picked === steps.at(-1));
}

function doubtDisagreement(picked: Step, other: Step, context: Context): void {
  for (const line of picked.lines) {
    const rival = other.lines.find(({ reading }) => reading.analyte === line.reading.analyte);
    if (!rival || !disagree(line, rival, context)) continue;
    const describe = ({ state, amounts }: WorkedLine, { dilution }: Step) => {
      const figure =
        amounts && state !== 'not-detected' ? `${shown(amounts.value)} ${context.reportUnit}` : null;
      const mark = state === 'quantified' ? null : state?.replace('-', ' ').replace('loq', 'LOQ');
      return `${figure && mark ? `${figure} (${mark})` : (figure ?? mark)} at ${dilution}×`;
    };
    const [ours, theirs] = [describe(line, picked), describe(rival, other)];
    context.holds.raise({
      code: 'dilutions-disagree',
      about: `${line.key} ${ours} ${theirs}`,
      message: `${line.compound?.displayName} is ${ours}, but ${theirs}. Check the dilutions. Accepting sends the first.`,
      remedies: [{ kind: 'accept' }, { kind: 'leave-out', readingKeys: [line.key] }],
    });
  }
}

function disagree(line: WorkedLine, rival: WorkedLine, { instrument }: Context): boolean {
  if (!line.amounts || line.state === 'over-range') return false;
  const isQuantified = line.state === 'quantified';
  const allowed = instrument.ranges?.agreement ?? USUAL_AGREEMENT_PERCENT;
  const isClearlyUnder = (low: Decimal | undefined, high: Decimal | undefined) =>
    low !== undefined &&
    high !== undefined &&
    low.lt(high) &&
    compareOnWire(percentApart(low, high), allowed) > 0;

  // A dilution that overshoots the range cannot stand in for an injection that was above it.
  if (rival.state === 'over-range')
    return !isQuantified || isClearlyUnder(line.amounts.value, rival.amounts?.max);
  if (!rival.amounts) return false;
  const ceilingOf = ({ state, amounts }: WorkedLine) =>
    state === 'quantified' ? amounts?.value : amounts?.loq;
  return (
    (rival.state === 'quantified' &&
      isClearlyUnder(ceilingOf(line) ?? line.amounts.value, rival.amounts.value)) ||
    (isQuantified && isClearlyUnder(ceilingOf(rival), line.amounts.value))
  );
}

/** The relative percent difference: the gap as a share of the mean. */
export function percentApart(first: Decimal, second: Decimal): Decimal {
  const mean = first.plus(second).dividedBy(2);
  return mean.isZero() ? mean : first.minus(second).abs().dividedBy(mean).times(100);
}
