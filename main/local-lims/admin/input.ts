import { z } from 'zod';
import { UserError } from '../../basics/errors.ts';
import { API_ACCESS } from '../database/organizations.ts';

// Lab, client, licence and package fields have the API's names. Null clears an optional one.

const MAX_TEXT_LENGTH = 200;
const MAX_DESCRIPTION_LENGTH = 2000;
const MAX_PRICE_CENTS = 100_000_000;

function textOfAtMost(length: number) {
  return z
    .string()
    .trim()
    .max(length, `must be at most ${length} characters`)
    .regex(/^\P{Cc}*$/u, 'must be one line of text');
}

const text = textOfAtMost(MAX_TEXT_LENGTH).min(1, 'must not be empty');
const email = text.pipe(z.email('must be one address, such as orders@example.com'));
const website = text.pipe(z.url({ protocol: /^https?$/, error: 'must start with https:// or http://' }));

/** Paths are appended to it, and it is printed on certificates. */
export const publicUrl = website
  .transform((given) => new URL(given))
  .refine((url) => url.href === url.origin + url.pathname, 'must have no password, ? or # in it')
  .transform((url) => url.href.replace(/\/+$/, ''));

const address = z.strictObject({
  address_line_1: text,
  address_line_2: text.nullish(),
  city: text,
  state_abbreviation: text.toUpperCase().regex(/^[A-Z]{2}$/, 'must be two letters, such as OR'),
  zipcode: text,
});
export const wholeAddress = z.object({ address });

export const newLicense = z.strictObject({
  license_number: text,
  license_code: text.nullish(),
  nickname: text.optional(),
  license_designation_name: text.optional(),
  license_type_name: text.optional(),
});
export const licenseChanges = newLicense.partial();

const contact = z.strictObject({
  name: text,
  email: email.nullish(),
  phone: text.nullish(),
  url: website.nullish(),
  address: address.partial().optional(),
});

const client = contact.extend({
  training: z.boolean().optional(),
  api_access: z.enum(API_ACCESS).optional(),
});
export const newClient = client.extend({ license: newLicense.optional() });
export const clientChanges = client.partial();

// A digit in the code would run into the order's number, and two orders could then share an ID.
const orderCode = text.toUpperCase().regex(/^[A-Z]{2,6}$/, 'must be 2 to 6 letters, such as LAB');
const lab = contact.extend({ order_code: orderCode.optional() });
export const newLab = lab.extend({ license: newLicense.optional() });
export const labChanges = lab.extend({ public_url: publicUrl.nullable() }).partial();

export const accessChange = z.object({ api_access: z.enum(API_ACCESS) });

export const newPackage = z.strictObject({
  name: text,
  /** Each is a category, or a test type's abbreviation, name or ID. */
  tests: z.array(z.union([text, z.int()])).min(1, 'must name at least one test'),
  description: textOfAtMost(MAX_DESCRIPTION_LENGTH).optional(),
  /** 0 means "call for price". */
  price_cents: z
    .int('must be a whole number of cents')
    .min(0, 'must not be negative')
    .max(MAX_PRICE_CENTS, 'must be at most $1,000,000')
    .optional(),
  minimum_quantity: z.number().min(0, 'must not be negative').optional(),
});
export const packageChanges = newPackage.extend({ active: z.boolean() }).partial();

export const keyChanges = z.strictObject({ label: text, signing: z.boolean() }).partial();
export const newKey = keyChanges.extend({ label: text, credentialType: text.optional() });

const FIELD_NAMES: Record<string, string> = {
  address_line_1: 'street address',
  address_line_2: 'second address line',
  state_abbreviation: 'state',
  zipcode: 'ZIP code',
  url: 'website',
  public_url: 'public URL',
  api_access: 'API access',
  license_number: 'licence number',
  license_code: 'licence code',
  license_designation_name: 'licence designation',
  license_type_name: 'licence type',
  price_cents: 'price',
  tests: 'list of tests',
};

/** Checks input, and names every fault in it. */
export function accept<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const parsed = schema.safeParse(input, { error: describeIssue });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => {
    const field = path.findLast((part) => typeof part === 'string') ?? 'input';
    return `The ${FIELD_NAMES[field] ?? field.replaceAll('_', ' ')} ${message}.`;
  });
  throw new UserError(`${faults.join(' ')} Nothing was changed.`);
}

function describeIssue(issue: z.core.$ZodRawIssue): string {
  if (issue.input === undefined) return 'is missing';
  if (issue.code === 'unrecognized_keys') return `has a field that is not known: ${issue.keys.join(', ')}`;
  if (issue.code === 'invalid_value') return `must be one of ${issue.values.join(', ')}`;
  return issue.code === 'invalid_type' ? `must be of the type ${issue.expected}` : 'is not valid';
}

export function sameName(first: string, second: string): boolean {
  return first.localeCompare(second, 'en', { sensitivity: 'accent' }) === 0;
}
