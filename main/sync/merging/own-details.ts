import {
  AMOUNT_FIELDS,
  type CategoryResults,
  type CompoundEntry,
} from '../../../shared/lims/test-results.ts';
import { differs } from './amounts.ts';
import { type Claim, entryFor, sameAmount } from './claim.ts';

// Details are all that a category holds besides its values: limits, QC, qualifiers and info fields.

type Fields = Record<string, unknown>;

/** In a shared category, the info fields that describe one writer's work, and not all of the values. */
const ONE_WRITERS_FIELD = /^(secondary_report_units|analytical_batch_id(_2)?|qc_\w+_id)$/;

/** Worked out for the merged category, and so never compared or removed as fields. */
const DERIVED_FIELDS = ['input_units', 'status', 'footnote'];

/** They change what a certificate says, so they are sent again if they go missing. */
const VITAL_FIELDS = ['reported_as_wet', 'secondary_report_units', 'limit', 'qualifiers'];

/** A category as the LIMS holds it, with the versions of a claim that its details may have come from. */
export interface Held {
  base: CategoryResults;
  shown: CategoryResults[];
  shared: boolean;
}

/** The claim's earlier versions that the LIMS may be showing: those with the most of their values there. */
export function versionsShown(base: CategoryResults, claim: Claim): CategoryResults[] {
  const valuesThere = (version: CategoryResults) =>
    base.compounds.filter((held) =>
      sameAmount(held.value, base, entryFor(held, version, claim)?.value, version),
    ).length;
  if (claim.earlier.length === 0) return [];
  const rivals = claim.stage === 'unsent' ? claim.earlier : [...claim.earlier, claim.wanted];
  const most = Math.max(Math.min(base.compounds.length, 1), ...rivals.map(valuesThere));
  return claim.earlier.filter((version) => valuesThere(version) === most);
}

/** Without the info fields that are still as an earlier version wrote them, and that no other result of ours needs. */
export function withoutEarlierInfo(held: Held, claim: Claim): Fields {
  return omit(held.base.info_fields, (field) => isEarlierInfo(field, held, claim));
}

export function withoutEarlierFields(entry: CompoundEntry, held: Held, claim: Claim): CompoundEntry {
  return withoutFields(entry, (field) => isEarlierField(field, entry, held, claim));
}

export function withoutFields(entry: CompoundEntry, goes: (field: string) => boolean): CompoundEntry {
  return { ...omit(entry, goes), name: entry.name, value: entry.value };
}

/**
 * Whether the details call for a write, the values being there already. Once the claim has been sent, most
 * fields that the LIMS does not return are no reason to send it again. Once it is delivered, what others
 * change is theirs to change, and only a return to an earlier version, as a stale write brings, is undone.
 */
export function detailsNeedWriting(held: Held, merged: CategoryResults, claim: Claim): boolean {
  const { base, shared } = held;
  const { stage, insists, retracts } = claim;
  const counts = (field: string, before: unknown, isEarlier: () => boolean) => {
    if (before === undefined) return stage === 'unsent' || (insists && VITAL_FIELDS.includes(field));
    return stage !== 'delivered' || (retracts && isEarlier());
  };

  const infoCounts = fieldsOf(base.info_fields, merged.info_fields).some((field) => {
    const [before, after] = [base.info_fields[field], merged.info_fields[field]];
    if (DERIVED_FIELDS.includes(field) || isSame(before, after)) return false;
    // Another PC may have put back a field that it has in common with our earlier version.
    return counts(field, before, () => !shared && isEarlierInfo(field, held, claim));
  });
  return (
    infoCounts ||
    base.compounds.some((entry, index) => {
      const after: Fields = merged.compounds[index] ?? {};
      return fieldsOf(entry, after).some(
        (field) =>
          field !== 'value' &&
          !hasSameField(field, entry, base, after, merged) &&
          counts(field, entry[field], () => isEarlierField(field, entry, held, claim)),
      );
    })
  );
}

function isEarlierInfo(field: string, { base, shown, shared }: Held, { neighbours }: Claim): boolean {
  if (shared ? !ONE_WRITERS_FIELD.test(field) : DERIVED_FIELDS.includes(field)) return false;
  const wrote = ({ info_fields }: CategoryResults) => isSame(info_fields[field], base.info_fields[field]);
  return shown.some(wrote) && !(shared && neighbours.some(wrote));
}

function isEarlierField(field: string, entry: CompoundEntry, { base }: Held, claim: Claim): boolean {
  const wrote = (version: CategoryResults) => {
    const written = entryFor(entry, version, claim) ?? {};
    return ['value', field].every((name) => hasSameField(name, entry, base, written, version));
  };
  return claim.earlier.some(wrote) && !claim.neighbours.some(wrote);
}

/** Each entry's amounts are in the unit of its own category. */
function hasSameField(
  field: string,
  entry: Fields,
  base: CategoryResults,
  other: Fields,
  version: CategoryResults,
): boolean {
  const isAmount = AMOUNT_FIELDS.some((name) => name === field);
  const sameUnit = base.info_fields.input_units === version.info_fields.input_units;
  return isAmount && !sameUnit
    ? sameAmount(entry[field], base, other[field], version)
    : isSame(entry[field], other[field]);
}

function isSame(first: unknown, second: unknown): boolean {
  return first !== undefined && second !== undefined && !differs(first, second);
}

function fieldsOf(first: Fields, second: Fields): string[] {
  return Object.keys({ ...first, ...second });
}

function omit(fields: Fields, goes: (field: string) => boolean): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([field]) => !goes(field)));
}
