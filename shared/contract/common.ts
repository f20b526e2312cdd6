import { z } from 'zod';

export const PAGE_SIZE = 50;

/** Pages count from 1. */
export const listQuerySchema = z.object({
  search: z.string().trim().max(200).default(''),
  page: z.int().min(1).default(1),
});

const listSizeSchema = z.object({
  total: z.int(),
  /** The list is longer than `total`, where counting stopped, some pages beyond this one. */
  hasMore: z.literal(true).optional(),
});
export type ListSize = z.infer<typeof listSizeSchema>;

export function pageOf<Item extends z.ZodType>(item: Item) {
  return listSizeSchema.extend({ items: z.array(item) });
}

export const idSchema = z.object({ id: z.int() });

/** The name that the audit trail records. */
export const analystSchema = z.string().trim().min(1, 'Enter your name').max(80);

/** An instant in UTC, as `2026-12-01T16:30:20.000Z`. */
export const instantSchema = z.string();
