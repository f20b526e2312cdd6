import { z } from 'zod';
import { CATEGORIES, type Category } from './lims/categories.ts';
import { canConvert, LIMS_UNITS, type LimsUnit } from './lims/units.ts';
import {
  categorySchema,
  compoundKeySchema,
  limsUnitSchema,
  sampleKindsSchema,
  typedAmountSchema,
} from './setting-fields.ts';

/** The LIMS works these out itself and has no key for them, but a limit can be set on one. */
export const TOTALS = {
  total_thc: { label: 'Total THC', neutral: 'd9_thc', acid: 'thca' },
  total_cbd: { label: 'Total CBD', neutral: 'cbd', acid: 'cbda' },
} as const;

/** The share of an acid's mass that is left once it has lost its carboxyl group. */
export const DECARBOXYLATION = '0.877';

export const ANY_DETECTION = 'any-detection';

const MAX_LIMITS_IN_TABLE = 2000;

/** The totals that a table of this category can set a limit on, by key. */
export function totalsOf(category: Category): [string, { label: string }][] {
  return category === 'cannabinoids' ? Object.entries(TOTALS) : [];
}

/** The units that convert to one that the category is reported in. */
export function limitUnitsOf(category: Category): LimsUnit[] {
  return LIMS_UNITS.filter((unit) =>
    CATEGORIES[category].units.some((reported) => canConvert(unit, reported)),
  );
}

const nameSchema = z.string().trim().min(1, 'is required').max(120);
const LIMIT_HINT = `must be a number written with a point, such as 0.25, or ${ANY_DETECTION}`;
const dateSchema = z.iso.date('must be a date such as 2026-10-01');

const actionLimitSchema = z.strictObject({
  /** A compound's main key, or a key of `TOTALS`. */
  analyte: compoundKeySchema,
  limit: z.union([z.literal(ANY_DETECTION), typedAmountSchema], LIMIT_HINT),
  unit: limsUnitSchema,
});
export type ActionLimit = z.output<typeof actionLimitSchema>;

export const limitTableSchema = z
  .strictObject({
    name: nameSchema,
    category: categorySchema,
    /** Without one, the table is for every product. */
    productClass: nameSchema.optional(),
    /** The first and last test dates that it covers. */
    from: dateSchema.optional(),
    until: dateSchema.optional(),
    /** When a result fails. */
    comparator: z.enum(['above', 'at-or-above']).default('above'),
    /** `as-limit` rounds a result to the decimals that its limit is written with, before comparing. */
    rounding: z.enum(['none', 'as-limit']).default('none'),
    /** As for hemp: total THC complies if the low end of its uncertainty does. */
    lessUncertainty: z.boolean().default(false),
    source: z.string().trim().max(500).optional(),
    sourceDate: dateSchema.optional(),
    /** The rule's footnotes, such as exemptions. They are for people, and change no verdict. */
    note: z.string().trim().max(1000).optional(),
    limits: z.array(actionLimitSchema).min(1, 'must have a limit').max(MAX_LIMITS_IN_TABLE),
  })
  .superRefine(({ category, from, until, comparator, limits }, context) => {
    const complain = (path: (string | number)[], message: string) =>
      context.addIssue({ code: 'custom', path, message });

    if (from && until && until < from) complain(['until'], 'must not be before the first day');
    const units = limitUnitsOf(category);
    for (const [index, { analyte, limit, unit }] of limits.entries()) {
      if (limits.findIndex((other) => other.analyte === analyte) < index)
        complain(['limits', index, 'analyte'], 'is listed twice');
      if (!units.includes(unit))
        complain(['limits', index, 'unit'], `is not a unit of ${CATEGORIES[category].label}`);
      if (comparator === 'at-or-above' && /^[0.]+$/.test(limit))
        complain(['limits', index, 'limit'], 'cannot be 0 where a result at the limit fails');
    }
  });
export type LimitTable = z.output<typeof limitTableSchema>;

export const productClassSchema = z.strictObject({ name: nameSchema, sampleKinds: sampleKindsSchema });
export type ProductClass = z.output<typeof productClassSchema>;

/** The lab's own limits, for all of its instruments. */
export const actionLimitsSchema = z.strictObject({
  classes: z.array(productClassSchema).default([]),
  tables: z.array(limitTableSchema).default([]),
});
export type ActionLimits = z.output<typeof actionLimitsSchema>;
