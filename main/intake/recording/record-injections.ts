import type { Injection } from '../../../shared/readings.ts';
import {
  extendInjection,
  findInjection,
  injectionsAcquiredAt,
  injectionsOfExport,
  injectionsOfOrigin,
  insertInjection,
  insertRevision,
  type KeyedInjection,
  linkInjection,
  type StoredInjection,
  setVanished,
} from '../../store/injections.ts';
import { resultsOfSample, unmatchedResultOf } from '../../store/results.ts';
import type { Store } from '../../store/store.ts';
import {
  factorsOf,
  hasSameReadings,
  isRelabelled,
  isRepeat,
  isRespelt,
  keyInjections,
  momentOf,
  onlyAdds,
} from './compare-injections.ts';

interface Recording {
  instrumentId: number;
  path: string;
  exportId: number;
  /** The export that the same file held before, if any. */
  previousExportId: number | undefined;
  injections: Injection[];
}

interface Pair {
  current: KeyedInjection;
  /** What the same file held for it before. */
  inPrevious: StoredInjection | undefined;
}

/**
 * Stores an export's injections against what its file held before: one that is repeated adds nothing,
 * and one that changed or vanished is kept beside its revision. Returns the origins that need evaluating.
 */
export function recordInjections(store: Store, recording: Recording): number[] {
  const { instrumentId, exportId, previousExportId, injections } = recording;
  const { pairs, dropped } = pairUp(store, previousExportId, injections);
  const arrivals = pairs.filter(({ inPrevious }) => !inPrevious).map(({ current }) => current);
  const elsewhere = findElsewhere(store, recording, arrivals);
  const changedOrigins: number[] = [];
  const linked = new Set<number>();

  for (const { current, inPrevious } of pairs) {
    const earlier = inPrevious ?? elsewhere.get(current);
    const id = earlier
      ? recordRepeat(store, exportId, earlier, current)
      : insertInjection(store, exportId, current);
    linkInjection(store, exportId, id, linked.size);
    linked.add(id);

    const returned = earlier !== undefined && !inPrevious && earlier.vanishedIn !== null;
    if (returned) setVanished(store, earlier.id, null);
    // A blank can equal one in another file, and yet be news to this file's run.
    const joinsRun = !inPrevious && earlier?.sample === null;
    if (!earlier || returned || joinsRun || !isRepeat(earlier, current))
      changedOrigins.push(earlier?.originId ?? id);
  }

  const relabelled = underOtherNames(store, instrumentId, arrivals).filter(({ id }) => !linked.has(id));
  const vanished = isTypedOverCopy(recording, pairs, dropped) ? relabelled : [...dropped, ...relabelled];
  for (const { id, originId } of vanished) {
    setVanished(store, id, exportId);
    changedOrigins.push(originId);
  }
  return changedOrigins;
}

/** How injections stand to those of an export. `less` lacks some of its readings, and has no others. */
export function compareWithExport(
  store: Store,
  exportId: number,
  injections: Injection[],
): 'same' | 'less' | 'other' {
  const { pairs, dropped } = pairUp(store, exportId, injections);
  if (!pairs.every(({ current, inPrevious }) => inPrevious && onlyAdds(current.data, inPrevious.data))) {
    return 'other';
  }
  const isWhole = ({ current, inPrevious }: Pair) =>
    current.data.readings.length === inPrevious?.data.readings.length;
  return dropped.length === 0 && pairs.every(isWhole) ? 'same' : 'less';
}

function pairUp(store: Store, previousExportId: number | undefined, injections: Injection[]) {
  const previous = previousExportId === undefined ? [] : injectionsOfExport(store, previousExportId);
  const unseen = new Map(previous.map((injection) => [injection.identity, injection]));
  const pairs = keyInjections(injections).map((current): Pair => {
    const inPrevious =
      unseen.get(current.identity) ?? [...unseen.values()].find(({ data }) => isRespelt(data, current.data));
    if (inPrevious) unseen.delete(inPrevious.identity);
    return { current, inPrevious };
  });
  return { pairs, dropped: [...unseen.values()] };
}

