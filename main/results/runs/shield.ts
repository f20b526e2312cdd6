import { decimal } from '../../../shared/decimal.ts';
import { isUntested } from '../../../shared/readings.ts';
import { injectionsById, type StoredInjection } from '../../store/injections.ts';
import type { Store } from '../../store/store.ts';
import type { RunMember } from './find-run.ts';
import { isIcv } from './roles.ts';

/**
 * The members of a run that a control can bear on. That is all of them, but for a CCV in a file of its own,
 * in a run that came in order. The CCV before the last samples has closed every bracket that this one
 * could, if it measured the same, and so shields the samples before it.
 */
export function withinReachOf(store: Store, control: StoredInjection, members: RunMember[]): RunMember[] {
  const own = members.findIndex(({ id, role }) => id === control.id && role === 'ccv');
  // An injection that comes between others, or a CCV that shares their file, may move the run's bounds.
  const cameInOrder = members.every(({ id }, index) => id > (members[index - 1]?.id ?? 0));
  const sharesFile = members.some(({ id, path }) => id !== control.id && path === control.path);
  if (own < 0 || !cameInOrder || sharesFile) return members;

  const earlier = members.slice(0, own);
  const lastSample = earlier.findLastIndex(({ role }) => role === 'sample');
  const place = earlier.findLastIndex(({ role }, index) => role === 'ccv' && index < lastSample);
  const shieldId = earlier[place]?.id;
  const [shield] = shieldId === undefined ? [] : injectionsById(store, [shieldId]);
  const isAlike = shield && isPlain(shield) && isPlain(control) && coverageOf(shield) === coverageOf(control);
  return isAlike ? members.slice(place) : members;
}

/** An ICV has true amounts of its own, and a check that was withdrawn closes no bracket. */
function isPlain({ data, vanishedIn }: StoredInjection): boolean {
  const isWithdrawn = vanishedIn !== null || data.rejected || data.readings.some(({ rejected }) => rejected);
  return !isWithdrawn && !isIcv(data.sample);
}

/** What decides which analytes a CCV speaks for, and whether an internal standard can be compared with it. */
function coverageOf({ data }: StoredInjection): string {
  return JSON.stringify(
    data.readings.map((reading) => {
      const { analyte, internalStandard, nominal, value, response } = reading;
      const arePositive = [nominal, value, response].map((figure) => decimal(figure ?? 0).gt(0));
      return [analyte, internalStandard, isUntested(reading), arePositive];
    }),
  );
}
