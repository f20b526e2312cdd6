import { decimal } from '../../../shared/decimal.ts';
import { TOTALS } from '../../../shared/limits.ts';
import {
  type CategoryResults,
  type CompoundEntry,
  RESULT_STATUS,
} from '../../../shared/lims/test-results.ts';
import { VERDICT_ENDINGS } from '../../../shared/workings.ts';
import { isNumeric } from './amounts.ts';
import type { Claim } from './claim.ts';
import { statesAny, verdictOn } from './footnotes.ts';
import type { TableVerdicts } from './judgement.ts';

const { passed, failed, completed } = RESULT_STATUS;

export interface CategoryChange {
  /** The status that the LIMS had. */
  before: number;
  /** This bridge's earlier versions that the LIMS may be showing. */
  shown: CategoryResults[];
  /** This bridge's earlier values that the merge replaces. */
  replaced: CompoundEntry[];
  /** This bridge's earlier values that the merge removes. */
  removed: CompoundEntry[];
  /** The values that the merge adds or changes. */
  written: CompoundEntry[];
  merged: CompoundEntry[];
  /** What other instruments and PCs have in the category. */
  theirs: CompoundEntry[];
  theirFootnote: string;
}

/** `unknown` is there, with nothing to show that it passed. */
type Proof = 'passed' | 'unknown' | 'not-passed';

/** A failure of any writer stays. A pass needs every analyte of the limit table, each shown to have passed. */
export function statusAfterMerge(change: CategoryChange, claim: Claim): number {
  const { merged, theirs, theirFootnote } = change;
  const own = Number(claim.wanted.info_fields.status);
  if (own === failed || merged.some(fails)) return failed;
  if (claim.table && theirs.length === 0) return own;

  if (statesAny(theirFootnote, 'fail') || mayBeTheirFailure(change, claim)) return failed;
  if (statesAny(theirFootnote, 'unproven')) return completed;
  const isPass = claim.table
    ? proofsOf(claim.table, change, claim).every((proof) => proof === 'passed')
    : keepsTheirPass(change, claim);
  return isPass ? passed : completed;
}

/**
 * Whether a status that someone set after the delivery hides its failure, or passes what is absent or not
 * passed. Any other is left, since it may be a person's judgement of values that they typed.
 */
export function contradicts(change: CategoryChange, claim: Claim): boolean {
  const { before } = change;
  if (Number(claim.wanted.info_fields.status) === failed) return before === passed || before === completed;
  return before === passed && proofsOf(claim.table ?? [], change, claim).includes('not-passed');
}

/** A failure is lifted only where this bridge's own values explain it, and nobody else's could. */
function mayBeTheirFailure(change: CategoryChange, claim: Claim): boolean {
  const { before, shown, replaced, removed, theirs, theirFootnote } = change;
  if (before !== failed) return false;
  const wasOurs =
    shown.some(({ info_fields }) => info_fields.status === failed) || [...replaced, ...removed].some(fails);
  const table = claim.table ?? claim.earlierTable;
  const mayFail = ({ name, value, limit }: CompoundEntry) => {
    const key = claim.mainKey(name);
    if (isNumeric(limit) || (isNumeric(value) && decimal(value).isZero())) return false;
    if (verdictOn(theirFootnote, claim.displayName(key))) return false;
    return table?.some((analyte) => analyte.name === key) ?? true;
  };
  return !wasOurs || theirs.some(mayFail);
}

function proofsOf(table: TableVerdicts, { theirs, theirFootnote }: CategoryChange, claim: Claim): Proof[] {
  const theirEntry = (key: string) => theirs.find(({ name }) => claim.mainKey(name) === key);
  const isOurs = (key: string) => claim.wanted.compounds.some(({ name }) => name === key);

  return table.map(({ name, displayName, verdict }): Proof => {
    if (verdict === 'fail' || verdict === 'unproven') return 'not-passed';
    // A total that has a part from each writer was judged by neither.
    const parts = partsOfTotal(name);
    if (verdict === 'pass') return parts.some(theirEntry) ? 'unknown' : 'passed';
    if (verdictOn(theirFootnote, displayName) === VERDICT_ENDINGS.pass)
      return parts.some(isOurs) ? 'unknown' : 'passed';

    const entry = theirEntry(name);
    if (entry) return passes(entry) ? 'passed' : 'unknown';
    return parts.some(theirEntry) ? 'unknown' : 'not-passed';
  });
}

/** With no table of its own, the bridge can only keep a verdict that others' limits still bear out. */
function keepsTheirPass({ before, removed, written, merged }: CategoryChange, claim: Claim): boolean {
  const withdrawsVerdict = claim.earlierTable?.some(({ verdict }) => verdict !== null);
  if (withdrawsVerdict || removed.some(({ limit }) => isNumeric(limit))) return false;
  return before === passed ? written.every(passes) : before === failed && merged.every(passes);
}

function partsOfTotal(name: string): string[] {
  return Object.entries(TOTALS).flatMap(([key, { neutral, acid }]) => (key === name ? [neutral, acid] : []));
}

function fails({ value, limit, limitrangelow, limitrangehigh }: CompoundEntry): boolean {
  return isAbove(value, limit) || isAbove(value, limitrangehigh) || isAbove(limitrangelow, value);
}

/** A value that was not quantified proves nothing against a limit that lies under its LOQ. */
function passes(entry: CompoundEntry): boolean {
  const { value, limit, lod, loq } = entry;
  // Against a limit of 0 any detection fails, so that not detected is a pass.
  const isBlind = isAbove(limit, 0) && isAbove(loq ?? lod, limit);
  return isNumeric(value) && isNumeric(limit) && !fails(entry) && !isBlind;
}

function isAbove(first: unknown, second: unknown): boolean {
  return isNumeric(first) && isNumeric(second) && decimal(first).gt(second);
}
