import { decimal, toPlain } from '../../shared/decimal.ts';
import { WEIGHT_REASONS } from '../../shared/lims/choices.ts';
import type { Database } from '../data-folder/sqlite.ts';
import { invalidRequest } from './api-error.ts';
import type { Stamp } from './database/logs.ts';
import { noteSampleChange, type SampleRow, updateSample } from './database/samples.ts';

interface WeightChange {
  /** Below zero for material taken away. */
  amount: string;
  unit: string;
  reason: number;
  notes?: string;
}

/** Call it in a transaction. */
export function changeWeight(database: Database, sample: SampleRow, change: WeightChange, stamp: Stamp) {
  const { amount, unit, notes } = change;
  const before = decimal(sample.weight_on_hand ?? 0);
  if (!before.isZero() && unit !== sample.weight_on_hand_unit) {
    throw invalidRequest(['unit', `Must be ${sample.weight_on_hand_unit}, the unit of what is on hand`]);
  }
  const after = before.plus(amount);
  if (after.lt(0)) throw invalidRequest(['amount_changed', `Only ${toPlain(before)} ${unit} is on hand`]);

  const weight = toPlain(after);
  const reason = WEIGHT_REASONS[change.reason];
  const initial = reason === 'initial' ? { initial_weight: weight, initial_weight_unit: unit } : {};
  updateSample(database, sample, { weight_on_hand: weight, weight_on_hand_unit: unit, ...initial });
  const entry = `Changed Weight on Hand by ${amount} ${unit} to ${weight} ${unit} (${reason})`;
  noteSampleChange(database, sample, notes ? `${entry}: ${notes}` : entry, stamp);
  return { weight: after.toNumber(), unit };
}

/** What is on hand when the lab takes custody is the initial weight, unless the lab has recorded one. */
export function recordInitialWeight(database: Database, sample: SampleRow): void {
  if (sample.initial_weight !== null) return;
  updateSample(database, sample, {
    initial_weight: sample.weight_on_hand,
    initial_weight_unit: sample.weight_on_hand_unit,
  });
}
