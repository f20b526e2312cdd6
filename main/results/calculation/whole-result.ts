import { decimal, toWire } from '../../../shared/decimal.ts';
import { CATEGORIES } from '../../../shared/lims/categories.ts';
import type { CategoryResults } from '../../../shared/lims/test-results.ts';
import { validateTestResults } from '../../../shared/lims/validate-results.ts';
import { withMainKeys } from '../../../shared/method-keys.ts';
import { categoriesOf } from '../../../shared/settings.ts';
import { listed } from '../../basics/listed.ts';
import type { StoredInjection } from '../../store/injections.ts';
import { percentOf } from './amount.ts';
import { idsOf } from './choose-injections.ts';
import { type Context, compoundNamed } from './input.ts';
import type { NamedInjection } from './preparation/preparations.ts';
import type { WorkedFinding, WorkedLine } from './worked.ts';

// Doubts about a result as a whole, rather than about one of its readings.

export function doubtKind({ instrument, sample, holds }: Context): void {
  if (!instrument.bySampleKind?.length || sample.kinds.length > 0) return;
  holds.raise({
    code: 'unknown-kind',
    message:
      "The LIMS gives no type for this sample, and the instrument's settings differ by type. Set its type there, or accept the usual settings.",
    remedies: [{ kind: 'accept' }],
  });
}

/** Settings may have been saved before the LIMS's list was known, and a key that it lacks would do nothing. */
export function doubtMethodKeys({ instrument, catalogue, holds }: Context): void {
  const categories: string[] = categoriesOf(instrument);
  const mainKeys = catalogue.compounds
    .filter(({ category, synonymFor }) => categories.includes(category) && !synonymFor)
    .map(({ name }): [string, string] => [name, name]);
  if (mainKeys.length === 0) return;
  const keys = new Set(
    withMainKeys(instrument, { mainKeys, markedStandards: null }).faults.map(({ key }) => `"${key}"`),
  );
  if (keys.size === 0) return;
  holds.raise({
    code: 'unknown-key',
    message: `The instrument's method names ${listed([...keys])}, which the LIMS does not list as such. Open its settings, mend any that is marked, and save.`,
    remedies: [{ kind: 'edit-instrument' }],
  });
}

export function doubtNames(used: NamedInjection[], { holds }: Context): void {
  for (const { id, data } of used.filter(({ isNameUnclear }) => isNameUnclear)) {
    const names = [data.sample, data.sampleId].flatMap((name) => (name ? `"${name}"` : []));
    holds.raise({
      code: 'uncertain-sample',
      about: `${id} suffix`,
      message: `${listed(names)} may mean a dilution, a duplicate or a spike, in a way that the instrument's suffixes do not settle. Add a rule for it, or check its prep and accept it as the sample.`,
      remedies: [{ kind: 'edit-instrument' }, { kind: 'accept' }],
    });
  }
}

export function doubtOnlyQc(qc: StoredInjection[], { holds }: Context): void {
  holds.raise({
    code: 'only-qc',
    message: `Only QC has been read for this sample: ${listed(qc.map(({ data }) => `"${data.sample}"`))}. That is never sent in its place.`,
    remedies: [],
  });
}

export function doubtPanel(findings: WorkedFinding[], context: Context): void {
  const { instrument, category, catalogue, holds } = context;
  const placesOf = (name: string) =>
    catalogue.compounds.filter((compound) => compound.name === name).map((compound) => compound.category);
  // An instrument with two categories has one panel. A key that neither has is missing from both.
  const isElsewhere = (name: string) =>
    !placesOf(name).includes(category) &&
    categoriesOf(instrument).some((other) => placesOf(name).includes(other));
  const missing = (instrument.panel ?? []).filter(
    (name) => !isElsewhere(name) && !findings.some(({ compound }) => compound.name === name),
  );
  if (missing.length === 0) return;
  holds.raise({
    code: 'missing-analyte',
    about: missing.join(' '),
    message: `The instrument's panel requires ${listed(missing.map((name) => compoundNamed(name, context).displayName))}, which this result lacks.`,
    remedies: [{ kind: 'accept' }, { kind: 'edit-instrument' }],
  });
}

export function doubtRenamed(used: StoredInjection[], { renamed, holds }: Context): void {
  for (const { id, data } of used.filter((injection) => idsOf(renamed).includes(injection.id))) {
    holds.raise({
      code: 'uncertain-sample',
      about: String(id),
      message: `This sample's IDs were changed in the LIMS, and "${data.sample}" no longer names it. Assign the result to the right sample, or accept that it is this one.`,
      remedies: [{ kind: 'assign-sample', suggestions: [] }, { kind: 'accept' }],
    });
  }
}

export function doubtNotOrdered({ category, sample: { ordered }, holds }: Context): void {
  if (ordered.categories.includes(category)) return;
  const test = CATEGORIES[category].label;
  holds.raise({
    code: 'not-ordered',
    message: ordered.complete
      ? `The sample's order does not include ${test}. Check that this is the right sample.`
      : `The LIMS does not say whether the sample's test packages include ${test}. Check the order.`,
    remedies: [{ kind: 'accept' }, { kind: 'assign-sample', suggestions: [] }],
  });
}

/** It can be accepted, because an isolate can measure a little over 100%, and some compounds are sums of others. */
export function doubtTotal(lines: WorkedLine[], { reportUnit, weights, holds }: Context): void {
  const total = lines
    .filter(({ outcome }) => outcome === 'sent')
    .reduce((sum, { amounts }) => sum.plus(amounts?.value ?? 0), decimal(0));
  const percent = percentOf(toWire(total), reportUnit, weights);
  if (!percent?.gt(100)) return;
  holds.raise({
    code: 'impossible-amount',
    about: `total ${toWire(percent)}`,
    message: `The compounds add up to ${toWire(percent)}% of the sample. Check the unit, mass, volume and dilution.`,
    remedies: [{ kind: 'edit-instrument' }, { kind: 'accept' }],
  });
}

export function doubtPayload(payload: CategoryResults, { category, catalogue, holds }: Context): void {
  if (payload.compounds.length === 0) {
    holds.raise({
      code: 'nothing-to-send',
      message: `The injection has no reading to send as ${CATEGORIES[category].label}. Check the instrument's category and analytes, or reject the result.`,
      remedies: [{ kind: 'edit-instrument' }],
    });
    return;
  }
  const validation = validateTestResults({ categories: { [category]: payload } }, catalogue.compounds);
  if (!validation.ok) {
    holds.raise({
      code: 'invalid-result',
      message: validation.error.message,
      remedies: [{ kind: 'edit-instrument' }],
    });
  }
}
