import { type ActionLimit, ANY_DETECTION, type LimitTable } from '../../../../shared/limits.ts';
import { categoryLabel } from '../../../../shared/lims/categories.ts';
import { dotted } from '../../../format.ts';
import type { Choice } from '../../../labels.ts';

export const ANY_DETECTION_LABEL = 'Any detection';

export const COMPARATOR_CHOICES: Choice<LimitTable['comparator']>[] = [
  { value: 'above', label: 'Above the limit' },
  { value: 'at-or-above', label: 'At or above the limit' },
];

export const ROUNDING_CHOICES: Choice<LimitTable['rounding']>[] = [
  { value: 'none', label: 'Unrounded' },
  { value: 'as-limit', label: 'Rounded to the limit’s decimals' },
];

export function describeLimit({ limit, unit }: Pick<ActionLimit, 'limit' | 'unit'>): string {
  return limit === ANY_DETECTION ? ANY_DETECTION_LABEL : `${limit} ${unit}`;
}

export function describeScope({ category, productClass, from, until }: LimitTable): string {
  return dotted(
    categoryLabel(category),
    productClass ?? 'Every product',
    from && `From ${from}`,
    until && `Until ${until}`,
  );
}

export function describeSource({ source, sourceDate }: LimitTable): string {
  return dotted(source, sourceDate && `As of ${sourceDate}`);
}
