import type { ActionLimits } from '../../shared/limits.ts';
import { STARTERS } from '../limits/starters.ts';

const INHALABLE = { name: 'Inhalable', sampleKinds: ['Plant', 'Concentrates & Extracts'] };

/** The starters for metals. The other table takes every other product, so that no sample waits for a class. */
export const DEMO_LIMITS: ActionLimits = {
  classes: [INHALABLE],
  tables: STARTERS.filter(({ category }) => category === 'metals').map((table) =>
    table.productClass === INHALABLE.name ? table : { ...table, productClass: undefined },
  ),
};
