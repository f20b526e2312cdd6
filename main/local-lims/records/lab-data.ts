import { CATEGORIES, type Category, isCategory } from '../../../shared/lims/categories.ts';
import { NUMERIC_COMPOUND_FIELDS, plainNumberOf, weightsOf } from '../../../shared/lims/result-fields.ts';
import {
  AMOUNT_FIELDS,
  type CategoryResults,
  RESULT_STATUS,
  type ReadBackRule,
} from '../../../shared/lims/test-results.ts';
import { convert, isLimsUnit, WEIGHT_FIELDS } from '../../../shared/lims/units.ts';
import type { Submission } from '../database/lab-data.ts';
import { totalFields } from './totals.ts';
import { overallVerdict } from './verdicts.ts';

const UNITLESS_FIELDS = NUMERIC_COMPOUND_FIELDS.filter(
  (field) => !AMOUNT_FIELDS.some((amount) => amount === field),
);

/** `lab_data` or `lab_data_draft`. */
export function labDataRecord({ createdAt, results: { categories } }: Submission, readBack: ReadBackRule) {
  return {
    date_created: createdAt,
    date_reported: createdAt,
    status: RESULT_STATUS[overallVerdict(categories)],
    ...totalFields(categories),
    categories: Object.fromEntries(
      Object.entries(categories).map(([name, results]) => [
        name,
        isCategory(name) ? categoryRecord(name, results, readBack) : generalRecord(results),
      ]),
    ),
  };
}

function categoryRecord(category: Category, results: CategoryResults, readBack: ReadBackRule) {
  const { info_fields: info, compounds } = results;
  const { defaultUnit, defaultDigits } = CATEGORIES[category];
  const fixedUnit = category === 'microbials' ? info.input_units : defaultUnit;
  const from = info.input_units;
  const to = readBack === 'report' ? info.report_units : fixedUnit;
  const weights = weightsOf(info);

  // A report unit is always within reach. A fixed one may not be, as `%` from `iu`; the number then stays.
  const converts = from !== to && isLimsUnit(from) && isLimsUnit(to);
  const inReadBackUnit = (amount: string) =>
    (converts ? convert(amount, from, to, weights)?.toNumber() : undefined) ?? Number(amount);

  return {
    info_fields: {
      digits: defaultDigits,
      digits_method: 'round',
      ...info,
      ...numbersIn(info, WEIGHT_FIELDS, Number),
    },
    compounds: compounds.map((entry) => ({
      ...entry,
      ...numbersIn(entry, UNITLESS_FIELDS, Number),
      ...numbersIn(entry, AMOUNT_FIELDS, inReadBackUnit),
    })),
  };
}

/** Its values have no unit, and may be words. */
function generalRecord({ info_fields, compounds }: CategoryResults) {
  return {
    info_fields,
    compounds: compounds.map((entry) => ({ ...entry, ...numbersIn(entry, ['value'], Number) })),
  };
}

/** Those of the fields that are present, as JSON numbers. */
function numbersIn(
  source: Record<string, unknown>,
  fields: readonly string[],
  toNumber: (plain: string) => number,
): Record<string, number> {
  const numbers: Record<string, number> = {};
  for (const field of fields) {
    const plain = plainNumberOf(source[field]);
    if (plain !== null) numbers[field] = toNumber(plain);
  }
  return numbers;
}
