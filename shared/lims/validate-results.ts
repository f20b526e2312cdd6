import { type Decimal, decimal } from '../decimal.ts';
import { CATEGORIES, type CategoryRules, categoryLabel, GENERAL_CATEGORY, isCategory } from './categories.ts';
import type { Compound } from './compounds.ts';
import {
  checkCompoundFields,
  checkInfoFields,
  checkLength,
  checkRounding,
  type Fields,
  isObject,
  quoted,
  ResultFault,
  weightsOf,
} from './result-fields.ts';
import { AMOUNT_FIELDS, type CategoryResults, type CompoundEntry, type TestResults } from './test-results.ts';
import {
  canConvert,
  convert,
  converterOf,
  isMassUnit,
  type LimsUnit,
  missingWeights,
  type Weights,
} from './units.ts';

/** 100%, and the rounding that a value of 100% gains when it is read back in another unit. */
const WHOLE_SAMPLE = '100.000000001';

/** Leaves room for the 17 digits of a JSON number within the 60 places that input may have. */
const MAX_EXPONENT = 40;

/** The server answers nobody while it typesets a certificate. */
const MAX_TOTAL_TEXT = 50_000;

const SERVING_UNITS: LimsUnit[] = ['mg/serving', 'mg/container'];

export interface ResultsError {
  code: string;
  message: string;
  field?: string;
  category?: string;
}

type Validation = { ok: true; results: TestResults } | { ok: false; error: ResultsError };

/**
 * Applies the API's rules for `test_results`, and reports the first that is broken. The results
 * come back with main keys for synonyms, plain decimal strings for compounds' numbers, and no nulls.
 * `ordered` are the weights that the sample was ordered with, for servings that the results do not describe.
 */
export function validateTestResults(
  input: unknown,
  compounds: readonly Compound[],
  ordered: Weights = {},
): Validation {
  let category: string | undefined;
  try {
    const submission = objectAt(input, 'test_results');
    const { skip_coa: skipCoa } = submission;
    if (skipCoa != null && typeof skipCoa !== 'boolean') {
      throw new ResultFault('invalid_field', 'skip_coa must be true or false.', 'skip_coa');
    }
    const categories: TestResults['categories'] = {};
    for (const [name, results] of Object.entries(objectAt(submission.categories, 'categories'))) {
      category = name;
      categories[name] = checkCategory(name, results, compounds, ordered);
    }
    category = undefined;
    checkTotalText(categories);
    return { ok: true, results: skipCoa == null ? { categories } : { categories, skip_coa: skipCoa } };
  } catch (error) {
    if (!(error instanceof ResultFault)) throw error;
    const message = category ? `${categoryLabel(category)}: ${error.message}` : error.message;
    return { ok: false, error: { code: error.code, message, field: error.field, category } };
  }
}

function checkTotalText(categories: TestResults['categories']): void {
  const texts = Object.values(categories).flatMap(({ info_fields, compounds }) => [
    ...Object.values(info_fields),
    ...compounds.map(({ qualifiers }) => qualifiers),
  ]);
  const { length } = texts.filter((text) => typeof text === 'string').join('');
  if (length <= MAX_TOTAL_TEXT) return;
  const message = `Info fields and qualifiers must come to at most ${MAX_TOTAL_TEXT} characters, not ${length}. Upload longer text as a CoA addition.`;
  throw new ResultFault('invalid_data', message);
}

function checkCategory(
  name: string,
  results: unknown,
  compounds: readonly Compound[],
  ordered: Weights,
): CategoryResults {
  if (name !== GENERAL_CATEGORY && !isCategory(name)) {
    throw new ResultFault('invalid_field', 'there is no such category.', 'categories');
  }
  if (!isObject(results)) {
    throw new ResultFault('invalid_field', 'a category must hold info_fields and compounds.', 'categories');
  }
  const known = compounds.filter((compound) => compound.category === name);
  const info = checkInfoFields(objectAt(results.info_fields ?? {}, 'info_fields'));
  if (!isCategory(name)) {
    const entries = namedEntries(results.compounds ?? [], known);
    return { info_fields: info, compounds: entries.map(checkGeneralEntry) };
  }

  const rules = CATEGORIES[name];
  Object.assign(info, servingWeights(info, ordered));
  const unit = checkUnits(info, rules);
  checkRounding(Number(info.digits ?? rules.defaultDigits), info.digits_method);
  const entries = namedEntries(results.compounds, known);
  const weights = weightsOf(info);
  const wholeSample = convert(WHOLE_SAMPLE, '%', unit, weights);
  const checked = entries.map((entry) => checkEntry(entry, unit, wholeSample));
  for (const readBack of new Set([unit, unitAt(info, 'report_units', rules), rules.defaultUnit])) {
    checkReadBack(checked, unit, readBack, weights);
  }
  return { info_fields: info, compounds: checked };
}

/** Those of the order's weights that a unit per serving or container needs, and that the results leave out. */
function servingWeights(info: Fields, ordered: Weights): Weights {
  const units = [info.input_units, info.report_units, info.secondary_report_units];
  const needed = missingWeights(
    SERVING_UNITS.filter((unit) => units.includes(unit)),
    {},
  );
  // With mg/unit, the API requires the results' own unit_weight.
  const usable = needed.filter((field) => field !== 'unit_weight' || !units.includes('mg/unit'));
  const filled = usable.filter((field) => info[field] === undefined && ordered[field] !== undefined);
  return Object.fromEntries(filled.map((field) => [field, ordered[field]]));
}

