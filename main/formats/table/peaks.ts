import { UserError } from '../../basics/errors.ts';
import { type Cell, withText } from './cells.ts';
import { startsNonZero } from './characters.ts';
import type { Details, DraftInjection, DraftReading, Warn } from './draft.ts';

/** True for a number other than zero, whatever its decimal mark. */
export function isNonZero(cell: Cell | undefined): boolean {
  return cell !== undefined && startsNonZero(cell.number ?? cell.text);
}

/** True for 1, however many zeros follow its decimal mark. */
export function isOne(cell: Cell | undefined): boolean {
  return /^1([.,]0*)?$/.test(cell?.text ?? '');
}

/** Has the amount read as a common word, such as `ND`, and keeps its own text for the analyst. */
export function readAs(amount: Cell, word: 'ND' | '<LOQ' | ''): Details {
  return { amount: withText(amount, word), raw: amount.text };
}

/**
 * What a missing amount means, by the cells that a peak would fill, such as its area. Without any such
 * column, a non-detect cannot be told from a peak that has no calibration.
 */
export function judgeMissingAmount(amount: Cell, signsOfPeak: (Cell | undefined)[], warn: Warn): Details {
  if (signsOfPeak.some(isNonZero)) return { flag: 'uncalibrated' };
  if (signsOfPeak.some(Boolean)) return readAs(amount, 'ND');
  warn(
    'Some amounts are missing, and no area shows whether those compounds had a peak, so they count as not ' +
      'tested. To have them read as not detected, export the Area column too.',
  );
  return {};
}

/** Refuses a file that has peaks but no calibrated amount for any. `advice` says what to export instead. */
export function requireAmounts(injections: DraftInjection[], advice: string): DraftInjection[] {
  const isAnyAnalyte = (test: (reading: DraftReading) => boolean) =>
    injections.some(({ readings }) => readings.some((one) => !one.internalStandard && test(one)));
  const hasAmounts = isAnyAnalyte(({ amount }) => isNonZero(amount) || /^[<>]/.test(amount.text));
  if (!hasAmounts && isAnyAnalyte(({ flag }) => flag === 'uncalibrated')) {
    throw new UserError(`The file has responses but no calibrated amounts. ${advice}`);
  }
  return injections;
}
