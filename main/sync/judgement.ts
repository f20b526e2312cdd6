import {
  type LimitVerdict,
  type NamedCompound,
  type Workings,
  workingsSchema,
} from '../../shared/workings.ts';
import { type Delivery, judgementAtRelease } from '../store/deliveries.ts';
import type { Store } from '../store/store.ts';

/** Every analyte of the limit table that a version was judged by. Those that it lacks have no verdict. */
export type TableVerdicts = (NamedCompound & { verdict: LimitVerdict | null })[];

export interface JudgedDelivery extends Delivery {
  /** Absent where its instrument applies no limits. */
  table?: TableVerdicts;
}

const judgedSchema = workingsSchema.pick({ findings: true, judgement: true });

/** From the workings that were kept at its release, since its result may have changed since. */
export function withJudgement(store: Store, delivery: Delivery): JudgedDelivery {
  const kept = judgementAtRelease(store, delivery.id);
  if (!kept) return delivery;
  const workings = judgedSchema.parse({
    judgement: JSON.parse(kept.judgement),
    findings: JSON.parse(kept.findings),
  });
  return { ...delivery, table: tableVerdictsOf(workings) };
}

export function tableVerdictsOf({
  findings,
  judgement,
}: Pick<Workings, 'findings' | 'judgement'>): TableVerdicts | undefined {
  if (!judgement) return undefined;
  return [
    ...findings.flatMap(({ compound, judged }) => (judged ? { ...compound, verdict: judged.verdict } : [])),
    ...judgement.missing.map((compound) => ({ ...compound, verdict: null })),
  ];
}
