import { type Decimal, decimal } from '../../../../shared/decimal.ts';
import { parseInstrumentUnit } from '../../../../shared/instrument-units.ts';
import type { ControlKind, QcOutcome } from '../../../../shared/qc.ts';
import { type Injection, isUntested, type Reading } from '../../../../shared/readings.ts';
import { ANY_COMPOUND } from '../../../../shared/setting-fields.ts';
import { groupBy } from '../../../basics/group-by.ts';
import type { StoredInjection } from '../../../store/injections.ts';
import { remember } from '../../remember.ts';
import { isIcv } from '../../runs/roles.ts';
import { cqOf, cutoffOf, isCq } from '../qpcr.ts';
import { compareOnWire, type WorkedLine } from '../worked.ts';
import { criteriaFor } from './criteria.ts';
import { type QcContext, recoveryOutcome, unknown } from './outcomes.ts';

/** A control is judged by these alone, so one can be judged in a run that has no sample. */
export type Method = Pick<QcContext, 'instrument' | 'catalogue' | 'qc'>;
type Measured = Pick<WorkedLine, 'reading' | 'compound'>;

const readingsByLabel = new WeakMap<Injection, Map<string, Reading[]>>();

// A control is judged as the export gives it: it has no prep of its own here.

/** Judges what a CCV, LCS or blank shows for a line's analyte. Null where it did not measure that. */
export function controlOutcome(
  kind: ControlKind,
  control: StoredInjection,
  line: Measured,
  context: Method,
): QcOutcome | null {
  const analyte = line.compound?.name ?? '';
  const readings = readingsFor(line, control, context).filter((reading) =>
    isInCheck(kind, reading, control, analyte, context),
  );
  const outcomes = readings.map((reading) => {
    if (reading.problem || reading.uncalibrated) return unknown(analyte, `"${reading.raw}" is no amount`);
    if (isCq(reading, context.instrument)) return plateOutcome(kind, analyte, reading, context);
    if (kind === 'blank') return blankOutcome(analyte, reading, context);
    return spikedOutcome(kind, analyte, reading, amountIn(kind, control, analyte, context), context);
  });
  const worst = outcomes.find(({ verdict }) => verdict !== 'pass');
  // Excluding a check, or dropping it from the export, takes away its word, but not its failure.
  const isWithdrawn =
    control.data.rejected || control.vanishedIn !== null || readings.some(({ rejected }) => rejected);
  return worst ?? (isWithdrawn ? null : (outcomes[0] ?? null));
}

function isInCheck(
  kind: ControlKind,
  reading: Reading,
  control: StoredInjection,
  analyte: string,
  context: Method,
): boolean {
  // Some programs give a blank no amount, and only its area shows that nothing was found.
  if (kind === 'blank') return !isUntested(reading) || decimal(reading.response ?? 1).isZero();
  if (isUntested(reading)) return false;
  if (hasNominal(reading)) return true;
  const amount = amountIn(kind, control, analyte, context);
  return amount === undefined ? !control.data.readings.some(hasNominal) : decimal(amount).gt(0);
}

function hasNominal({ nominal, internalStandard }: Reading): boolean {
  return !internalStandard && decimal(nominal ?? 0).gt(0);
}

function amountIn(
  kind: 'ccv' | 'lcs',
  { data }: StoredInjection,
  analyte: string,
  { qc }: Method,
): string | undefined {
  const criteria = criteriaFor(qc, analyte);
  const hasOwnAmount = kind === 'ccv' && criteria.icvAmount !== undefined && isIcv(data.sample);
  return hasOwnAmount ? criteria.icvAmount : criteria[`${kind}Amount`];
}

