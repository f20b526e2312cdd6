import { decimal, PLAIN_DECIMAL, toPlain } from '../decimal.ts';
import { AMOUNT_FIELDS, RESULT_STATUS } from './test-results.ts';
import { isLimsDate } from './timestamps.ts';
import { WEIGHT_FIELDS, type Weights } from './units.ts';

export const NUMERIC_COMPOUND_FIELDS = [...AMOUNT_FIELDS, 'spike', 'stdev', 'rsd', 'rpd', 'purity_percent'];

const OLDEST_DATE = '2012-01-01';
const MAX_DIGITS = 20;
const MAX_NESTING = 8;
const MAX_TEXT_LENGTH = 10_000;

/** Bounded, because `1e999999999` written in full would fill the memory. */
const NUMBER = /^[+-]?(\d{1,60}(\.\d{0,60})?|\.\d{1,60})(e[+-]?\d{1,2})?$/i;

export type Fields = Record<string, unknown>;

/** The first thing wrong with a submission, under one of the API's error codes. */
export class ResultFault extends Error {
  readonly code: string;
  readonly field: string | undefined;

  constructor(code: string, message: string, field?: string) {
    super(message);
    this.code = code;
    this.field = field;
  }
}

export function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A number or numeric string as a plain decimal, with any trailing zeros kept; null for anything else. */
export function plainNumberOf(value: unknown): string | null {
  if (typeof value !== 'string' && typeof value !== 'number') return null;
  const text = String(value).trim();
  if (!NUMBER.test(text)) return null;
  const plain = PLAIN_DECIMAL.test(text) ? text : toPlain(text);
  return NUMBER.test(plain) ? plain : null;
}

export function weightsOf(info: Fields): Weights {
  return Object.fromEntries(WEIGHT_FIELDS.map((field) => [field, plainNumberOf(info[field]) ?? undefined]));
}

/** A value as a message quotes it. */
export function quoted(value: unknown): string {
  if (typeof value === 'object') return 'a list or object';
  const text = String(value);
  return `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`;
}

/** Checks a field, and returns the form in which it is kept. `label` names it in a message. */
type Check = (value: unknown, field: string, label: string) => unknown;

function wrongType(value: unknown, field: string, label: string, wanted: string): ResultFault {
  return new ResultFault('invalid_field', `${label} must be ${wanted}, not ${quoted(value)}.`, field);
}

const text: Check = (value, field, label) => {
  if (typeof value !== 'string') throw wrongType(value, field, label, 'text');
  return value;
};

const textOrNumber: Check = (value, field, label) =>
  typeof value === 'number' ? String(value) : text(value, field, label);

const flag: Check = (value, field, label) => {
  const written = typeof value === 'object' ? '' : String(value).toLowerCase();
  if (written === 'true' || written === '1') return true;
  if (written === 'false' || written === '0') return false;
  throw wrongType(value, field, label, 'true or false');
};

const number: Check = (value, field, label) => {
  if (plainNumberOf(value) === null) throw wrongType(value, field, label, 'a number');
  return Number(value);
};

const weight: Check = (value, field, label) => {
  const plain = plainNumberOf(value);
  if (plain === null || decimal(plain).lt(0)) throw wrongType(value, field, label, 'a number, not below 0');
  return value;
};

const digits: Check = (value, field, label) => {
  const count = Number(plainNumberOf(value) ?? Number.NaN);
  if (!Number.isInteger(count)) throw wrongType(value, field, label, 'a whole number');
  return count;
};

const digitsMethod: Check = (value, field, label) => {
  if (value !== 'round' && value !== 'significant')
    throw wrongType(value, field, label, 'round or significant');
  return value;
};

const status: Check = (value, field, label) => {
  const known = Object.values(RESULT_STATUS).find((id) => String(id) === plainNumberOf(value));
  if (known !== undefined) return known;
  const message = `${label} must be 1 (passed), 2 (failed) or 3 (completed), not ${quoted(value)}.`;
  throw new ResultFault('invalid_status', message, field);
};

