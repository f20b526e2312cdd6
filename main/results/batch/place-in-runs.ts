import { type QcSettings, qcSettingsSchema, USUAL_RUN_GAP_HOURS } from '../../../shared/qc.ts';
import { injectionsById, type StoredInjection } from '../../store/injections.ts';
import { getInstrument } from '../../store/instruments.ts';
import {
  arrivalRunSince,
  injectionsInRun,
  injectionsWithoutRun,
  insertRun,
  putInRun,
  type RunHeading,
  runsSharing,
  updateRun,
} from '../../store/runs.ts';
import type { Store } from '../../store/store.ts';
import { findRun, type RunMember, timeOf } from '../runs/find-run.ts';

// These runs only arrange the queue for people. QC finds its own afresh, so no verdict rests on them.

const HOUR_MS = 60 * 60 * 1000;
/** An instrument that never pauses has no end to its run, so past this it gets one for each day. */
const LONGEST_RUN_MS = 48 * HOUR_MS;
/** Keeps a backlog of files that arrive together from becoming one run. */
const MOST_BY_ARRIVAL = 200;
const USUAL_QC = qcSettingsSchema.parse({});

interface Placement {
  heading: RunHeading;
  injectionIds: number[];
  runId: number | undefined;
  /** Whether that run has injections which are not among these. */
  cutsOff: boolean;
}

/** Gives each new injection of these origins its run. That may join two runs, or cut one in two. */
export function placeInRuns(store: Store, originIds: number[]): void {
  const pending = new Set(injectionsWithoutRun(store, originIds));
  const placed = new Set<number>();
  for (const id of pending) {
    const [injection] = placed.has(id) ? [] : injectionsById(store, [id]);
    if (!injection) continue;

    const { heading, injectionIds, runId: knownId, cutsOff } = placementOf(store, injection);
    const runId = knownId ?? insertRun(store, injection.instrumentId, heading);
    updateRun(store, runId, heading);
    putInRun(store, runId, [id, ...injectionIds]);
    for (const member of [id, ...injectionIds]) placed.add(member);
    if (cutsOff) for (const cutOff of injectionsInRun(store, runId)) pending.add(cutOff.id);
  }
}

function placementOf(store: Store, injection: StoredInjection): Placement {
  const qc = getInstrument(store, injection.instrumentId).settings.qc ?? USUAL_QC;
  const found = findRun(store, injection, qc);
  if (!found.timed && found.members.length <= 1) return byArrival(store, injection, qc);

  const members = found.timed ? withinReason(found.members, injection) : found.members;
  const injectionIds = members.map(({ id }) => id);
  // A run keeps its id, and so its address, for as long as most of it stays together.
  const known = runsSharing(store, injectionIds).find(({ shared, size }) => shared * 2 > size);
  return {
    heading: found.timed
      ? { basis: 'times', label: labelOf(members), startedAt: members[0]?.acquiredAt ?? null }
      : { basis: 'file', label: injection.path, startedAt: null },
    injectionIds,
    runId: known?.runId,
    cutsOff: found.timed && known !== undefined && known.shared < known.size,
  };
}

function withinReason(members: RunMember[], { data }: StoredInjection): RunMember[] {
  const [first = 0, last = 0] = [members[0], members.at(-1)].map((member) => member && (timeOf(member) ?? 0));
  if (last - first <= LONGEST_RUN_MS) return members;
  const [day] = data.acquiredAt?.split('T') ?? [];
  return members.filter(({ acquiredAt }) => acquiredAt?.startsWith(`${day}T`));
}

/** For an injection that has no time and a file to itself. */
function byArrival(store: Store, injection: StoredInjection, qc: QcSettings): Placement {
  const since = new Date(Date.now() - (qc.runGapHours ?? USUAL_RUN_GAP_HOURS) * HOUR_MS).toISOString();
  const recentId = arrivalRunSince(store, injection.instrumentId, since);
  const recent = recentId === undefined ? [] : injectionsInRun(store, recentId);
  const hasRoom = recent.length < MOST_BY_ARRIVAL;
  return {
    heading: { basis: 'arrival', label: labelOf([...(hasRoom ? recent : []), injection]), startedAt: null },
    injectionIds: [injection.id],
    runId: hasRoom ? recentId : undefined,
    cutsOff: false,
  };
}

function labelOf(injections: { path: string }[]): string {
  const [first = '', ...others] = new Set(injections.map(({ path }) => path));
  if (others.length === 0) return first;
  return `${first} and ${others.length} more ${others.length === 1 ? 'file' : 'files'}`;
}
