import { sameOnWire } from '../../../shared/decimal.ts';
import type { CategoryResults, CompoundEntry } from '../../../shared/lims/test-results.ts';
import type { Conflict } from '../../../shared/results.ts';
import { convertIn, differs, isNumeric } from './amounts.ts';
import type { TableVerdicts } from './judgement.ts';

/** What one of this bridge's results wants the LIMS to hold in its category. */
export interface Claim {
  wanted: CategoryResults;
  /** How `wanted` was judged, where its instrument applies limits. */
  table: TableVerdicts | undefined;
  /** The last table that any version was judged by. */
  earlierTable: TableVerdicts | undefined;
  /** Versions of the same result that were sent before. Their values are this bridge's to replace. */
  earlier: CategoryResults[];
  /** Whether to remove what `earlier` had and `wanted` has not. */
  retracts: boolean;
  /** Whether to send it again for a detail that the LIMS lacks, such as its footnote. */
  insists: boolean;
  /** What this bridge's other results want in the category, which a retraction must leave. */
  neighbours: CategoryResults[];
  mayOverwrite: Conflict[];
  stage: 'unsent' | 'sent' | 'delivered';
  /** The main key of a compound's name, since another writer may have used a synonym. */
  mainKey(name: string): string;
  displayName(mainKey: string): string;
}

/** How a compound that the LIMS holds stands to a claim. */
export type Standing =
  /** It has the value that the claim wants. */
  | 'wanted'
  /** It has the value of an earlier version, and the claim wants another. */
  | 'outdated'
  /** It has the value of an earlier version, and the claim no longer has it. */
  | 'retracted'
  /** The claim wants another value, and did not write this one. */
  | 'contested'
  | 'theirs';

export function standingOf(held: CompoundEntry, base: CategoryResults, claim: Claim): Standing {
  const isValueOf = (version: CategoryResults) =>
    sameAmount(held.value, base, entryFor(held, version, claim)?.value, version);
  const wasOurs = claim.earlier.some(isValueOf);

  if (isValueOf(claim.wanted)) return 'wanted';
  if (entryFor(held, claim.wanted, claim)) return wasOurs ? 'outdated' : 'contested';
  return claim.retracts && wasOurs && !claim.neighbours.some(isValueOf) ? 'retracted' : 'theirs';
}

/** A version's entry for the same compound as one that the LIMS holds. */
export function entryFor(
  held: CompoundEntry,
  version: Pick<CategoryResults, 'compounds'>,
  { mainKey }: Claim,
) {
  const key = mainKey(held.name);
  return version.compounds.find(({ name }) => name === key);
}

/** Compares an amount in the LIMS with one of a version, each in its own category's unit. */
export function sameAmount(
  held: unknown,
  base: CategoryResults,
  ours: unknown,
  version: CategoryResults,
): boolean {
  if (!isNumeric(held) || !isNumeric(ours)) return false;
  const [from, to] = [version.info_fields.input_units, base.info_fields.input_units];
  if (from === to) return !differs(held, ours);
  const converted = convertIn(ours, from, to, { ...base.info_fields, ...version.info_fields });
  return converted !== null && sameOnWire(held, converted);
}
