import { z } from 'zod';
import { WEIGHT_FIELDS } from './lims/units.ts';
import { FACTORS } from './readings.ts';
import { positiveDecimalSchema } from './setting-fields.ts';

/** `overall` is volume × dilution ÷ mass, in mL/g, and stands in for the three. */
export const PREP_FIELDS = [...FACTORS, 'overall'] as const;
export const prepFieldSchema = z.enum(PREP_FIELDS);
export type PrepField = z.infer<typeof prepFieldSchema>;

/** Mass is in g, and volume in mL. */
export const prepSchema = z.partialRecord(prepFieldSchema, positiveDecimalSchema);
export type Prep = z.output<typeof prepSchema>;

export const weightsSchema = z.partialRecord(z.enum(WEIGHT_FIELDS), positiveDecimalSchema);

/** A row of an archived prep sheet. */
export const sheetRowSchema = z.object({ sheet: z.string(), hash: z.string(), at: z.string() });

/** What one row of a prep sheet says. */
export const prepEntrySchema = z.object({
  /** The sample as the sheet names it, with any suffix. */
  name: z.string(),
  /** From a column of its own. Null where the sheet has none, or the cell is empty. */
  preparation: z.string().nullable(),
  prep: prepSchema,
  weights: weightsSchema,
  /** Why a cell of the row could not be understood, which holds the sample's result. */
  problem: z.string().optional(),
  row: sheetRowSchema,
});
export type PrepEntry = z.output<typeof prepEntrySchema>;
