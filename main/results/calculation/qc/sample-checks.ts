import { type Decimal, decimal } from '../../../../shared/decimal.ts';
import { demandOf, type QcCheck, type QcOutcome } from '../../../../shared/qc.ts';
import { conversionOf } from '../conversion.ts';
import { asDilutions, type Prepared, percentApart, pickDilutions } from '../dilutions.ts';
import { HoldList } from '../hold-list.ts';
import { linesOf } from '../lines.ts';
import { scaledFromVial } from '../range.ts';
import type { WorkedLine } from '../worked.ts';
import { criteriaFor } from './criteria.ts';
import { checkOf, type QcContext, recoveryOutcome, rpdOutcome, unknown } from './outcomes.ts';

/** One preparation, from all of its dilutions. */
interface Portion {
  first: Prepared;
  prepared: Prepared[];
  lines: WorkedLine[];
}

/**
 * Judges a sample's duplicates and spikes against its injections in the same run, as they were read. They speak
 * for other samples too, so nothing that a person decides about this one may change the verdict.
 */
export function sampleChecks(everyInjection: Prepared[], given: QcContext): QcCheck[] {
  const context = {
    ...given,
    holds: new HoldList([]),
    choices: { ...given.choices, leftOut: [], corrections: {} },
  };
  const isWanted = ({ injection: { name } }: Prepared) =>
    name.role !== 'sample' &&
    demandOf(name.role === 'duplicate' ? 'duplicate' : 'spike', context.instrument) !== 'off';
  const portions = portionsOf(everyInjection.filter(isWanted), context);
  const spike = portions.find(({ first }) => first.injection.name.role === 'spike');

  return portions.flatMap((portion) => {
    const { injection } = portion.first;
    const native = nativeOf(portion, everyInjection, context);
    if (context.candidates.some(({ id }) => id === injection.id)) {
      given.holds.adopt(
        [portion, native ?? []].flat().flatMap(({ prepared }) => prepared.flatMap(({ doubts }) => doubts)),
      );
    }
    const each = (
      other: Portion | undefined,
      judge: (line: WorkedLine, twin: WorkedLine) => QcOutcome | null,
    ) =>
      other && isWorkedOut(other) && isWorkedOut(portion)
        ? pairs(other.lines, portion).flatMap(([line, twin]) => judge(line, twin) ?? [])
        : [];
    const against = (other: Portion | undefined) =>
      checkOf(
        'duplicate',
        injection,
        each(other, (line, twin) => duplicateOutcome(line, twin, context)),
      );

    if (injection.name.role === 'duplicate') return [against(native)];
    const recoveries = checkOf(
      'spike',
      injection,
      each(native, (line, twin) => spikeOutcome(line, twin, portion, context)),
    );
    return spike && injection.name.role === 'spike-duplicate' ? [recoveries, against(spike)] : [recoveries];
  });
}

function isWorkedOut({ prepared, lines }: Portion): boolean {
  return prepared.every(({ doubts }) => doubts.length === 0) && lines.some(({ amounts }) => amounts);
}

/** The sample's first injection at each dilution, in its newest version, from the portion's run if it has any. */
function nativeOf({ first }: Portion, everyInjection: Prepared[], context: QcContext): Portion | undefined {
  const own = everyInjection.filter(({ injection }) => injection.name.role === 'sample');
  const steps = context.runs.get(first.injection.id)?.steps ?? [];
  const inRun = own.filter(({ injection }) => steps.some(({ id }) => id === injection.id));
  const newest = new Map((inRun.length > 0 ? inRun : own).map((one) => [one.injection.originId, one]));
  const firsts = [...newest.values()].filter(
    ({ scaling }, index, all) =>
      all.findIndex((other) => other.scaling.dilution === scaling.dilution) === index,
  );
  return portionsOf(firsts, context)[0];
}

