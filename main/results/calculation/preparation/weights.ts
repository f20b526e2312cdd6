import { decimal } from '../../../../shared/decimal.ts';
import { WEIGHT_FIELDS } from '../../../../shared/lims/units.ts';
import type { WeightUse } from '../../../../shared/workings.ts';
import type { Choices } from '../../../store/results.ts';
import type { NamedEntry } from './preparations.ts';

/** What was typed, or else what the sheets agree on. Where they disagree, a person is asked for it. */
export function weightUses(typed: Choices['weights'], entries: NamedEntry[]): WeightUse[] {
  return WEIGHT_FIELDS.flatMap((field): WeightUse[] => {
    if (typed[field]) return [{ field, value: typed[field], source: 'typed' }];
    const listed = entries.flatMap(({ name, weights, row }): WeightUse[] =>
      weights[field] && name.role === 'sample'
        ? [{ field, value: weights[field], source: 'sheet', row }]
        : [],
    );
    const [first] = listed;
    return first && listed.every(({ value }) => decimal(value).eq(first.value)) ? [first] : [];
  });
}
