import { oc } from '@orpc/contract';
import { z } from 'zod';
import { cautionSchema } from '../cautions.ts';
import { holdSchema } from '../holds.ts';
import { qcCheckSchema } from '../qc.ts';
import { resultStateSchema } from '../results.ts';
import { categorySchema } from '../setting-fields.ts';
import { amountStateSchema, verdictSchema } from '../workings.ts';
import { idSchema, instantSchema, listQuerySchema, pageOf } from './common.ts';
import { publishedStateSchema } from './results.ts';

const runSummarySchema = z.object({
  id: z.int(),
  instrument: z.object({ id: z.int(), name: z.string() }),
  /** Its file, or the first of its files and how many more. */
  label: z.string(),
  /** By the instrument's clock, as `2026-12-01T16:30:20`. Null where the files give no times. */
  startedAt: z.string().nullable(),
  /** When its latest injection was read. */
  receivedAt: instantSchema,
  /** Of its results. One with injections in several runs counts in the run of the newest. */
  counts: z.record(resultStateSchema, z.int()),
  /** Those of the held that lack only an approval. */
  awaitingApproval: z.int(),
});
export type RunSummary = z.infer<typeof runSummarySchema>;

const heldRunSchema = runSummarySchema
  .pick({ id: true, label: true, receivedAt: true, awaitingApproval: true })
  .extend({ instrument: z.string(), held: z.int() });
export type HeldRun = z.infer<typeof heldRunSchema>;

/** A run with more results than this is shown in parts. */
export const RUN_PAGE_SIZE = 200;

const runRowSchema = z.object({
  id: z.int(),
  version: z.string(),
  state: resultStateSchema,
  category: categorySchema,
  /** The sample's ID, or else its name in the file. */
  name: z.string(),
  sampleName: z.string().nullable(),
  holds: z.array(holdSchema.shape.code),
  /** Why it is rejected, parked or still queued, or what its approval is asked for. */
  reason: z.string().nullable(),
  flagged: z.boolean(),
  publication: publishedStateSchema,
  approvedBy: z.array(z.string()),
});
export type RunRow = z.infer<typeof runRowSchema>;

/** Holds that one act can clear. A result may have several of them. */
const causeSchema = z.object({
  key: z.string(),
  code: holdSchema.shape.code,
  holds: z.array(holdSchema.extend({ resultId: z.int() })),
});
export type Cause = z.infer<typeof causeSchema>;

const runDetailSchema = runSummarySchema.extend({
  twoPerson: z.boolean(),
  qcOn: z.boolean(),
  /** In the order in which they were read. */
  rows: z.array(runRowSchema),
  causes: z.array(causeSchema),
  /** By id, of the injections whose prep a hold asks for. */
  injectionNames: z.record(z.string(), z.string()),
  /** Its blanks, standards and checks. */
  notSamples: z.array(z.object({ id: z.int(), name: z.string() })),
});
export type RunDetail = z.infer<typeof runDetailSchema>;

const gridCellSchema = z.object({
  /** Its place in `columns`. */
  column: z.int(),
  /** `pending` is kept from being worked out by a hold. */
  state: z.union([amountStateSchema, z.enum(['pending', 'left-out'])]),
  value: z.string().optional(),
  verdict: verdictSchema.optional(),
  limit: z.string().optional(),
  marks: z.array(z.enum(['corrected', 'overridden', 'qc'])).optional(),
  /** Its reading, or the first of those that it adds up. */
  lineKey: z.string().optional(),
});
export type GridCell = z.infer<typeof gridCellSchema>;

const runValuesSchema = z.object({
  columns: z.array(z.object({ name: z.string(), displayName: z.string(), unit: z.string() })),
  results: z.array(
    z.object({
      id: z.int(),
      version: z.string(),
      cells: z.array(gridCellSchema),
      /** All but `flagged`, which does not follow from the version. */
      cautions: z.array(cautionSchema),
    }),
  ),
  checks: z.array(qcCheckSchema),
});
export type RunValues = z.infer<typeof runValuesSchema>;

export const runsContract = {
  /** Newest first. `search` looks at the label, the instrument's name and the samples' IDs. */
  list: oc
    .input(
      listQuerySchema.extend({
        instrumentId: z.int().optional(),
        /** Only those with a result that is held or parked. */
        needingAttention: z.boolean().default(false),
        /** Puts those before the others. */
        attentionFirst: z.boolean().default(false),
      }),
    )
    .output(pageOf(runSummarySchema)),
  /** Those with results that only a person can release. A result that merely waits, as for QC, is not counted. */
  held: oc.output(z.array(heldRunSchema)),
  /** Null once its results have all gone to other runs. */
  get: oc.input(idSchema.extend({ page: listQuerySchema.shape.page })).output(runDetailSchema.nullable()),
  /** The numbers of a run's results. They are apart because they are large, and change only with a version. */
  values: oc.input(z.object({ ids: z.array(z.int()).max(RUN_PAGE_SIZE) })).output(runValuesSchema),
};
