import type { ComparedAmounts, ComparedCategory, ComparedSide } from '../../shared/contract/comparison.ts';
import { GENERAL_CATEGORY } from '../../shared/lims/categories.ts';
import type { Compound } from '../../shared/lims/compounds.ts';
import { type CategoryResults, type CompoundEntry, RESULT_STATUS } from '../../shared/lims/test-results.ts';
import type { Conflict } from '../../shared/results.ts';
import { sameAmount } from '../sync/merging/claim.ts';
import { isDry } from '../sync/merging/combine.ts';

interface Sides {
  before: Record<string, CategoryResults>;
  after: Record<string, CategoryResults>;
  /** The result's own category, the compounds that it sends there, and those that someone else has. */
  category: string;
  ownNames: string[];
  conflicts: Conflict[];
  compounds: readonly Compound[];
}

const COMPARED_FIELDS = ['value', 'lod', 'loq', 'limit'] as const;

export function compareCategories(sides: Sides): ComparedCategory[] {
  const names = new Set([sides.category, ...Object.keys(sides.before), ...Object.keys(sides.after)]);
  names.delete(GENERAL_CATEGORY);
  return [...names].map((name) => compareCategory(name, sides));
}

function compareCategory(category: string, sides: Sides): ComparedCategory {
  const [before, after] = [sides.before[category], sides.after[category]];
  const isOwn = category === sides.category;
  const names = new Set([...(before?.compounds ?? []), ...(after?.compounds ?? [])].map(({ name }) => name));

  function compare(name: string): ComparedCategory['compounds'][number] {
    const known = sides.compounds.find((one) => one.category === category && one.name === name);
    const [was, is] = [before, after].map((side) => side?.compounds.find((entry) => entry.name === name));
    const conflict = isOwn ? sides.conflicts.find(({ compound }) => compound === name) : undefined;
    const isSame = (field: string) =>
      before?.info_fields.input_units === after?.info_fields.input_units && was?.[field] === is?.[field];
    const isEqual = (field: string) =>
      isSame(field) ||
      (was?.[field] === undefined && is?.[field] === undefined) ||
      (before && after && sameAmount(was?.[field], before, is?.[field], after));

    function changeOf() {
      if (conflict) return 'conflict';
      if (!was) return 'added';
      if (!is) return 'removed';
      if (!COMPARED_FIELDS.every(isEqual)) return 'changed';
      return isOwn && sides.ownNames.includes(known?.synonymFor ?? name) ? 'same' : 'kept';
    }
    return {
      name,
      displayName: known?.displayName ?? name,
      before: amountsOf(was),
      after: amountsOf(is),
      change: changeOf(),
      wanted: conflict ? `${conflict.ours} ${conflict.unit}` : null,
    };
  }
  return { category, before: sideOf(before), after: sideOf(after), compounds: [...names].map(compare) };
}

function amountsOf(entry: CompoundEntry | undefined): ComparedAmounts | null {
  if (!entry) return null;
  return { value: entry.value, lod: textOf(entry.lod), loq: textOf(entry.loq), limit: textOf(entry.limit) };
}

function sideOf(results: CategoryResults | undefined): ComparedSide | null {
  if (!results) return null;
  const { input_units, status, footnote } = results.info_fields;
  return {
    unit: textOf(input_units),
    status: Object.entries(RESULT_STATUS).find(([, code]) => code === Number(status))?.[0] ?? null,
    dryWeight: isDry(results),
    footnote: textOf(footnote),
  };
}

function textOf(value: unknown): string | null {
  return typeof value === 'string' && value !== '' ? value : null;
}