/** Each injection of a preparation is judged by itself, unless they are its dilutions. */
function portionsOf(prepared: Prepared[], context: QcContext): Portion[] {
  const preparations = new Set(prepared.map(({ injection }) => injection.name.preparation));
  return [...preparations].flatMap((preparation) => {
    const injections = prepared.filter(({ injection }) => injection.name.preparation === preparation);
    const dilutions = asDilutions(injections, context);
    return (dilutions ? [dilutions] : injections.map((one) => [one])).flatMap((group) => {
      const [first] = group;
      const lines = group.flatMap(({ injection, scaling }) => linesOf({ ...context, injection, scaling }));
      return first ? [{ first, prepared: group, lines: pickDilutions(lines, group, context) }] : [];
    });
  });
}

function pairs(lines: WorkedLine[], portion: Portion): [WorkedLine, WorkedLine][] {
  const isCounted = ({ outcome, compound }: WorkedLine) => outcome !== 'left-out' && compound !== null;
  return lines.filter(isCounted).flatMap((line): [WorkedLine, WorkedLine][] => {
    const twin = portion.lines.find(
      (other) => isCounted(other) && other.reading.analyte === line.reading.analyte,
    );
    return twin ? [[line, twin]] : [];
  });
}

function duplicateOutcome(line: WorkedLine, twin: WorkedLine, { qc }: QcContext): QcOutcome {
  const analyte = line.compound?.name ?? '';
  if (!line.amounts || !twin.amounts) return unknown(analyte, 'it has no amount');
  if (line.state === 'present' || line.state === 'absent') {
    return line.state === twin.state
      ? { analyte, verdict: 'pass' }
      : { analyte, verdict: 'fail', fault: 'present in only one' };
  }

  const isMeasured = ({ state }: WorkedLine) => state === 'quantified' || state === 'over-range';
  if (isMeasured(line) && isMeasured(twin)) {
    return rpdOutcome(analyte, percentApart(line.amounts.value, twin.amounts.value), qc);
  }
  // Under its LOQ a figure could be anything up to it, so that is the nearest that the two can be.
  const [measured, other] = isMeasured(line) ? [line.amounts, twin.amounts] : [twin.amounts, line.amounts];
  const ceiling = other.loq ?? other.value;
  if (![line, twin].some(isMeasured) || measured.value.lte(ceiling)) return { analyte, verdict: 'pass' };
  return rpdOutcome(analyte, percentApart(measured.value, ceiling), qc);
}

/** Null for an analyte that is not in the spike. */
function spikeOutcome(
  native: WorkedLine,
  spiked: WorkedLine,
  portion: Portion,
  context: QcContext,
): QcOutcome | null {
  const analyte = native.compound?.name ?? '';
  const added = addedTo(spiked, portion, context);
  if (added?.isZero()) return null;
  if (!native.amounts || !spiked.amounts) return unknown(analyte, 'it has no amount');
  if (!added) return unknown(analyte, 'what the spike adds is not set');
  const percent = spiked.amounts.value.minus(native.amounts.value).dividedBy(added).times(100);
  return recoveryOutcome('spike', analyte, percent, context.qc);
}

/** In the report unit. The criteria's amount is that in the spike's least diluted injection. */
function addedTo(
  { injectionId, reading, compound }: WorkedLine,
  portion: Portion,
  context: QcContext,
): Decimal | null {
  const { instrument, qc } = context;
  if (reading.nominal && decimal(reading.nominal).gt(0)) {
    const source = portion.prepared.find(({ injection }) => injection.id === injectionId) ?? portion.first;
    return conversionOf(reading.unit, { ...context, ...source })?.apply(reading.nominal) ?? null;
  }
  const { spikeAmount } = criteriaFor(qc, compound?.name ?? '');
  const unit = qc.unit ?? instrument.unitOverride ?? reading.unit ?? instrument.unit;
  return spikeAmount && unit
    ? (scaledFromVial(unit, { ...context, ...portion.first })?.times(spikeAmount) ?? null)
    : null;
}
