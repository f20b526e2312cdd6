import type { FullSample } from '../../../shared/lims/records.ts';
import { isCompoundField, isInfoField } from '../../../shared/lims/result-fields.ts';
import { digest } from '../../basics/digest.ts';
import { type Base, carryOver } from '../merging/carry-over.ts';
import { describeCategories } from '../merging/describe-categories.ts';
import { workingDataOf } from '../outbox/misreading.ts';
import { readBackRuleOf } from '../outbox/read-back-rule.ts';
import type { CycleContext } from '../outbox/sample-cycle.ts';

// What a person confirms, whether they publish one sample or complete its order.

export function baseOf({ store, link }: CycleContext, sample: FullSample): Base {
  return carryOver(workingDataOf(sample), readBackRuleOf(store, link));
}

export function contentsOf({ link, catalogues }: CycleContext, sample: FullSample, base: Base) {
  return {
    categories: describeCategories(base, catalogues.of(link.lims).compounds),
    draftCoa: sample.has_coa_draft ? sample.coa_draft?.filename || 'CoA' : null,
    additions: sample.coa_additions_draft.map(({ filename }) => filename || 'Addition'),
  };
}

/**
 * It covers more than is shown: every field of the results, since the CoA prints those that the dialog has no
 * column for, and the files' keys, since a file can be replaced by another of the same name.
 */
export function versionOf(shown: object, sample: FullSample, base: Base): string {
  const files = [sample.coa_draft, ...sample.coa_additions_draft].map((file) => file?.public_key);
  return digest([shown, sample.sample_name, [...describedFieldsOf(base)], files]);
}

/** Each field of the results that the API describes, by its path, and in the order of the paths. */
export function describedFieldsOf({ categories }: Base): Map<string, string> {
  const fields: [string, string][] = [];
  function add(owner: string, own: object, isDescribed: (field: string) => boolean): void {
    for (const [field, value] of Object.entries(own)) {
      if (isDescribed(field)) fields.push([`${owner} ${field}`, textOf(value)]);
    }
  }
  for (const [category, { info_fields, compounds }] of categories) {
    add(category, info_fields, isInfoField);
    for (const compound of compounds) add(`${category} ${compound.name}`, compound, isCompoundField);
  }
  return new Map(fields.sort(([first], [second]) => (first < second ? -1 : 1)));
}

function textOf(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}
