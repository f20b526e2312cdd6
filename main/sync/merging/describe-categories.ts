import type { LimsCategory } from '../../../shared/contract/orders.ts';
import type { Compound } from '../../../shared/lims/compounds.ts';
import { RESULT_STATUS } from '../../../shared/lims/test-results.ts';
import type { Base } from './carry-over.ts';
import { isDry } from './combine.ts';

const STATUSES = ['passed', 'failed', 'completed'] as const;

/** What the LIMS holds, as the screens show it. */
export function describeCategories({ categories }: Base, known: readonly Compound[]): LimsCategory[] {
  return [...categories].map(([category, results]) => {
    const { input_units, status, footnote } = results.info_fields;
    return {
      category,
      unit: textOrNull(input_units),
      status: STATUSES.find((name) => RESULT_STATUS[name] === Number(status)) ?? null,
      dry: isDry(results),
      footnote: textOrNull(footnote),
      compounds: results.compounds.map(({ name, value, lod, loq, limit }) => ({
        name,
        displayName:
          known.find((compound) => compound.category === category && compound.name === name)?.displayName ??
          name,
        value,
        lod: textOrNull(lod),
        loq: textOrNull(loq),
        limit: textOrNull(limit),
      })),
    };
  });
}

function textOrNull(value: unknown): string | null {
  return typeof value === 'string' ? value : null;
}
