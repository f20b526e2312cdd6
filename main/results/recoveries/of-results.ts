import type { RecoveryKind } from '../../../shared/contract/recoveries.ts';
import type { QcCheck, QcOutcome, QcSettings } from '../../../shared/qc.ts';
import { groupBy } from '../../basics/group-by.ts';
import { getInstrument } from '../../store/instruments.ts';
import {
  deleteSpikesOfResult,
  type Recovery,
  recoveriesOfInjection,
  saveRecovery,
} from '../../store/recoveries.ts';
import type { Evaluation } from '../../store/results.ts';
import type { Store } from '../../store/store.ts';
import { criteriaFor } from '../calculation/qc/criteria.ts';

type Check = Pick<QcCheck, 'injectionId' | 'outcomes'> & { kind: RecoveryKind; resultId: number | null };

/** Keeps for the charts the very recoveries that a result was judged with. A rejection takes none away. */
export function keepRecoveriesOf(
  store: Store,
  { id: resultId, instrumentId }: { id: number; instrumentId: number },
  { verdict, workings }: Evaluation,
): void {
  if (verdict === 'moved') deleteSpikesOfResult(store, resultId);
  if (!workings.qc || verdict === 'moved') return;
  const { qc, qpcr } = getInstrument(store, instrumentId).settings;
  // A plate's controls amplify or do not, and have no recovery.
  if (!qc || qpcr) return;

  const checks = [
    ...workings.qc.checks.flatMap(({ kind, ...check }) =>
      kind === 'ccv' || kind === 'lcs' ? { kind, ...check } : [],
    ),
    ...workings.qc.ofSample.flatMap(({ kind, ...check }) => (kind === 'spike' ? { kind, ...check } : [])),
  ];
  for (const check of checks) {
    // Every sample of a run brings the same controls, and only the first has anything to write.
    const kept = recoveriesOfInjection(store, check.injectionId).filter(
      (recovery) => recovery.resultId !== null,
    );
    const known = new Set(check.kind === 'spike' ? [] : kept.map(figuresOf));
    for (const recovery of recoveriesIn({ ...check, resultId }, qc)) {
      if (!known.has(figuresOf(recovery))) saveRecovery(store, recovery);
    }
  }
}

function figuresOf({ kind, analyte, verdict, percent, fault, low, high }: Recovery): string {
  return JSON.stringify([kind, analyte, verdict, percent, fault, low, high]);
}

/** One for each analyte. Of several signals, the worst counts. */
export function recoveriesIn({ kind, injectionId, resultId, outcomes }: Check, qc: QcSettings): Recovery[] {
  return [...groupBy(outcomes, ({ analyte }) => analyte)].flatMap(([analyte, signals]) => {
    const firstTo = (wanted: QcOutcome['verdict']) => signals.find(({ verdict }) => verdict === wanted);
    const worst = firstTo('fail') ?? firstTo('unknown') ?? firstTo('pass');
    if (!worst) return [];
    const { verdict, percent = null, fault = null } = worst;
    const criteria = criteriaFor(qc, analyte);
    const window = { low: criteria[`${kind}Low`], high: criteria[`${kind}High`] };
    return { injectionId, kind, analyte, verdict, percent, fault, ...window, resultId };
  });
}
