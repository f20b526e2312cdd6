import { z } from 'zod';
import {
  newSampleInputSchema,
  orderChangesSchema,
  sampleChangesSchema,
} from '../../../shared/lims/new-order.ts';
import { isObject } from '../../../shared/lims/result-fields.ts';
import { checked, invalidRequest, type Problem, refuseIfAny } from '../api-error.ts';
import { getOrder, type OrderRow } from '../database/orders.ts';
import { getSample } from '../database/samples.ts';
import { addSamples, editOrder, editSample } from '../edit-order.ts';
import { integerParam, jsonParam, paramsOf } from '../http/params.ts';
import type { ApiCall, Route } from '../http/route.ts';
import { fullOrder } from '../records/orders.ts';
import { fullSample } from '../records/samples.ts';
import { orderToChange, sampleToChange } from './lookup.ts';

const text = z.string().optional();
const json = jsonParam.optional();

// Each edit comes as one JSON field, or as the plain fields that the hosted service's OpenAPI files name.

const orderEditParams = z
  .object({ order: json, lab_internal_id: text, notes: text })
  .transform(
    ({ order, lab_internal_id, notes }) => order ?? given({ lims_id: lab_internal_id, comments: notes }),
  );

const sampleEditParams = z
  .object({
    sample: json,
    name: text,
    strain: text,
    regulator_batch_id: text,
    harvest_id: text,
    sample_classification_id: integerParam.optional(),
    sample_production_method_id: integerParam.optional(),
  })
  .transform(
    ({ sample, strain, sample_classification_id, sample_production_method_id, ...sameNames }) =>
      sample ??
      given({
        ...sameNames,
        strain_name: strain,
        classification_id: sample_classification_id,
        production_method_id: sample_production_method_id,
      }),
  );

const addParams = z.object({ sample: json, samples: json });
const sampleList = z.object({ samples: z.array(newSampleInputSchema).min(1) });

function given(fields: object): object {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

/** An edit that names nothing known is a mistake, and must not look like a success. */
function changesIn<Changes extends object>(
  schema: z.ZodType<Changes>,
  input: unknown,
  field: string,
): Changes {
  const changes = checked(schema, input, field);
  if (Object.keys(changes).length === 0)
    throw invalidRequest([field, 'Must hold a field that can be changed']);
  return changes;
}

function fixedFieldProblems(order: OrderRow, input: unknown): Problem[] {
  if (!isObject(input)) return [];
  const current = { client_id: order.client_id, status_id: order.status_id, samples: undefined };
  return Object.entries(current)
    .filter(([field, value]) => field in input && input[field] !== value)
    .map(([field]) => [field, 'Cannot be changed by editing the order']);
}

function patchOrder(call: ApiCall) {
  const order = orderToChange(call);
  const input = paramsOf(call, orderEditParams);
  refuseIfAny(fixedFieldProblems(order, input));
  editOrder(call, order, changesIn(orderChangesSchema, input, 'order'), call.stamp);
  return { order: fullOrder(call, getOrder(call.database, order.number)) };
}

function patchSample(call: ApiCall) {
  const sample = sampleToChange(call);
  editSample(
    call,
    sample,
    changesIn(sampleChangesSchema, paramsOf(call, sampleEditParams), 'sample'),
    call.stamp,
  );
  return { sample: fullSample(call, getSample(call.database, sample.number)) };
}

function postSamples(call: ApiCall) {
  const order = orderToChange(call);
  const { sample, samples } = paramsOf(call, addParams);
  if ((sample === undefined) === (samples === undefined)) {
    throw invalidRequest(['sample', 'Required: either sample or samples']);
  }
  const input = checked(sampleList, { samples: sample === undefined ? samples : [sample] });
  const added = addSamples(call.database, order, input.samples, call.stamp).map((row) =>
    fullSample(call, row),
  );
  return { sample: added[0], samples: added, order: fullOrder(call, getOrder(call.database, order.number)) };
}

export const EDIT_ROUTES: Route[] = [
  { method: 'PATCH', path: '/v0/labs/order/:id', caller: 'lab', handle: patchOrder },
  { method: 'PATCH', path: '/v0/labs/sample/:id', caller: 'lab', handle: patchSample },
  { method: 'POST', path: '/v0/labs/order/:id/samples', caller: 'lab', handle: postSamples },
];
