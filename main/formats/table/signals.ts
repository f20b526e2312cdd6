import { groupBy } from '../../basics/group-by.ts';
import type { DraftReading } from './draft.ts';

/** A reading with the detector or channel that it is from. */
export type SignalReading = DraftReading & { signal: string };

/** A compound that is measured on two signals gets two labels, so that the lab can choose one. */
export function namedBySignal(readings: SignalReading[]): DraftReading[] {
  const byAnalyte = groupBy(readings, ({ analyte }) => analyte);
  return readings.map(({ signal, ...reading }) => {
    const hasRival = byAnalyte.get(reading.analyte)?.some((other) => other.signal !== signal);
    return hasRival ? { ...reading, analyte: `${reading.analyte} [${signal}]` } : reading;
  });
}
