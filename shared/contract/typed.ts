import { oc } from '@orpc/contract';
import { z } from 'zod';
import { categorySchema, compoundKeySchema, limsUnitSchema } from '../setting-fields.ts';
import { analystSchema } from './common.ts';

export const MOST_TYPED_SAMPLES = 200;
export const MOST_TYPED_COMPOUNDS = 100;
export const LONGEST_TYPED_ID = 200;
const LONGEST_TYPED_VALUE = 40;

const typedIdSchema = z.string().trim().min(1, 'Give each row a sample').max(LONGEST_TYPED_ID);

const typedResultsSchema = z.object({
  analyst: analystSchema,
  /** Made up by the page for each form, so that a call which is repeated adds nothing. */
  entryId: z.string().regex(/^[\w-]{8,40}$/),
  category: categorySchema,
  unit: limsUnitSchema,
  testedOn: z.iso.date('Give the date of the test'),
  compounds: z.array(compoundKeySchema).min(1).max(MOST_TYPED_COMPOUNDS),
  /** `values` are in the order of `compounds`. An empty one is not tested. */
  rows: z
    .array(z.object({ sample: typedIdSchema, values: z.array(z.string().trim().max(LONGEST_TYPED_VALUE)) }))
    .min(1)
    .max(MOST_TYPED_SAMPLES),
});
export type TypedResults = z.output<typeof typedResultsSchema>;

const sampleCheckSchema = z.object({
  /** Null for a name that is no sample's ID. */
  sample: z.object({ id: z.string(), name: z.string() }).nullable(),
  /** Why its result would be held, or would not be a sample's. */
  warning: z.string().nullable(),
});
export type SampleCheck = z.infer<typeof sampleCheckSchema>;

export const typedContract = {
  /** The compounds and unit to offer for a test: those typed last, or else the usual ones. */
  form: oc
    .input(z.object({ category: categorySchema }))
    .output(z.object({ compounds: z.array(z.string()), unit: limsUnitSchema })),
  /** From the mirror, so it works offline. */
  checkSample: oc
    .input(z.object({ category: categorySchema, name: typedIdSchema }))
    .output(sampleCheckSchema),
  save: oc.input(typedResultsSchema).output(z.void()),
};
