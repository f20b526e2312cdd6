import { eventIterator, oc } from '@orpc/contract';
import { z } from 'zod';
import { cautionKindSchema } from '../cautions.ts';
import { holdSchema, overrideSchema } from '../holds.ts';
import { weightsSchema } from '../prep.ts';
import { injectionSchema } from '../readings.ts';
import { conflictSchema, decisionSchema, deliveryStateSchema, resultStateSchema } from '../results.ts';
import { categorySchema } from '../setting-fields.ts';
import { workingsSchema } from '../workings.ts';
import { analystSchema, idSchema, instantSchema, listQuerySchema, pageOf } from './common.ts';
import { comparisonSchema } from './comparison.ts';
import { sourceSchema } from './source.ts';

/**
 * What the client has in a result's test, by the last read of the LIMS: nothing that the result sent, its
 * very values, or other results, which may hold values that it sent earlier.
 */
export const publishedStateSchema = z.enum(['none', 'same', 'other']);
export type PublishedState = z.infer<typeof publishedStateSchema>;

const resultSummarySchema = z.object({
  id: z.int(),
  state: resultStateSchema,
  instrument: z.object({ id: z.int(), name: z.string() }),
  category: categorySchema,
  /** The sample as the export names it. */
  nameInFile: z.string(),
  sample: z.object({ id: z.string(), name: z.string() }).nullable(),
  holds: z.array(holdSchema),
  /** It is held, and an earlier version of it may be in the LIMS. */
  flagged: z.boolean(),
  publication: publishedStateSchema,
  /** Why it is ignored, rejected, parked or still queued. */
  reason: z.string().nullable(),
  updatedAt: instantSchema,
});
export type ResultSummary = z.infer<typeof resultSummarySchema>;

const resultInjectionSchema = injectionSchema.extend({
  id: z.int(),
  /** The export's path within the instrument's folder. */
  path: z.string(),
  receivedAt: instantSchema,
  /** False where a person chose another injection. */
  used: z.boolean(),
  /** A duplicate or a spike of the sample. */
  qc: z.boolean(),
});
export type ResultInjection = z.infer<typeof resultInjectionSchema>;

const resultDetailSchema = resultSummarySchema.extend({
  /** Sent back with a decision, so that no one approves numbers that changed after they looked. */
  version: z.string(),
  ...workingsSchema.omit({ injectionIds: true, usedIds: true, qcIds: true, waived: true, weights: true })
    .shape,
  /** Those that were typed. */
  weights: weightsSchema,
  weightUses: workingsSchema.shape.weights,
  injections: z.array(resultInjectionSchema),
  /** Those that the result rests on. */
  overrides: z.array(overrideSchema),
  approvedBy: z.array(z.string()),
  /** An approval must then come with the approver's `pin`. */
  twoPerson: z.boolean(),
  delivery: z
    .object({
      state: deliveryStateSchema,
      /** It takes the result's values out of the LIMS. */
      retraction: z.boolean(),
      attempts: z.int(),
      deliveredAt: instantSchema.nullable(),
      conflicts: z.array(conflictSchema),
    })
    .nullable(),
  /** Oldest first. */
  history: z.array(z.object({ at: instantSchema, actor: z.string(), summary: z.string() })),
});
export type ResultDetail = z.infer<typeof resultDetailSchema>;

const MOST_DECISIONS = 10_000;

const batchItemSchema = idSchema.extend({
  version: z.string(),
  decision: decisionSchema,
  /** For an approval: the cautions that the person was shown. A result that has any other is skipped. */
  seen: z.array(cautionKindSchema).default([]),
});
export type BatchItem = z.output<typeof batchItemSchema>;

const batchStepSchema = idSchema.extend({
  /** Why it was not carried out, or null if it was. */
  skipped: z.string().nullable(),
});
export type BatchStep = z.infer<typeof batchStepSchema>;

export const resultsContract = {
  /** Newest first. */
  list: oc
    .input(listQuerySchema.extend({ states: z.array(resultStateSchema).min(1) }))
    .output(pageOf(resultSummarySchema)),
  /** Null once an unmatched result has found its sample, and has become that sample's result. */
  get: oc.input(idSchema).output(resultDetailSchema.nullable()),
  /** Returns the result to show next, which is another one after `assign-sample`. */
  decide: oc
    .input(
      idSchema.extend({
        version: z.string(),
        analyst: analystSchema,
        pin: z.string().optional(),
        decision: decisionSchema,
      }),
    )
    .output(idSchema),
  /** Reports each decision as it is committed. One that is refused stops no other, and hanging up stops the rest. */
  decideMany: oc
    .input(
      z.object({
        analyst: analystSchema,
        pin: z.string().optional(),
        items: z.array(batchItemSchema).min(1).max(MOST_DECISIONS),
      }),
    )
    .output(eventIterator(batchStepSchema)),
  /** What the LIMS holds for the result's sample, and what it would hold with the result. Nothing is written. */
  compare: oc.input(idSchema).output(comparisonSchema),
  /** The archived file around a line's reading, or else around the result's first reading. */
  source: oc
    .input(idSchema.extend({ lineKey: z.string().optional(), around: z.int().min(1).optional() }))
    .output(sourceSchema),
};
