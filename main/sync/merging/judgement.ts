import type { LimitVerdict, NamedCompound } from '../../../shared/workings.ts';
import type { Delivery } from '../../store/deliveries.ts';
import { type Verdicts, verdictsAtRelease } from '../../store/release-records.ts';
import type { Store } from '../../store/store.ts';

/** Every analyte of the limit table that a version was judged by. Those that it lacks have no verdict. */
export type TableVerdicts = (NamedCompound & { verdict: LimitVerdict | null })[];

export interface JudgedDelivery extends Delivery {
  /** Absent where its instrument applies no limits. */
  table?: TableVerdicts;
}

/** From the workings that were kept at its release, since its result may have changed since. */
export function withJudgement(store: Store, delivery: Delivery): JudgedDelivery {
  const verdicts = verdictsAtRelease(store, delivery.id);
  return verdicts ? { ...delivery, table: tableVerdictsOf(verdicts) } : delivery;
}

export function tableVerdictsOf({ findings, judgement }: Verdicts): TableVerdicts | undefined {
  if (!judgement) return undefined;
  return [
    ...findings.flatMap(({ compound, judged }) => (judged ? { ...compound, verdict: judged.verdict } : [])),
    ...judgement.missing.map((compound) => ({ ...compound, verdict: null })),
  ];
}
