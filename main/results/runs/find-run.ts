import { type QcSettings, USUAL_RUN_GAP_HOURS } from '../../../shared/qc.ts';
import type { StoredInjection } from '../../store/injections.ts';
import {
  firstTimeFrom,
  headingsBetween,
  headingsOfExport,
  type InjectionHeading,
  newestExportOf,
} from '../../store/sequence.ts';
import type { Store } from '../../store/store.ts';
import { controlOf } from './roles.ts';
import { type Role, splitRuns } from './split-runs.ts';

export interface RunMember extends InjectionHeading {
  role: Role;
}

/** The injections of one run, in the order in which they were made. */
export interface RunOrder {
  /** False where the files give no times, so that a run is one export. */
  timed: boolean;
  members: RunMember[];
}

const HOUR_MS = 60 * 60 * 1000;
/** An instrument that never pauses or recalibrates is looked at this far each way. */
const REACH_MS = 72 * HOUR_MS;
const DATE_AND_TIME = '2026-12-01T16:30:20'.length;

export function findRun(store: Store, injection: StoredInjection, qc: QcSettings): RunOrder {
  const time = timeOf(injection.data);
  const inExport = membersOfExport(store, newestExportOf(store, injection.id), qc);
  const judged = inExport.filter(({ role }) => role !== 'other' && role !== 'standard');
  // Equal times are a date that a spreadsheet has padded, or the time of the export.
  const hasOneTime =
    judged.length > 1 && judged.every(({ acquiredAt }) => acquiredAt === injection.data.acquiredAt);
  if (time === null || hasOneTime || judged.some((member) => timeOf(member) === null)) {
    return { timed: false, members: inExport };
  }

  const { instrumentId } = injection;
  const gapMs = (qc.runGapHours ?? USUAL_RUN_GAP_HOURS) * HOUR_MS;
  const from = lastPauseBefore(store, instrumentId, time, gapMs);
  const steps = headingsBetween(store, instrumentId, textOf(from), textOf(time + REACH_MS)).flatMap(
    (heading) => {
      const madeAt = timeOf(heading);
      return madeAt === null ? [] : Object.assign(heading, { role: roleOf(heading, qc), time: madeAt });
    },
  );
  const runs = splitRuns(steps, gapMs);
  return { timed: true, members: runs.find((run) => run.some(({ id }) => id === injection.id)) ?? [] };
}

/** When the last pause that ends a run was over. Nothing before it has a say in how later runs are cut. */
function lastPauseBefore(store: Store, instrumentId: number, time: number, gapMs: number): number {
  let start = time;
  while (start > time - REACH_MS) {
    const earlier = timeOf({ acquiredAt: firstTimeFrom(store, instrumentId, textOf(start - gapMs)) ?? null });
    if (earlier === null || earlier >= start) return start;
    start = earlier;
  }
  return time - REACH_MS;
}

export function membersOfExport(store: Store, exportId: number, qc: QcSettings): RunMember[] {
  return headingsOfExport(store, exportId).map((heading) => ({ ...heading, role: roleOf(heading, qc) }));
}

export function roleOf(
  heading: Pick<InjectionHeading, 'name' | 'kind' | 'kindFrom' | 'sampleId'>,
  qc: QcSettings,
): Role {
  const { kind, sampleId } = heading;
  if (sampleId !== null) return 'sample';
  return controlOf(heading, qc) ?? (kind === 'sample' || kind === 'standard' ? kind : 'other');
}

/** Read as UTC, since only differences matter and the PC's time zone must not. */
export function timeOf({ acquiredAt }: { acquiredAt: string | null }): number | null {
  return acquiredAt?.includes('T') ? Date.parse(`${acquiredAt}Z`) : null;
}

function textOf(time: number): string {
  return new Date(time).toISOString().slice(0, DATE_AND_TIME);
}