/**
 * The stored injections that these repeat. With no time and no data file, a rerun can equal the first
 * run, as two with nothing detected do, so it must not inherit what a person decided about that one.
 */
function findElsewhere(store: Store, { instrumentId, path }: Recording, arrivals: KeyedInjection[]) {
  const found = arrivals.flatMap((current) => {
    const earlier = findInjection(store, instrumentId, current.fingerprint);
    return earlier ? [{ current, earlier }] : [];
  });
  // A file that also repeats another injection's figures is a copy of the earlier file, not a rerun.
  const isCopied = (one: StoredInjection) =>
    found.some(({ earlier }) => earlier !== one && earlier.path === one.path && hasFigures(earlier.data));
  const isRerun = (earlier: StoredInjection) =>
    earlier.path !== path &&
    earlier.data.dataFile === null &&
    momentOf(earlier.data) === null &&
    (earlier.assigned || isRejected(store, earlier)) &&
    !isCopied(earlier);
  return new Map(
    found.filter(({ earlier }) => !isRerun(earlier)).map(({ current, earlier }) => [current, earlier]),
  );
}

function hasFigures({ readings }: Injection): boolean {
  return readings.some(({ state, value }) => state === 'number' && Number(value) !== 0);
}

function isRejected(store: Store, { id, originId, instrumentId, sample }: StoredInjection): boolean {
  const results = sample
    ? resultsOfSample(store, instrumentId, sample)
    : [unmatchedResultOf(store, originId)];
  return results.some((result) => result?.choices.rejection?.injectionIds.includes(id));
}

/**
 * A mislabelled run that is exported again with the right name must not stay on the wrong sample. A time
 * can repeat by chance, so equal figures must show that it is that run, or else its data file and neighbours.
 */
function underOtherNames(store: Store, instrumentId: number, arrivals: KeyedInjection[]): StoredInjection[] {
  const arriving = new Set(arrivals.map(({ identity }) => identity));
  const hasSameNeighbours = ({ exportId }: StoredInjection) =>
    injectionsOfExport(store, exportId).some(
      ({ identity, data }) => data.kind === 'sample' && arriving.has(identity),
    );
  const isSameRun = (earlier: StoredInjection, injection: Injection) =>
    (hasFigures(injection) && hasSameReadings(earlier.data, injection)) ||
    (injection.dataFile !== null && hasSameNeighbours(earlier));

  return arrivals.flatMap(({ data: injection }) => {
    const moment = momentOf(injection);
    return (moment === null ? [] : injectionsAcquiredAt(store, instrumentId, moment)).filter(
      (earlier) =>
        earlier.vanishedIn === null && isRelabelled(earlier.data, injection) && isSameRun(earlier, injection),
    );
  });
}

/** Yesterday's file, copied and filled in with other samples and figures, says nothing about yesterday's. */
function isTypedOverCopy({ path }: Recording, pairs: Pair[], dropped: StoredInjection[]): boolean {
  const keepsSample = pairs.some(({ current, inPrevious }) => inPrevious && current.data.kind === 'sample');
  const keepsFigures = ({ data }: StoredInjection) =>
    hasFigures(data) && pairs.some(({ current }) => hasSameReadings(data, current.data));
  return !keepsSample && dropped.every((earlier) => earlier.path !== path && !keepsFigures(earlier));
}

function recordRepeat(
  store: Store,
  exportId: number,
  earlier: StoredInjection,
  current: KeyedInjection,
): number {
  if (isRepeat(earlier, current)) return earlier.id;
  // A copy of the file may have brought the same revision already.
  const newest = injectionsOfOrigin(store, earlier.originId).at(-1);
  if (newest && isRepeat(newest, current)) return newest.id;

  if (onlyAdds(earlier.data, current.data)) {
    extendInjection(store, exportId, earlier.id, current);
    return earlier.id;
  }
  // What a person typed would otherwise override the factors that the file now states.
  const prep = factorsOf(earlier.data) === factorsOf(current.data) ? earlier.prep : {};
  return insertRevision(store, exportId, earlier.id, { ...current, prep });
}
