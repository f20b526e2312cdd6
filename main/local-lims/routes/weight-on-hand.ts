import { z } from 'zod';
import { WEIGHT_REASONS, WEIGHT_UNITS } from '../../../shared/lims/choices.ts';
import { plainNumberOf } from '../../../shared/lims/result-fields.ts';
import { integerParam, paramsOf } from '../http/params.ts';
import type { ApiCall, Route } from '../http/route.ts';
import { changeWeight } from '../weight-on-hand.ts';
import { sampleToChange } from './lookup.ts';

const LAST_REASON = WEIGHT_REASONS.length - 1;

const weightParams = z.object({
  amount_changed: z.string().transform(plainNumberOf).pipe(z.string('Must be a number written with a point')),
  unit: z.enum(WEIGHT_UNITS),
  change_reason: integerParam
    .refine((id) => id <= LAST_REASON, `Must be from 0 to ${LAST_REASON}`)
    .default(0),
  notes: z.string().max(10_000).optional(),
});

function postWeight(call: ApiCall) {
  const sample = sampleToChange(call);
  // The hosted service's OpenAPI files have other names for two of the fields.
  const { weight_change = '', units = '' } = call.params;
  const params = { amount_changed: weight_change, unit: units, ...call.params };
  const { amount_changed, unit, change_reason, notes } = paramsOf({ params }, weightParams);
  const change = { amount: amount_changed, unit, reason: change_reason, notes };
  return { weight_on_hand: changeWeight(call.database, sample, change, call.stamp) };
}

export const WEIGHT_ROUTE: Route = {
  method: 'POST',
  path: '/v0/labs/sample/:id/weight_on_hand',
  caller: 'lab',
  handle: postWeight,
};
