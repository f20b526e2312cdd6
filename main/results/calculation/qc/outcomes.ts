import { type Decimal, toWire } from '../../../../shared/decimal.ts';
import type { QcCheck, QcKind, QcOutcome, QcSettings, WindowKind } from '../../../../shared/qc.ts';
import type { StoredInjection } from '../../../store/injections.ts';
import type { Context } from '../input.ts';
import { compareOnWire } from '../worked.ts';
import { criteriaFor } from './criteria.ts';

export interface QcContext extends Context {
  qc: QcSettings;
}

const SHOWN_FIGURES = 4;

export function checkOf(kind: QcKind, { id, path, data }: StoredInjection, outcomes: QcOutcome[]): QcCheck {
  return { kind, injectionId: id, name: data.sample, path, acquiredAt: data.acquiredAt, outcomes };
}

export function unknown(analyte: string, fault: string): QcOutcome {
  return { analyte, verdict: 'unknown', fault };
}

/** The ends of a window are inside it. */
export function recoveryOutcome(
  kind: WindowKind,
  analyte: string,
  percent: Decimal,
  qc: QcSettings,
): QcOutcome {
  const criteria = criteriaFor(qc, analyte);
  const [low, high] = [criteria[`${kind}Low`], criteria[`${kind}High`]];
  const isInside = compareOnWire(percent, low) >= 0 && compareOnWire(percent, high) <= 0;
  return judged(
    analyte,
    percent,
    isInside ? null : `${shownBeside(percent, low, high)}%, outside ${low}–${high}%`,
  );
}

export function rpdOutcome(analyte: string, percent: Decimal, qc: QcSettings): QcOutcome {
  const { rpdMax } = criteriaFor(qc, analyte);
  const isInside = compareOnWire(percent, rpdMax) <= 0;
  return judged(analyte, percent, isInside ? null : `RPD ${shownBeside(percent, rpdMax)}%, over ${rpdMax}%`);
}

function judged(analyte: string, percent: Decimal, fault: string | null): QcOutcome {
  return { analyte, verdict: fault ? 'fail' : 'pass', percent: toWire(percent), ...(fault && { fault }) };
}

/** Rounded, unless that would show a failing figure as the bound that it misses. */
function shownBeside(percent: Decimal, ...bounds: string[]): string {
  const rounded = percent.toSignificantDigits(SHOWN_FIGURES);
  return bounds.some((bound) => rounded.eq(bound)) ? toWire(percent) : rounded.toFixed();
}
