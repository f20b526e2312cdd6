import { z } from 'zod';
import { type Decision, decisionSchema } from '../../../shared/results.ts';
import type { Workings } from '../../../shared/workings.ts';
import { BRIDGE } from '../../store/audit.ts';
import type { StoredInjection } from '../../store/injections.ts';
import { resultsOfSample, type StoredResult } from '../../store/results.ts';
import type { Store } from '../../store/store.ts';

interface Entry {
  id: number;
  at: string;
  actor: string;
  summary: string;
  /** Absent from the note that a result gets when readings are assigned to it. */
  decision: Decision | undefined;
}

type Decided = Pick<StoredResult, 'id' | 'instrumentId' | 'sample' | 'workings'>;

const auditedSchema = z.object({ decision: decisionSchema });

const CLEARS_CHOICES: Decision['kind'][] = ['reopen', 'reject', 'withdraw'];

/** What people decided that these workings still rest on, from the audit trail, oldest first. */
export function decisionsInForce(store: Store, result: Decided, injections: StoredInjection[]) {
  const entries = select(store, 'subject = ?', `result:${result.id}`);
  const cleared = entries.findLast(({ decision }) => decision && CLEARS_CHOICES.includes(decision.kind));
  const own = entries.filter(({ id, decision }, index) => {
    if (!decision) return true;
    const later = entries.slice(index + 1).flatMap((entry) => entry.decision ?? []);
    return id > (cleared?.id ?? 0) && stillHolds(decision, later, result.workings);
  });
  return [...own, ...typedPrep(store, result, injections)]
    .sort((first, second) => first.id - second.id)
    .map(({ at, actor, summary }) => ({ at, actor, summary }));
}

function stillHolds(decision: Decision, later: Decision[], { lines, usedIds }: Workings): boolean {
  const hasLine = (key: string) => lines.some((line) => line.key === key);
  const isNewest = !later.some(({ kind }) => kind === decision.kind);
  switch (decision.kind) {
    case 'choose-injections':
      return isNewest && decision.injectionIds.some((id) => usedIds.includes(id));
    case 'choose-class':
      return isNewest;
    case 'leave-out':
      return decision.readingKeys.some(hasLine);
    case 'correct':
      return (
        hasLine(decision.readingKey) &&
        !later.some((other) => other.kind === 'correct' && other.readingKey === decision.readingKey)
      );
    // Approvals and typed prep are found elsewhere, and the others shape no number of this result.
    case 'approve':
    case 'enter-prep':
    case 'assign-sample':
    case 'send-again':
    case 'overwrite':
      return false;
    default:
      return true;
  }
}

/** Prep belongs to an injection, so it may have been typed on another category's result, or another sample's. */
function typedPrep(store: Store, result: Decided, injections: StoredInjection[]): Entry[] {
  const { instrumentId, sample, workings } = result;
  if (!sample || !workings.factors.some(({ source }) => source === 'typed')) return [];
  const subjects = resultsOfSample(store, instrumentId, sample).map(({ id }) => `result:${id}`);
  const entries = injections.some(({ assigned }) => assigned)
    ? select(store, "subject LIKE 'result:%' AND instr(after, 'enter-prep')")
    : select(store, 'subject IN (SELECT value FROM json_each(?))', JSON.stringify(subjects));
  return entries.filter(
    ({ decision }) => decision?.kind === 'enter-prep' && workings.injectionIds.includes(decision.injectionId),
  );
}

function select(store: Store, condition: string, ...parameters: unknown[]): Entry[] {
  return store
    .all<Omit<Entry, 'decision'> & { after: string | null }>(
      `SELECT id, at, actor, summary, after FROM audit WHERE actor <> ? AND ${condition} ORDER BY id`,
      BRIDGE,
      ...parameters,
    )
    .map(({ after, ...entry }) => ({
      ...entry,
      decision: auditedSchema.safeParse(JSON.parse(after ?? 'null')).data?.decision,
    }));
}
