import { isDeepStrictEqual } from 'node:util';
import type { FullSample } from '../../../shared/lims/records.ts';
import { differs } from '../merging/amounts.ts';
import type { CycleContext } from '../outbox/sample-cycle.ts';
import { baseOf, describedFieldsOf } from './shown.ts';

/**
 * Whether a sample whose draft was sent back to the LIMS is still what a person was shown, its CoA apart. A
 * LIMS may return fields in an order of its own, stamp others of its own, and be off in the last binary places.
 */
export function isAsShown(context: CycleContext, sample: FullSample, shown: FullSample): boolean {
  const headOf = ({ sample_name, coa_additions_draft }: FullSample) => [
    sample_name,
    coa_additions_draft.map(({ filename, public_key }) => [filename, public_key]),
  ];
  const fields = describedFieldsOf(baseOf(context, sample));
  const shownFields = describedFieldsOf(baseOf(context, shown));
  return (
    isDeepStrictEqual(headOf(sample), headOf(shown)) &&
    fields.size === shownFields.size &&
    [...fields].every(([path, value]) => shownFields.has(path) && !differs(value, shownFields.get(path)))
  );
}
