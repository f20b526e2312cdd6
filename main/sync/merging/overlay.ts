import { toWire } from '../../../shared/decimal.ts';
import { TOTALS } from '../../../shared/limits.ts';
import type { CategoryResults, CompoundEntry } from '../../../shared/lims/test-results.ts';
import type { Conflict } from '../../../shared/results.ts';
import { convertIn, differs, isNumeric } from './amounts.ts';
import { type CategoryChange, contradicts, statusAfterMerge } from './category-status.ts';
import { type Claim, entryFor, type Standing, standingOf } from './claim.ts';
import { basisClash, combine, isDry } from './combine.ts';
import {
  type FootnoteParts,
  footnoteIn,
  splitFootnote,
  withOwnText,
  withoutVerdictsOn,
} from './footnotes.ts';
import {
  detailsNeedWriting,
  type Held,
  versionsShown,
  withoutEarlierFields,
  withoutEarlierInfo,
  withoutFields,
} from './own-details.ts';

export type Overlay =
  | { kind: 'present' }
  /** `category` is null where nothing is left of it. */
  | { kind: 'changed'; category: CategoryResults | null; removes: boolean }
  | { kind: 'conflict'; conflicts: Conflict[] }
  | { kind: 'blocked'; reason: string; awaitsRule?: boolean };

/** The category's compounds that stand to the claim in one of these ways. */
type Having = (...kinds: Standing[]) => CompoundEntry[];

const PRESENT: Overlay = { kind: 'present' };

/** These describe one measurement, and go when it is replaced. Another's limit, which describes the test, stays. */
const RANGE_FIELDS = ['lod', 'loq', 'max'];
const MEASUREMENT_FIELDS = [...RANGE_FIELDS, 'qualifiers', 'spike', 'rpd'];

/** Lays a claim over a category, compound by compound, never overwriting what someone else wrote. */
export function overlay(base: CategoryResults | undefined, claim: Claim): Overlay {
  const { wanted, stage } = claim;
  const isRetraction = wanted.compounds.length === 0;
  if (!base) return isRetraction ? PRESENT : { kind: 'changed', category: wanted, removes: false };

  const standings = new Map(base.compounds.map((entry) => [entry, standingOf(entry, base, claim)]));
  const having: Having = (...kinds) =>
    base.compounds.filter((entry) => kinds.some((standing) => standings.get(entry) === standing));

  const conflicts = having('contested').map((entry) => conflictOf(entry, base, claim));
  if (!conflicts.every((conflict) => isAllowed(conflict, claim))) return { kind: 'conflict', conflicts };

  const removes = having('retracted').length > 0;
  const valuesAreThere = having('wanted').length === wanted.compounds.length && !removes;
  if (valuesAreThere && isRetraction) return PRESENT;

  const held = { base, shown: versionsShown(base, claim), shared: having('theirs').length > 0 };
  const clash = basisClash(held, claim);
  if (clash) return { kind: 'blocked', reason: clash };
  const combined = combine(cleared(held, having, claim), claim, held.shared);
  if (combined.kind === 'blocked') return valuesAreThere && stage === 'delivered' ? PRESENT : combined;
  const { compounds } = combined.category;
  if (compounds.length === 0) return { kind: 'changed', category: null, removes };

  const footnote = footnoteParts(held, having, claim, valuesAreThere);
  const change: CategoryChange = {
    before: Number(base.info_fields.status),
    shown: held.shown,
    replaced: having('outdated'),
    removed: having('retracted'),
    written: compounds.filter(
      (entry) => entryFor(entry, wanted, claim) && !entryFor(entry, { compounds: having('wanted') }, claim),
    ),
    merged: compounds,
    theirs: having('theirs'),
    theirFootnote: withOwnText(footnote, ''),
  };
  const status = statusAfterMerge(change, claim);
  const needsWriting =
    !valuesAreThere ||
    detailsNeedWriting(held, combined.category, claim) ||
    footnoteNeedsWriting(footnote, claim) ||
    statusNeedsWriting(status, change, claim) ||
    (claim.insists && isDry(wanted) && !isDry(base));
  if (!needsWriting) return PRESENT;

  const { footnote: _, ...info } = combined.category.info_fields;
  const text = withOwnText(footnote, footnoteIn(wanted));
  const info_fields = { ...info, status, ...(text && { footnote: text }) };
  return { kind: 'changed', category: { info_fields, compounds }, removes };
}

