import type { CategoryResults } from '../../../shared/lims/test-results.ts';
import { WEIGHT_FIELDS } from '../../../shared/lims/units.ts';
import { convertCompounds, differs } from './amounts.ts';
import { type Claim, entryFor } from './claim.ts';
import type { Held } from './own-details.ts';

type Combination = { kind: 'combined'; category: CategoryResults } | { kind: 'blocked'; reason: string };

/**
 * In a category that is `shared`, the others' numbers and info fields stay exactly as they are, and ours
 * are converted. In one that is ours alone, ours lead.
 */
export function combine(base: CategoryResults, claim: Claim, shared: boolean): Combination {
  const blocked = (reason: string): Combination => ({ kind: 'blocked', reason });
  const [theirInfo, ourInfo] = [base.info_fields, claim.wanted.info_fields];
  const clash = WEIGHT_FIELDS.find((field) => shared && differs(theirInfo[field], ourInfo[field]));
  if (clash) {
    return blocked(
      `The LIMS has ${clash} ${theirInfo[clash]} for this category, and this result has ${ourInfo[clash]}.`,
    );
  }

  const info_fields = shared ? { ...ourInfo, ...theirInfo } : { ...theirInfo, ...ourInfo };
  const unit = info_fields.input_units;
  const theirs = convertCompounds(base.compounds, theirInfo.input_units, unit, info_fields);
  const ours = convertCompounds(claim.wanted.compounds, ourInfo.input_units, unit, info_fields);
  if (!theirs || !ours) {
    return blocked(
      `The LIMS holds this category in ${theirInfo.input_units}, which cannot be combined with ${ourInfo.input_units}.`,
    );
  }

  const updated = theirs.map((held) => ({ ...held, ...entryFor(held, { compounds: ours }, claim) }));
  const heldKeys = new Set(theirs.map(({ name }) => claim.mainKey(name)));
  const added = ours.filter(({ name }) => !heldKeys.has(name));
  return { kind: 'combined', category: { info_fields, compounds: [...updated, ...added] } };
}

/** A category has one basis for all of its values. Says why the claim's cannot join them, if it cannot. */
export function basisClash({ base, shown, shared }: Held, { wanted, stage }: Claim): string | null {
  if (wanted.compounds.length === 0 || isDry(base) === isDry(wanted)) return null;
  if (shared) {
    const [ours, theirs] = isDry(wanted)
      ? ['by dry weight', 'as received']
      : ['as received', 'by dry weight'];
    return (
      `This result is reported ${ours}, and other values in its category are ${theirs}. One category cannot ` +
      'have both. Put the instruments on one basis, reject or correct the other values, then send it again.'
    );
  }
  // After the delivery, the label is a person's word on values that they could see.
  if (isDry(wanted) || shown.some(isDry) || stage === 'delivered') return null;
  return (
    'This result is reported as received, and someone has marked its category as dry weight in the LIMS. ' +
    'Take that mark off, or report this result by dry weight, then send it again.'
  );
}

/** A hosted LIMS may give a flag as text or as a number. */
export function isDry({ info_fields }: CategoryResults): boolean {
  return /^(false|0)$/i.test(String(info_fields.reported_as_wet));
}
