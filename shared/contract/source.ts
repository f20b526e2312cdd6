import { z } from 'zod';

/** A part of a file. A report that has no cells comes as one column, of its lines. */
const excerptSchema = z.object({
  shape: z.enum(['cells', 'lines']),
  sheet: z.string().nullable(),
  /** From 0. A wide file has its first columns, and those around the mark. */
  columns: z.array(z.int()),
  /** Empty rows are left out. A long file has its first rows, and those around the mark. */
  rows: z.array(z.object({ number: z.int(), cells: z.array(z.string()) })),
  /** Null where the file has nothing that can be told to be the reading. */
  mark: z.object({ row: z.int(), column: z.int() }).nullable(),
  /** What to give as `around` for the rows before and after these, if there are any. */
  earlier: z.int().nullable(),
  later: z.int().nullable(),
});
export type Excerpt = z.infer<typeof excerptSchema>;

export const sourceSchema = excerptSchema.extend({
  path: z.string(),
  sample: z.string(),
  reading: z.object({ analyte: z.string(), at: z.string(), raw: z.string() }),
});
export type Source = z.infer<typeof sourceSchema>;