/** The same label, since another mass or transition says nothing of this one. Failing that, the same compound. */
function readingsFor({ reading, compound }: Measured, { data }: StoredInjection, context: Method): Reading[] {
  const sameLabel = remember(readingsByLabel, data, () =>
    groupBy(data.readings, ({ analyte }) => analyte),
  ).get(reading.analyte);
  const isSameCompound = ({ analyte }: Reading) => {
    const mapping = context.catalogue.mapAnalyte(analyte, context.instrument);
    return mapping.kind === 'compound' && mapping.compound.name === compound?.name;
  };
  const readings = sameLabel ?? data.readings.filter(isSameCompound);
  return readings.filter(({ internalStandard }) => !internalStandard);
}

function spikedOutcome(
  kind: 'ccv' | 'lcs',
  analyte: string,
  reading: Reading,
  amount: string | undefined,
  context: Method,
): QcOutcome {
  const { qc } = context;
  const inFile = reading.nominal && decimal(reading.nominal).gt(0) ? decimal(reading.nominal) : null;
  const nominal = inFile ?? (amount ? inUnitOf(reading, amount, qc.unit, context) : null);
  if (!nominal)
    return unknown(analyte, amount ? 'its unit is not that of the criteria' : 'its true amount is not set');
  if (reading.state === 'over-range' && reading.value === null) {
    return { analyte, verdict: 'fail', fault: 'over range' };
  }
  return recoveryOutcome(
    kind,
    analyte,
    decimal(reading.value ?? 0)
      .dividedBy(nominal)
      .times(100),
    qc,
  );
}

function blankOutcome(analyte: string, reading: Reading, context: Method): QcOutcome {
  const { state, value, raw } = reading;
  const failure = (fault: string): QcOutcome => ({ analyte, verdict: 'fail', fault });
  if (state === 'over-range') return failure('over range');
  if (state !== 'number' || value === null || decimal(value).lte(0)) return { analyte, verdict: 'pass' };

  const { blankMax } = criteriaFor(context.qc, analyte);
  const bound = blankMax
    ? inUnitOf(reading, blankMax, context.qc.unit, context)
    : loqOf(analyte, reading, context);
  if (!bound) return unknown(analyte, `${raw}, with no LOQ or blank limit in its unit to judge it by`);
  const order = compareOnWire(value, bound);
  if (blankMax ? order <= 0 : order < 0) return { analyte, verdict: 'pass' };
  return failure(`${raw}, ${blankMax ? 'over the limit' : 'not under the LOQ'} of ${bound.toFixed()}`);
}

function loqOf(analyte: string, reading: Reading, context: Method): Decimal | null {
  if (reading.loq) return decimal(reading.loq);
  const { ranges } = context.instrument;
  const loq = ranges?.analytes[analyte]?.loq ?? ranges?.analytes[ANY_COMPOUND]?.loq;
  return ranges && loq ? inUnitOf(reading, loq, ranges.unit, context) : null;
}

/** On a plate, a blank must not amplify, and any other control must. */
function plateOutcome(kind: ControlKind, analyte: string, reading: Reading, context: Method): QcOutcome {
  const cq = cqOf(reading);
  const isPresent = cq !== null && decimal(cq).lte(cutoffOf(analyte, context.instrument) ?? cq);
  if (isPresent === (kind !== 'blank')) return { analyte, verdict: 'pass' };
  return { analyte, verdict: 'fail', fault: isPresent ? `amplified at Cq ${cq}` : 'did not amplify in time' };
}

/** An amount of the settings in a reading's own unit. Null where the two cannot be compared. */
function inUnitOf(
  reading: Reading,
  amount: string,
  unit: string | undefined,
  { instrument }: Method,
): Decimal | null {
  if (unit === undefined) return decimal(amount);
  const from = parseInstrumentUnit(unit);
  const to = parseInstrumentUnit(instrument.unitOverride ?? reading.unit ?? instrument.unit ?? '');
  if (!from || !to) return null;
  if (from.kind === 'lims' || to.kind === 'lims') {
    return from.kind === 'lims' && to.kind === 'lims' && from.unit === to.unit ? decimal(amount) : null;
  }
  const isComparable = from.kind === to.kind || from.kind === 'parts' || to.kind === 'parts';
  return isComparable ? decimal(amount).times(from.scale).dividedBy(to.scale) : null;
}
