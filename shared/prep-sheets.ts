import { z } from 'zod';
import { prepEntrySchema } from './prep.ts';
import { categorySchema } from './setting-fields.ts';

export const PREP_FORMAT = 'prep-sheet';

export const rowContentSchema = prepEntrySchema.omit({ row: true });
export type RowContent = z.output<typeof rowContentSchema>;

/** A row as it is read, with the cell of its sample. */
export const readRowSchema = rowContentSchema.extend({
  at: z.string(),
  /** Null where the sheet does not say what test the row is for. */
  categories: z.array(categorySchema).nullable(),
});
export type ReadRow = z.output<typeof readRowSchema>;

export interface PrepSheet {
  rows: ReadRow[];
  warnings: string[];
  /** A workbook that opens is whole, but text may have lost its last rows. */
  isText: boolean;
  /** One title names the test of every row, and may name only the first of several that share an extract. */
  isTitled: boolean;
}

export const standingSchema = z.enum([
  /** The file holds it. */
  'current',
  /** The file was emptied or typed over with other samples, or a person kept the row. */
  'kept',
  /** The file now ends before it, which may be a fault or a deletion. It holds its sample's result. */
  'cut-off',
  'replaced',
  'removed',
]);
export type Standing = z.infer<typeof standingSchema>;

export const CUT_OFF_PROBLEM = 'The sheet now ends before this row. Keep or withdraw the row under Prep.';

/** Each is a heading that the reader knows. */
export const TEMPLATE_HEADINGS = [
  'Sample ID',
  'Test',
  'Preparation',
  'Mass (g)',
  'Volume (mL)',
  'Dilution',
  'Overall factor',
  'Unit weight (g)',
  'Density (g/mL)',
  'Units per serving',
  'Servings per container',
  'Notes',
];
