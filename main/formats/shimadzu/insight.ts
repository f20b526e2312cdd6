import { decimal } from '../../../shared/decimal.ts';
import type { Format } from '../table/draft.ts';
import { rowOpening } from '../table/row-tests.ts';
import { compoundBlocks } from './compound-blocks.ts';
import { CONVENTIONS } from './conventions.ts';

/** LabSolutions Insight: a block for each compound, opening with `#1` and `Name`. */
export const insight: Format = {
  ...compoundBlocks(rowOpening(/^# ?\d+$/)),
  id: 'shimadzu-insight',
  name: 'Shimadzu LabSolutions Insight',
  conventions: {
    ...CONVENTIONS,
    isPlaceholder: (amount, area) => decimal(amount).isZero() && decimal(area).gt(0),
  },
};
