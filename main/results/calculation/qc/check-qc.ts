import { decimal } from '../../../../shared/decimal.ts';
import {
  type ControlKind,
  demandOf,
  type QcCheck,
  type QcKind,
  type QcOutcome,
  type QcWorkings,
} from '../../../../shared/qc.ts';
import type { StoredInjection } from '../../../store/injections.ts';
import type { Prepared } from '../dilutions.ts';
import type { Context } from '../input.ts';
import type { WorkedLine } from '../worked.ts';
import { controlOutcome } from './controls.ts';
import { criteriaFor } from './criteria.ts';
import { standardOutcomes } from './internal-standards.ts';
import { checkOf, type QcContext } from './outcomes.ts';
import { doubtCheck, doubtLack } from './qc-holds.ts';
import { bracketOf, injectionsAs, type Run, sidesOf } from './run.ts';
import { sampleChecks } from './sample-checks.ts';

/** An injection that the result uses, with the lines that count from it. */
interface Source {
  injection: StoredInjection;
  run: Run;
  lines: WorkedLine[];
}

/**
 * Judges the QC that bears on a result's lines, as received. `everyInjection` is all of the sample's, whatever
 * people chose or rejected. Null where the instrument has QC off.
 */
export function checkQc(lines: WorkedLine[], everyInjection: Prepared[], given: Context): QcWorkings | null {
  const { qc } = given.instrument;
  if (!qc) return null;
  const context = { ...given, qc };
  const counted = lines.filter(({ compound, outcome }) => compound && outcome !== 'left-out');
  const sources = context.candidates.flatMap((injection): Source[] => {
    const run = context.runs.get(injection.id);
    const own = counted.filter(({ injectionId }) => injectionId === injection.id);
    return run && own.length > 0 ? [{ injection, run, lines: own }] : [];
  });

  const ofSample = sampleChecks(everyInjection, context);
  const checks = merged(
    sources.flatMap((source) => [
      ...ccvChecks(source, context),
      ...runChecks(source, context),
      ...earlierFailures(source, context),
      ...batchChecks(source, ofSample, context),
      ...standardChecks(source, context),
    ]),
  );
  for (const check of checks) doubtCheck(check, lines, context);
  return { runs: [...new Set(sources.map(({ run }) => run.label))], checks, ofSample };
}

function ccvChecks(source: Source, context: QcContext): QcCheck[] {
  if (demandOf('ccv', context.instrument) === 'off') return [];
  const sides = sidesOf(source.injection.id, source.run.steps);
  const brackets = source.lines.map((line) => {
    const known = new Map<StoredInjection, QcOutcome | null>();
    const covers = (ccv: StoredInjection) => {
      if (!known.has(ccv)) known.set(ccv, controlOutcome('ccv', ccv, line, context));
      return known.get(ccv) !== null;
    };
    const { opening, closing } = bracketOf(sides, covers);
    const checks = [...opening, ...closing].map((ccv) => checkOf('ccv', ccv, [known.get(ccv) ?? []].flat()));
    return { line, checks, isClosed: closing.length > 0 };
  });
  doubtUncovered(
    'ccv',
    brackets.filter(({ isClosed }) => !isClosed).map(({ line }) => line),
    source,
    context,
  );
  return brackets.flatMap(({ checks }) => checks);
}

/** Blanks and LCSs speak for their whole run. */
function runChecks(source: Source, context: QcContext): QcCheck[] {
  const { run, lines } = source;
  return (['blank', 'lcs'] as const).flatMap((kind) => {
    if (demandOf(kind, context.instrument) === 'off') return [];
    const checks = injectionsAs(kind, run.steps)
      .map((control) =>
        checkOf(
          kind,
          control,
          lines.flatMap((line) => controlOutcome(kind, control, line, context) ?? []),
        ),
      )
      .filter(({ outcomes }) => outcomes.length > 0);
    const covered = new Set(checks.flatMap(({ outcomes }) => outcomes.map(({ analyte }) => analyte)));
    doubtUncovered(
      kind,
      lines.filter(({ compound }) => !covered.has(compound?.name ?? '')),
      source,
      context,
    );
    return checks;
  });
}

