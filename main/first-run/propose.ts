import type { Answers, Proposal, ProposedLabel } from '../../shared/contract/first-run.ts';
import { parseInstrumentUnit } from '../../shared/instrument-units.ts';
import { CATEGORIES, type Category, categoryLabel } from '../../shared/lims/categories.ts';
import { type Injection, isUntested, type ParsedExport, type Reading } from '../../shared/readings.ts';
import { groupBy } from '../basics/group-by.ts';
import type { Catalogue } from '../results/calculation/input.ts';
import { matchSample, type SampleLookup } from '../results/match-sample.ts';
import { proposeCategories } from './propose-categories.ts';
import { proposeNumbers } from './propose-numbers.ts';

export interface Surroundings {
  catalogue: Catalogue;
  lookup: SampleLookup;
  /** The names of the bench's other instruments. */
  takenNames: string[];
}

const NO_NAMING_RULES = { namePatterns: [], dataFilePatterns: [], neverSamples: [] };
const LONGEST_STEM = 70;

/** An instrument's settings as far as one of its exports shows them, each with its evidence. */
export function proposeInstrument(
  parsed: ParsedExport,
  answers: Answers,
  surroundings: Surroundings,
): Proposal {
  const { catalogue, lookup, takenNames } = surroundings;
  const samples = parsed.injections
    .map((injection) => ({ injection, match: matchSample(injection, NO_NAMING_RULES, lookup) }))
    .filter(({ match }) => match.kind !== 'ignored');
  // A file of standards alone still shows the method's labels and units.
  const injections = samples.length > 0 ? samples.map(({ injection }) => injection) : parsed.injections;
  const byLabel = readingsByLabel(injections);

  const analytes = [...byLabel].filter(([, readings]) => !isInternalStandard(readings));
  const category = proposeCategories(
    analytes.map(([label]) => label),
    catalogue.compounds,
  );
  const categories = answers.category ?? category.value ?? [];
  const mapping = { category: categories, analytes: answers.analytes ?? {}, onlyListedAnalytes: false };
  const labels = [...byLabel].map(([label, readings]) =>
    describeLabel(label, readings, (text) =>
      categories.length > 0 ? catalogue.mapAnalyte(text, mapping) : null,
    ),
  );

  const sent = labels
    .filter(({ outcome }) => outcome === 'mapped' || outcome === 'unknown')
    .flatMap(({ label }) => byLabel.get(label) ?? [])
    .filter((reading) => !isUntested(reading));
  const numbers = proposeNumbers(injections, sent, answers);
  const inLims = new Map(samples.map(({ injection, match }) => [injection.sample, match.kind === 'matched']));
  return {
    name: freeName(categories, takenNames),
    warnings: parsed.warnings,
    samples: [...inLims].map(([name, known]) => ({ name, inLims: known })),
    otherInjections: parsed.injections.length - samples.length,
    category,
    labels,
    numbers,
    reportUnit: reportUnitOf(numbers.units, categories),
  };
}

function readingsByLabel(injections: Injection[]): Map<string, Reading[]> {
  return groupBy(
    injections.flatMap(({ readings }) => readings),
    ({ analyte }) => analyte,
  );
}

function isInternalStandard(readings: Reading[]): boolean {
  return readings.every(({ internalStandard }) => internalStandard);
}

function describeLabel(
  label: string,
  readings: Reading[],
  map: (label: string) => ReturnType<Catalogue['mapAnalyte']> | null,
): ProposedLabel {
  const shown = readings.find(({ state }) => state === 'number') ?? readings[0];
  const example = [shown?.raw, shown?.state === 'number' && shown.unit].filter(Boolean).join(' ');
  const blank = { label, example, compound: null, reason: null, suggestions: [] };
  if (isInternalStandard(readings)) return { ...blank, outcome: 'internal-standard' };
  const mapping = map(label);
  if (!mapping) return { ...blank, outcome: 'unknown' };
  if (mapping.kind === 'left-out') return { ...blank, outcome: 'left-out' };
  if (mapping.kind === 'compound') return { ...blank, outcome: 'mapped', compound: mapping.compound };
  return { ...blank, outcome: 'unknown', reason: mapping.reason, suggestions: mapping.suggestions };
}

/** A unit such as mg/serving reaches the LIMS's default only through weights, so it is kept as it is. */
function reportUnitOf([only, other]: string[], categories: Category[]): Proposal['reportUnit'] {
  const parsed = only && !other ? parseInstrumentUnit(only) : null;
  if (parsed?.kind !== 'lims' || parsed.unit === 'cq' || parsed.unit.endsWith('/ml')) return null;
  return categories.every((name) => CATEGORIES[name].units.includes(parsed.unit)) ? parsed.unit : null;
}

function freeName(categories: Category[], takenNames: string[]): string {
  const stem = categories.map(categoryLabel).join(' and ').slice(0, LONGEST_STEM) || 'Instrument';
  const taken = new Set(takenNames.map((name) => name.toLowerCase()));
  let number = 1;
  while (taken.has(`${stem} ${number}`.toLowerCase())) number += 1;
  return `${stem} ${number}`;
}
