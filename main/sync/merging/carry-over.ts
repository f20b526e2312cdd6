import { decimal } from '../../../shared/decimal.ts';
import { CATEGORIES, GENERAL_CATEGORY, isCategory } from '../../../shared/lims/categories.ts';
import type {
  CategoryResults,
  CompoundEntry,
  LabData,
  ReadBackRule,
} from '../../../shared/lims/test-results.ts';
import { amountsOf, convertIn, plainAmount } from './amounts.ts';

type ReadCategory = LabData['categories'][string];
type InfoFields = CategoryResults['info_fields'];

/** A read turned back into valid input. */
export interface Base {
  categories: Map<string, CategoryResults>;
  /** The categories whose unit depends on a read-back rule that is not known. They must not be sent. */
  unsure: string[];
}

const UNIT_FIELDS = ['input_units', 'report_units', 'secondary_report_units'];
const DATE_FIELDS = ['date_tested', 'date_prepared'];
const DATE_LENGTH = 'YYYY-MM-DD'.length;

/** Keeps every category, compound and field, known or not, and labels the numbers with the unit that they are in. */
export function carryOver(labData: LabData | null | undefined, rule: ReadBackRule | null): Base {
  const base: Base = { categories: new Map(), unsure: [] };
  for (const [name, read] of Object.entries(labData?.categories ?? {})) {
    const category = asInput(read);
    base.categories.set(name, category);
    if (name === GENERAL_CATEGORY) continue;

    const unit = rule ? unitReadBack(name, category.info_fields, rule) : unitUnderEitherRule(name, category);
    if (unit === null) base.unsure.push(name);
    category.info_fields = {
      ...category.info_fields,
      input_units: unit,
      report_units: unitReadBack(name, category.info_fields, 'report'),
    };
  }
  return base;
}

/** The unit in which a LIMS that follows `rule` returns a category that was submitted with these fields. */
export function unitReadBack(name: string, info: InfoFields, rule: ReadBackRule): string | null {
  const defaultUnit = isCategory(name) ? CATEGORIES[name].defaultUnit : null;
  const input = textOf(info.input_units) ?? defaultUnit;
  const report = textOf(info.report_units) ?? defaultUnit;
  if (rule === 'report') return report;
  if (name === 'microbials') return input;
  // The fixed unit of a category that the bridge does not know is taken to be the only one that it names.
  if (defaultUnit === null) return input === report ? report : null;
  return convertIn(1, input, defaultUnit, info) ? defaultUnit : input;
}

function unitUnderEitherRule(name: string, { info_fields, compounds }: CategoryResults): string | null {
  const report = unitReadBack(name, info_fields, 'report');
  const allZero = compounds.flatMap(amountsOf).every(([, amount]) => decimal(amount).isZero());
  return allZero || report === unitReadBack(name, info_fields, 'fixed') ? report : null;
}

/** Plain decimal strings, dates without a time, `%` for `percent`, and no nulls. */
export function asInput({ info_fields, compounds }: ReadCategory): CategoryResults {
  const info = Object.entries(info_fields ?? {})
    .filter(([, value]) => isPresent(value))
    .map(([field, value]) => [field, infoValue(field, value)]);
  return { info_fields: Object.fromEntries(info), compounds: (compounds ?? []).flatMap(compoundAsInput) };
}

function infoValue(field: string, value: unknown): unknown {
  if (typeof value !== 'string') return value;
  if (DATE_FIELDS.includes(field)) return value.slice(0, DATE_LENGTH);
  if (!UNIT_FIELDS.includes(field)) return value;
  const unit = value.trim().toLowerCase();
  return unit === 'percent' ? '%' : unit;
}

function compoundAsInput(compound: NonNullable<ReadCategory['compounds']>[number]): CompoundEntry[] {
  if (!isPresent(compound.value)) return [];
  const entry: CompoundEntry = { ...compound, value: String(compound.value) };
  for (const field of Object.keys(entry)) if (!isPresent(entry[field])) delete entry[field];
  for (const [field, amount] of amountsOf(compound)) entry[field] = plainAmount(amount);
  return [entry];
}

function isPresent(value: unknown): boolean {
  return value !== null && value !== undefined;
}

function textOf(value: unknown): string | null {
  return typeof value === 'string' && value !== '' ? value : null;
}
