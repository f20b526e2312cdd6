import { expect } from 'vitest';

// The types of the specification's tables, as matchers.

const matcher = (name, accepts) => expect.toSatisfy(accepts, name);

export const string = expect.any(String);
export const number = expect.any(Number);
export const boolean = expect.any(Boolean);
export const integer = matcher('an integer', Number.isInteger);
export const timestamp = expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?$/);
const uuid = expect.stringMatching(/^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/);
export const url = expect.stringMatching(/^https?:\/\/\S+$/);

/** The field must be there, but may be null. */
export const orNull = (type) => expect.toBeOneOf([null, type]);

/** A timestamp of this very second, with or without a fraction. */
export const at = (second) => expect.stringMatching(new RegExp(`^${second}(\\.0+)?$`));

/** Equal but for the last digits of a binary fraction. */
export const near = (expected) =>
  matcher(
    `close to ${expected}`,
    (actual) => typeof actual === 'number' && Math.abs(actual - expected) <= Math.abs(expected) * 1e-12,
  );

/** A list of one or more, each of which has these fields. */
export const listOf = (fields) =>
  matcher(
    `a list of one or more with ${Object.keys(fields).join(', ')}`,
    (list) => list?.length > 0 && list.every((item) => expect.objectContaining(fields).asymmetricMatch(item)),
  );

export const fileNamed = (filename) => expect.objectContaining({ filename, public_key: uuid, url });

export const LOGS = listOf({ user_name: string, user_id: integer, log_time: timestamp, message: string });

/** Every name from `first` to `last`, which differ in the number at their end. */
export function series(first, last) {
  const [, stem, from] = first.match(/^(\D+)(\d+)$/);
  const count = Number(last.slice(stem.length)) - Number(from) + 1;
  return Array.from({ length: count }, (_, index) => `${stem}${Number(from) + index}`);
}

/** `{ name: value }` for each of the names. */
export const each = (names, value) => Object.fromEntries(names.map((name) => [name, value]));
