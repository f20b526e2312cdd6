import { z } from 'zod';
import { WEIGHT_FIELDS } from './lims/units.ts';
import { prepFieldSchema, sheetRowSchema } from './prep.ts';
import { qcWorkingsSchema } from './qc.ts';
import { readingSchema } from './readings.ts';

// What the calculation gives. The screens, the trace and the payload all come from it.

/** `present` and `absent` are a qPCR target's. */
export const amountStateSchema = z.enum([
  'not-tested',
  'not-detected',
  'under-loq',
  'quantified',
  'over-range',
  'present',
  'absent',
]);
export type AmountState = z.infer<typeof amountStateSchema>;

export const STATE_LABELS: Record<AmountState, string> = {
  'not-tested': 'Not tested',
  'not-detected': 'Not detected',
  'under-loq': 'Under LOQ',
  quantified: 'Quantified',
  'over-range': 'Over range',
  present: 'Present',
  absent: 'Absent',
};

const compoundSchema = z.object({ name: z.string(), displayName: z.string() });
export type NamedCompound = z.infer<typeof compoundSchema>;

/** All in the result's report unit. `max` is the top of the range. */
const limitFields = { lod: z.string().nullable(), loq: z.string().nullable(), max: z.string().nullable() };

export const correctionSchema = z.object({ value: z.string(), reason: z.string(), by: z.string() });
export type Correction = z.infer<typeof correctionSchema>;

/** One reading on its way to the LIMS. */
const lineSchema = z.object({
  key: z.string(),
  injectionId: z.int(),
  /** As the file has it, whatever the correction. */
  reading: readingSchema,
  correction: correctionSchema.nullable(),
  compound: compoundSchema.nullable(),
  /** `pending` is a reading that a hold keeps from being calculated. */
  outcome: z.enum(['sent', 'left-out', 'pending']),
  state: amountStateSchema.nullable(),
  /** In the result's report unit. */
  value: z.string().nullable(),
  ...limitFields,
  /** The arithmetic, such as `52.40 ug/mL × 40 mL × 20 ÷ 0.2013 g`. */
  working: z.string().nullable(),
  /** Why it is left out or pending, or how a non-detect is sent. */
  note: z.string().nullable(),
});
export type Line = z.infer<typeof lineSchema>;

/** A factor of one injection under `basis: vial`, and where it came from. */
const factorUseSchema = z.object({
  injectionId: z.int(),
  factor: prepFieldSchema,
  value: z.string().nullable(),
  /** `included` is already in the file's numbers, and is not applied again. */
  source: z.enum(['file', 'name', 'sheet', 'typed', 'instrument', 'included', 'missing']),
  row: sheetRowSchema.optional(),
});
export type FactorUse = z.infer<typeof factorUseSchema>;

export const SOURCE_LABELS: Record<FactorUse['source'], string> = {
  file: 'From the file',
  name: 'From the injection’s name',
  sheet: 'From a prep sheet',
  typed: 'Typed in review',
  instrument: 'From the instrument’s settings',
  included: 'Already in the file’s numbers',
  missing: 'Missing',
};

const weightUseSchema = z.object({
  field: z.enum(WEIGHT_FIELDS),
  value: z.string(),
  source: z.enum(['typed', 'sheet']),
  row: sheetRowSchema.optional(),
});
export type WeightUse = z.infer<typeof weightUseSchema>;

const moistureSchema = z.object({ percent: z.string(), source: z.string() });
export type Moisture = z.infer<typeof moistureSchema>;

/** `unproven` is within its limit, by a measurement that could not have shown a failure. */
export const verdictSchema = z.enum(['pass', 'fail', 'unproven']);
export type LimitVerdict = z.infer<typeof verdictSchema>;

/** How a footnote ends a verdict that value and limit do not show. It is all that another PC has of it. */
export const VERDICT_ENDINGS = { pass: 'It passes.', fail: 'It fails.', unproven: 'It is not passed.' };

/** What the result says of one compound, sum or total. */
export const findingSchema = z.object({
  compound: compoundSchema,
  /** The LIMS works out a total itself, and a sum's parts may be kept back. */
  sent: z.boolean(),
  state: amountStateSchema,
  value: z.string(),
  ...limitFields,
  /** The lines that it comes from. */
  lineKeys: z.array(z.string()),
  /** The arithmetic, where it is more than one line. */
  working: z.string().nullable(),
  /** Expanded, and unrounded. */
  uncertainty: z.string().nullable(),
  judged: z
    .object({
      /** In the report unit. It is 0 where any detection fails. */
      limit: z.string(),
      verdict: verdictSchema,
      /** The comparison, as a sentence. */
      reason: z.string(),
    })
    .nullable(),
});
export type Finding = z.infer<typeof findingSchema>;

const judgementSchema = z.object({
  table: z.string(),
  productClass: z.string().nullable(),
  /** The rule's own footnotes, such as exemptions. */
  note: z.string().optional(),
  status: z.enum(['passed', 'failed', 'completed']),
  /** The table's analytes that this result lacks. Another instrument may supply them. */
  missing: z.array(compoundSchema),
});
export type Judgement = z.infer<typeof judgementSchema>;

export const workingsSchema = z.object({
  reportUnit: z.string(),
  lines: z.array(lineSchema),
  findings: z.array(findingSchema),
  factors: z.array(factorUseSchema),
  weights: z.array(weightUseSchema),
  /** What a dry-weight result is corrected for. */
  moisture: moistureSchema.nullable(),
  judgement: judgementSchema.nullable(),
  qc: qcWorkingsSchema.nullable(),
  footnote: z.string().nullable(),
  /** The keys of the holds that a person accepted, and that would otherwise stand. */
  waived: z.array(z.string()),
  injectionIds: z.array(z.int()),
  usedIds: z.array(z.int()),
  /** The sample's duplicates and spikes, which are never sent in its place. */
  qcIds: z.array(z.int()),
});
export type Workings = z.infer<typeof workingsSchema>;

/** For injections that have no sample to be calculated for. */
export function noWorkings(reportUnit: string, injectionIds: number[]): Workings {
  return {
    reportUnit,
    lines: [],
    findings: [],
    factors: [],
    weights: [],
    moisture: null,
    judgement: null,
    qc: null,
    footnote: null,
    waived: [],
    injectionIds,
    usedIds: injectionIds,
    qcIds: [],
  };
}
