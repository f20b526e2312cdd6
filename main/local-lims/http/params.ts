import { z } from 'zod';
import { parseLimsTime } from '../../../shared/lims/timestamps.ts';
import { checked, notFound } from '../api-error.ts';
import type { OrderFilter, Owner } from '../database/orders.ts';
import { timestampOf } from '../database/rows.ts';
import type { ApiCall } from './route.ts';

const MAX_PAGE_SIZE = 100;

export const integerParam = z
  .string()
  .regex(/^\d{1,15}$/, 'Must be a whole number, not below 0')
  .transform(Number);

export const flagParam = z.stringbool({ truthy: ['true', '1'], falsy: ['false', '0'] });

export const timeParam = z
  .string()
  .transform(parseLimsTime)
  .pipe(z.date('Must be a time in UTC, written as YYYY-MM-DD HH:MM:SS'))
  .transform(timestampOf);

export const jsonParam = z.string().transform((text, context): unknown => {
  try {
    return JSON.parse(text);
  } catch {
    context.addIssue('Must be valid JSON');
    return z.NEVER;
  }
});

export const pagingParams = z.object({
  start: integerParam.default(0),
  limit: integerParam
    .refine((limit) => limit > 0, 'Must be at least 1')
    .transform((limit) => Math.min(limit, MAX_PAGE_SIZE))
    .default(MAX_PAGE_SIZE),
});

export const orderListParams = pagingParams.extend({
  status_id: integerParam.optional(),
  client_id: integerParam.optional(),
  modified_since_time: timeParam.optional(),
});

export function orderFilterOf(owner: Owner, params: z.output<typeof orderListParams>): OrderFilter {
  return {
    owner,
    clientId: params.client_id,
    statusId: params.status_id,
    modifiedSince: params.modified_since_time,
  };
}

/** An empty parameter counts as absent, and an unknown one is ignored. */
export function paramsOf<Params>({ params }: Pick<ApiCall, 'params'>, schema: z.ZodType<Params>): Params {
  return checked(schema, Object.fromEntries(Object.entries(params).filter(([, value]) => value !== '')));
}

/** The record that a path's numeric ID names. */
export function recordAt<Row>(call: ApiCall, what: string, find: (id: number) => Row | undefined): Row {
  const id = integerParam.safeParse(call.id);
  const row = id.success && find(id.data);
  if (!row) throw notFound(what);
  return row;
}