/** Where a control is required, each analyte needs it, unless the criteria say that it is not in it. */
function doubtUncovered(
  kind: ControlKind,
  uncovered: WorkedLine[],
  { injection, run, lines }: Source,
  context: QcContext,
): void {
  if (demandOf(kind, context.instrument) !== 'required') return;
  const lacking = uncovered.filter(({ compound }) => {
    const amount =
      kind === 'blank' ? undefined : criteriaFor(context.qc, compound?.name ?? '')[`${kind}Amount`];
    return !decimal(amount ?? 1).isZero();
  });
  if (lacking.length > 0)
    doubtLack(kind, { injection, run, lacking: lacking.length < lines.length ? lacking : [] }, context);
}

/** Exporting a run again without its failed control, or with another figure for it, clears nothing. */
function earlierFailures(source: Source, context: QcContext): QcCheck[] {
  const unheld = { ...context, holds: context.holds.draft() };
  return source.run.earlier
    .map((steps) => ({ ...source, run: { ...source.run, steps } }))
    .flatMap((earlier) => [...ccvChecks(earlier, unheld), ...runChecks(earlier, unheld)])
    .map((check) => ({ ...check, outcomes: check.outcomes.filter(({ verdict }) => verdict === 'fail') }))
    .filter(({ outcomes }) => outcomes.length > 0);
}

/** The duplicates and spikes of any of its samples speak for a run. The sample's own count from any run. */
function batchChecks(source: Source, ofSample: QcCheck[], context: QcContext): QcCheck[] {
  const { run, lines } = source;
  const isOurs = (analyte: string) => lines.some(({ compound }) => compound?.name === analyte);
  const own = ofSample.filter(({ injectionId }) =>
    [...context.candidates, ...run.steps].some(({ id }) => id === injectionId),
  );
  const checks = [
    // One of its own that is waiting has a hold for what it lacks.
    ...own.filter(({ outcomes }) => outcomes.length > 0),
    ...run.batchChecks,
  ].flatMap((check) => {
    const outcomes = check.outcomes.filter(({ analyte }) => isOurs(analyte));
    return outcomes.length > 0 || check.outcomes.length === 0 ? [{ ...check, outcomes }] : [];
  });
  return (['spike', 'duplicate'] as const).flatMap((kind) => {
    const ofKind = checks.filter((check) => check.kind === kind);
    const isWaiting = own.some((check) => check.kind === kind && check.outcomes.length === 0);
    return isWaiting ? ofKind : demanded(kind, ofKind, source, context);
  });
}

function standardChecks(source: Source, context: QcContext): QcCheck[] {
  const outcomes = standardOutcomes(source.injection, source.run, context);
  const checks = outcomes.length > 0 ? [checkOf('internalStandard', source.injection, outcomes)] : [];
  return demanded('internalStandard', checks, source, context);
}

/** None where the kind is off. Where it is required, a run without one holds the result. */
function demanded(
  kind: QcKind,
  checks: QcCheck[],
  { injection, run }: Source,
  context: QcContext,
): QcCheck[] {
  const demand = demandOf(kind, context.instrument);
  if (demand === 'required' && checks.length === 0) doubtLack(kind, { injection, run, lacking: [] }, context);
  return demand === 'off' ? [] : checks;
}

/** One check for each injection and kind, with each outcome once. */
export function merged(checks: QcCheck[]): QcCheck[] {
  const byInjection = new Map<string, { check: QcCheck; outcomes: Map<string, QcOutcome> }>();
  for (const check of checks) {
    const key = `${check.kind} ${check.injectionId}`;
    const known = byInjection.get(key) ?? { check, outcomes: new Map() };
    for (const outcome of check.outcomes)
      known.outcomes.set(`${outcome.analyte} ${outcome.verdict}`, outcome);
    byInjection.set(key, known);
  }
  return [...byInjection.values()].map(({ check, outcomes }) => ({
    ...check,
    outcomes: [...outcomes.values()],
  }));
}
