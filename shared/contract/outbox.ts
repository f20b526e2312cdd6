import { oc } from '@orpc/contract';
import { z } from 'zod';
import { deliveryStateSchema } from '../results.ts';
import { categorySchema } from '../setting-fields.ts';
import { instantSchema, listQuerySchema, pageOf } from './common.ts';

/** The states of a delivery that is not done with. Those that need a person come first. */
const outboxStateSchema = deliveryStateSchema.extract(['conflict', 'parked', 'queued', 'waiting']);
export type OutboxState = z.infer<typeof outboxStateSchema>;

export const outboxCountsSchema = z.record(outboxStateSchema, z.int());
export type OutboxCounts = z.infer<typeof outboxCountsSchema>;

const outboxEntrySchema = z.object({
  id: z.int(),
  resultId: z.int(),
  state: outboxStateSchema,
  sampleId: z.string(),
  sampleName: z.string().nullable(),
  orderId: z.string().nullable(),
  category: categorySchema,
  instrumentName: z.string(),
  reason: z.string().nullable(),
  /** It takes the result's values out of the LIMS. */
  retraction: z.boolean(),
  /** Its result has changed since, and is held in Review. */
  heldSince: z.boolean(),
  /** The LIMS that it is for, where that is not the one connected. */
  otherLims: z.string().nullable(),
  attempts: z.int(),
  /** It is not tried before this. Null where it only waits for its turn, or is not tried at all. */
  nextAttemptAt: instantSchema.nullable(),
  queuedAt: instantSchema,
});
export type OutboxEntry = z.infer<typeof outboxEntrySchema>;

export const outboxContract = {
  /** Those that need a person first, and then oldest first. */
  list: oc
    .input(listQuerySchema.extend({ states: z.array(outboxStateSchema).default(outboxStateSchema.options) }))
    .output(pageOf(outboxEntrySchema)),
  counts: oc.output(outboxCountsSchema),
};
