import { z } from 'zod';
import { integer, number, text, timestamp } from './fields.ts';

/**
 * Typed as documented, but passed on exactly as it came. Results are read in order to be sent back,
 * so a value that was tidied or dropped here would be changed or erased in the LIMS.
 */
function untouched<Value>() {
  // z.custom would run an empty check on every field of every compound.
  return (z.unknown() as z.ZodType<Value | null, Value | null>).optional();
}

/** The hosted service is reported to return numbers as strings. */
const amount = untouched<number | string>();
const words = untouched<string>();

const compoundResultSchema = z.looseObject({
  name: z.string(),
  value: amount,
  lod: amount,
  loq: amount,
  limit: amount,
  max: amount,
  limitrangelow: amount,
  limitrangehigh: amount,
  spike: amount,
  stdev: amount,
  rsd: amount,
  rpd: amount,
  purity_percent: amount,
  qualifiers: words,
  regulatornotes: words,
});
export type CompoundResult = z.infer<typeof compoundResultSchema>;

type Tracker = `${'tracker' | 'metrc'}_${string}`;

type TextInfoField =
  | `${'input' | 'report' | 'secondary_report'}_units`
  | `date_${'tested' | 'prepared'}`
  | `notes${'' | `_${2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10}`}`
  | `signatory_${'name' | 'title'}`
  | `${'unit' | 'container'}_description`
  | `analytical_batch_id${'' | '_2'}`
  | `qc_${'blank' | 'spike' | 'lcs' | 'sample'}${'' | '_dup' | '_trip'}_id`
  | 'qc_control_study_id'
  | 'footnote'
  | 'signature'
  | 'method'
  | `${Tracker}_regulatornotes`;

type AmountInfoField =
  | `${'unit' | 'ml' | 'dry' | 'wet'}_weight`
  | 'units_per_serving'
  | 'servings_per_container'
  | 'volume'
  | `${Tracker}_value`;

export type InfoFields = { [Field in TextInfoField]?: string | null } & {
  [Field in AmountInfoField]?: number | string | null;
} & { [Field in 'status' | 'digits' | `${Tracker}_status`]?: number | null } & {
  digits_method?: 'round' | 'significant' | null;
  reported_as_wet?: boolean | null;
  [field: string]: unknown;
};

const anyFieldsSchema = z.looseObject({});

const categoryRecordSchema = z.looseObject({
  info_fields: z.custom<InfoFields>((fields) => anyFieldsSchema.safeParse(fields).success).nullish(),
  compounds: z.array(compoundResultSchema).nullish(),
});
export type CategoryRecord = z.infer<typeof categoryRecordSchema>;

/** `lab_data` or `lab_data_draft`. Totals are in percent. */
export const labDataRecordSchema = z.looseObject({
  date_created: timestamp,
  date_reported: timestamp,
  /** 1 passed, 2 failed, 3 completed. */
  status: integer,
  thc_total: number,
  cbd_total: number,
  cannabinoid_total: number,
  terpene_total: number,
  thc_calculation: text,
  cbd_calculation: text,
  cannabinoid_calculation: text,
  terpene_calculation: text,
  categories: z.record(z.string(), categoryRecordSchema),
});
export type LabDataRecord = z.infer<typeof labDataRecordSchema>;