/** Returns the input unit, once it is sure that its numbers can be shown in the other units. */
function checkUnits(info: Fields, rules: CategoryRules): LimsUnit {
  const input = unitAt(info, 'input_units', rules);
  const shown = info.secondary_report_units ? ['report_units', 'secondary_report_units'] : ['report_units'];
  for (const field of shown) {
    const unit = unitAt(info, field, rules);
    if (!canConvert(input, unit)) {
      throw new ResultFault('conversion_error', `${input} cannot be converted to ${unit}.`, field);
    }
    // A mass needs its weights even where it stays in one unit, for totals and for the limit of 100%.
    if (unit !== input || isMassUnit(unit)) checkWeights([input, unit], weightsOf(info));
  }
  return input;
}

function unitAt(info: Fields, field: string, rules: CategoryRules): LimsUnit {
  const given = info[field];
  if (given === undefined) throw missing(field);
  const unit = rules.units.find((allowed) => allowed === given);
  if (unit) return unit;
  const message = `${field} must be one of ${rules.units.join(', ')}, not ${quoted(given)}.`;
  throw new ResultFault('invalid_unit', message, field);
}

function checkWeights(units: LimsUnit[], weights: Weights): void {
  for (const unit of units) {
    const [field] = missingWeights([unit], weights);
    if (field) throw new ResultFault('missing_required_field', `${unit} needs a ${field} above 0.`, field);
  }
}

type NamedEntry = Fields & { name: string };

/** The entries under their main keys, each known to the category and given once. */
function namedEntries(list: unknown, known: readonly Compound[]): NamedEntry[] {
  if (list == null) throw missing('compounds');
  if (!Array.isArray(list) || !list.every(isObject)) {
    throw new ResultFault('invalid_field', 'compounds must be a list of objects.', 'compounds');
  }
  const seen = new Set<string>();
  return list.map((entry) => {
    const name = mainKeyOf(entry.name, known);
    if (seen.has(name)) throw new ResultFault('duplicate_compound', `${name} is given twice.`, name);
    seen.add(name);
    if (entry.value == null) throw missing('value', `the value of ${name}`);
    return { ...entry, name };
  });
}

function mainKeyOf(name: unknown, known: readonly Compound[]): string {
  if (name == null) throw missing('name', "a compound's name");
  if (typeof name !== 'string')
    throw new ResultFault('invalid_field', "a compound's name must be text.", 'name');
  const compound = known.find((candidate) => candidate.name === name);
  if (compound) return compound.synonymFor ?? compound.name;
  throw new ResultFault('unknown_compound', `${quoted(name)} is not one of this category's compounds.`, name);
}

function checkEntry(entry: NamedEntry, unit: LimsUnit, wholeSample: Decimal | null): CompoundEntry {
  const { name } = entry;
  const fields = checkCompoundFields(entry, name);
  const value = String(fields.value);
  const amount = decimal(value);
  if (amount.lt(0)) {
    throw new ResultFault('invalid_data', `the value of ${name} is ${value} ${unit}, below zero.`, 'value');
  }
  if (wholeSample?.lt(amount)) {
    const message = `the value of ${name} is ${value} ${unit}, more than the whole sample.`;
    throw new ResultFault('invalid_data', message, 'value');
  }
  return { ...fields, name, value };
}

/** Whatever is read back must be valid input in its turn, or no other writer could add to the sample. */
function checkReadBack(entries: CompoundEntry[], from: LimsUnit, to: LimsUnit, weights: Weights): void {
  const converted = converterOf(from, to, weights);
  if (!converted) return;
  // A plain number's exponent is less than its length, so only a long one needs the arithmetic.
  const safeLength = MAX_EXPONENT - Math.abs(converted(1).e) - 1;
  for (const entry of entries) {
    for (const field of AMOUNT_FIELDS) {
      const amount = entry[field];
      if (typeof amount !== 'string' || amount.length < safeLength) continue;
      if (Math.abs(converted(amount).toSignificantDigits(10).e) > MAX_EXPONENT) {
        const message = `the ${field} of ${entry.name} is too large or too small to be shown in ${to}.`;
        throw new ResultFault('conversion_error', message, field);
      }
    }
  }
}

/** The general category has no units, and its values need not be numbers. */
function checkGeneralEntry({ name, value }: NamedEntry): CompoundEntry {
  checkLength(value, 'value', `the value of ${name}`);
  if (typeof value === 'string' || typeof value === 'number') return { name, value: String(value) };
  throw new ResultFault('invalid_field', `the value of ${name} must be text.`, 'value');
}

function objectAt(value: unknown, field: string): Fields {
  if (value == null) throw missing(field);
  if (!isObject(value)) throw new ResultFault('invalid_field', `${field} must be an object.`, field);
  return value;
}

function missing(field: string, label = field): ResultFault {
  return new ResultFault('missing_required_field', `${label} is missing.`, field);
}
