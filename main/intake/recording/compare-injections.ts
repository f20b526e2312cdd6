import { isDeepStrictEqual } from 'node:util';
import { toPlain } from '../../../shared/decimal.ts';
import type { Injection, Reading } from '../../../shared/readings.ts';
import { digest } from '../../basics/digest.ts';
import type { KeyedInjection } from '../../store/injections.ts';

const TIME_OF_DAY = /\d:\d\d/;
/** What a spreadsheet adds to a date that has no time. */
const MIDNIGHT = /[T ](0?0:00(:00)?$|12:00(:00)? ?AM)/i;

export function keyInjections(injections: Injection[]): KeyedInjection[] {
  const occurrences = new Map<string, number>();
  return injections.map((data) => {
    // The raw time, because a later row can settle what 01/02 means, and so change the parsed one.
    const name = JSON.stringify([namesOf(data), data.acquiredRaw]);
    const occurrence = (occurrences.get(name) ?? 0) + 1;
    occurrences.set(name, occurrence);
    const identity = `${name}${occurrence}`;
    return { identity, data, fingerprint: digest([identity, factsOf(data), measurementsOf(data)]) };
  });
}

export function isRepeat(before: KeyedInjection, after: KeyedInjection): boolean {
  return before.fingerprint === after.fingerprint && !meansOtherwise(before.data, after.data);
}

/** Whether every reading and factor of `before` is still in `after`, as when an instrument appends to a file. */
export function onlyAdds(before: Injection, after: Injection): boolean {
  if (factsOf(before) !== factsOf(after) || meansOtherwise(before, after)) return false;
  const remaining = after.readings.map(measurementOf);
  return before.readings.every((reading) => {
    const index = remaining.indexOf(measurementOf(reading));
    if (index >= 0) remaining.splice(index, 1);
    return index >= 0;
  });
}

/** The same injection with its time in another style, as after a save in a spreadsheet. */
export function isRespelt(before: Injection, after: Injection): boolean {
  return (
    after.acquiredAt !== null && before.acquiredAt === after.acquiredAt && namesOf(before) === namesOf(after)
  );
}

/** For two injections of one moment: whether only their sample's name tells them apart. */
export function isRelabelled(before: Injection, after: Injection): boolean {
  return (
    before.dataFile === after.dataFile && before.well === after.well && namesOf(before) !== namesOf(after)
  );
}

export function hasSameReadings(first: Injection, second: Injection): boolean {
  return measurementsOf(first).join() === measurementsOf(second).join();
}

/** When it was measured, or null where the file gives no time of day. */
export function momentOf({ acquiredAt, acquiredRaw }: Injection): string | null {
  const moment = acquiredAt ?? acquiredRaw;
  return moment && TIME_OF_DAY.test(moment) && !MIDNIGHT.test(moment) ? moment : null;
}

export function factorsOf({ factors }: Injection): string {
  const { mass, volume, dilution, sampleAmount, multiplier } = factors;
  return JSON.stringify([mass, volume, dilution, sampleAmount, multiplier].map(figureOf));
}

/** Equal cells, read with other settings. */
function meansOtherwise(before: Injection, after: Injection): boolean {
  return isRedated(before, after) || !isDeepStrictEqual(before.applied, after.applied);
}

/** The same text was taken for another day, which changes the test date on the certificate. */
function isRedated({ acquiredAt: before }: Injection, { acquiredAt: after }: Injection): boolean {
  return before !== null && after !== null && before !== after;
}

function namesOf({ sample, sampleId, dataFile, well }: Injection): string {
  return JSON.stringify([sample, sampleId, dataFile, well]);
}

function factsOf(injection: Injection): string {
  return JSON.stringify([injection.kind, injection.rejected, factorsOf(injection)]);
}

function measurementsOf({ readings }: Injection): string[] {
  return readings.map(measurementOf).sort();
}

/** What a reading says, apart from where it stands and how it is spelt. */
function measurementOf(reading: Reading): string {
  const { analyte, state, unit, value, limit, lod, loq, nominal, problem, raw, rejected } = reading;
  // An internal standard's response is what QC judges it by.
  const figures = [value, limit, lod, loq, nominal, reading.internalStandard && reading.response];
  return JSON.stringify([analyte, state, unit, ...figures.map(figureOf), problem && raw, rejected]);
}

function figureOf(text: string | null | undefined): string | null {
  return text ? toPlain(text) : null;
}