/** The category without what the claim's earlier versions wrote, and ready for the version that it wants. */
function cleared(held: Held, having: Having, claim: Claim): CategoryResults {
  // Limits beside a value that someone else wrote first stay, where ours has the same value and none.
  const untouched = claim.earlier.length > 0 ? having('theirs') : having('theirs', 'wanted');
  const overwritten = having('contested');
  const compounds = having('wanted', 'outdated', 'contested', 'theirs').map((entry) => {
    if (untouched.includes(entry)) return entry;
    const replaced = overwritten.includes(entry) ? MEASUREMENT_FIELDS : RANGE_FIELDS;
    return withoutFields(withoutEarlierFields(entry, held, claim), (field) => replaced.includes(field));
  });
  return { info_fields: withoutEarlierInfo(held, claim), compounds };
}

function footnoteParts({ base, shown }: Held, having: Having, claim: Claim, valuesAreThere: boolean) {
  const overwritten = having('contested').map(({ name }) => claim.mainKey(name));
  const totals = Object.values(TOTALS).filter(({ neutral, acid }) =>
    overwritten.some((name) => name === neutral || name === acid),
  );
  const names = [...overwritten.map(claim.displayName), ...totals.map(({ label }) => label)];

  const earlier = shown.map(footnoteIn).reverse();
  const wanted = valuesAreThere ? [footnoteIn(claim.wanted)] : [];
  const candidates = claim.stage === 'unsent' ? [...earlier, ...wanted] : [...wanted, ...earlier];
  const { before, own, after } = splitFootnote(footnoteIn(base), candidates);
  return { before: withoutVerdictsOn(before, names), own, after: withoutVerdictsOn(after, names) };
}

function footnoteNeedsWriting({ own }: FootnoteParts, { wanted, stage, insists, retracts }: Claim): boolean {
  if (own === footnoteIn(wanted)) return false;
  return own === '' ? stage === 'unsent' || insists : retracts;
}

function statusNeedsWriting(status: number, change: CategoryChange, claim: Claim): boolean {
  const { before, shown, theirs } = change;
  if (status === before) return false;
  if (Number.isNaN(before)) return claim.table !== undefined && (claim.stage === 'unsent' || claim.insists);
  if (claim.stage !== 'delivered') return true;
  const isEarlier = theirs.length === 0 && shown.some(({ info_fields }) => info_fields.status === before);
  return (isEarlier && claim.retracts) || contradicts(change, claim);
}

function conflictOf(held: CompoundEntry, base: CategoryResults, claim: Claim): Conflict {
  const { wanted } = claim;
  const [theirUnit, unit] = [base.info_fields.input_units, String(wanted.info_fields.input_units)];
  const weights = { ...wanted.info_fields, ...base.info_fields };
  const converted = isNumeric(held.value) ? convertIn(held.value, theirUnit, unit, weights) : null;
  return {
    compound: held.name,
    ours: entryFor(held, wanted, claim)?.value ?? '',
    theirs: converted ? toWire(converted) : `${held.value} ${theirUnit}`,
    unit,
  };
}

/** A person allowed the value that they saw to be replaced, and no later one. */
function isAllowed({ compound, theirs }: Conflict, { mayOverwrite }: Claim): boolean {
  return mayOverwrite.some((allowed) => allowed.compound === compound && !differs(allowed.theirs, theirs));
}