const date: Check = (value, field, label) => {
  if (typeof value !== 'string' || !isLimsDate(value)) {
    const message = `${label} must be a date written as YYYY-MM-DD, not ${quoted(value)}.`;
    throw new ResultFault('invalid_date', message, field);
  }
  if (value < OLDEST_DATE) {
    throw new ResultFault('suspicious_date', `${label} is ${value}, which is before 2012.`, field);
  }
  return value;
};

const measurement: Check = (value, field, label) => {
  if (typeof value !== 'string' && typeof value !== 'number')
    throw wrongType(value, field, label, 'a number');
  const plain = plainNumberOf(value);
  if (plain !== null) return plain;
  const message = `${label} must be a number written with a point, not ${quoted(value)}.`;
  throw new ResultFault('conversion_error', message, field);
};

const anything: Check = (value, field, label) => {
  if (!nestsWithin(value, MAX_NESTING)) {
    throw new ResultFault('invalid_field', `${label} is nested more than ${MAX_NESTING} deep.`, field);
  }
  return value;
};

export function nestsWithin(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return depth > 0 && Object.values(value).every((inner) => nestsWithin(inner, depth - 1));
}

type Checks = readonly (readonly [RegExp, Check])[];

function oneOf(names: readonly string[]): RegExp {
  return new RegExp(`^(${names.join('|')})$`);
}

const INFO_CHECKS: Checks = [
  [/^status$/, status],
  [/^(input|report|secondary_report)_units$/, text],
  [/^digits$/, digits],
  [/^digits_method$/, digitsMethod],
  [/^date_(tested|prepared)$/, date],
  [oneOf(WEIGHT_FIELDS), weight],
  [/^(dry_weight|wet_weight|volume)$/, textOrNumber],
  [
    /^(notes(_\d+)?|amended_notes|footnote|method|signature|signatory_(name|title)|(unit|container)_description)$/,
    text,
  ],
  [/^(analytical_batch_id(_2)?|qc_\w+_id)$/, textOrNumber],
  [/^(reported_as_wet|(tracker|metrc)_\w+_bool)$/, flag],
  [/^(tracker|metrc)_\w+_status$/, status],
  [/^(tracker|metrc)_\w+_value$/, number],
  [/^(tracker|metrc)_\w+_regulatornotes$/, text],
];

const COMPOUND_CHECKS: Checks = [
  [oneOf(NUMERIC_COMPOUND_FIELDS), measurement],
  [/^(qualifiers|regulatornotes)$/, text],
];

export function isInfoField(field: string): boolean {
  return INFO_CHECKS.some(([pattern]) => pattern.test(field));
}

export function isCompoundField(field: string): boolean {
  return COMPOUND_CHECKS.some(([pattern]) => pattern.test(field));
}

/** A null field counts as absent, and one that the API does not describe is kept as it is. */
function checkFields(fields: Fields, checks: Checks, labelOf: (field: string) => string): Fields {
  const checked: [string, unknown][] = [];
  for (const [field, value] of Object.entries(fields)) {
    if (value === null || value === undefined) continue;
    const check = checks.find(([pattern]) => pattern.test(field))?.[1] ?? anything;
    const label = labelOf(field);
    checkLength(value, field, label);
    checked.push([field, check(value, field, label)]);
  }
  return Object.fromEntries(checked);
}

export function checkLength(value: unknown, field: string, label: string): void {
  if (typeof value !== 'string' || value.length <= MAX_TEXT_LENGTH) return;
  const message = `${label} must be at most ${MAX_TEXT_LENGTH} characters, not ${value.length}.`;
  throw new ResultFault('invalid_data', message, field);
}

export function checkInfoFields(info: Fields): Fields {
  return checkFields(info, INFO_CHECKS, (field) => field);
}

export function checkCompoundFields(entry: Fields, name: string): Fields {
  return checkFields(entry, COMPOUND_CHECKS, (field) => `the ${field} of ${name}`);
}

export function checkRounding(count: number, method: unknown): void {
  if (method === 'significant' && (count < 1 || count > 8)) {
    const message = `digits must be from 1 to 8 for significant figures, not ${count}.`;
    throw new ResultFault('significant_digits_outside_range', message, 'digits');
  }
  if (count < 0 || count > MAX_DIGITS) {
    throw new ResultFault('invalid_field', `digits must be from 0 to ${MAX_DIGITS}, not ${count}.`, 'digits');
  }
}
