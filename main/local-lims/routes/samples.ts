import { z } from 'zod';
import { listSamples } from '../database/samples.ts';
import { integerParam, orderFilterOf, orderListParams, paramsOf } from '../http/params.ts';
import type { ApiCall, Route } from '../http/route.ts';
import { listedSampleForClient, sampleForClient } from '../records/for-client.ts';
import { fullSample, sampleRecord } from '../records/samples.ts';
import { sampleToRead } from './lookup.ts';

const sampleListParams = orderListParams.extend({
  /** What older clients call `status_id`. */
  order_status_id: integerParam.optional(),
  regulator_batch_id: z.string().optional(),
  harvest_id: z.string().optional(),
});

function getSamples(call: ApiCall) {
  const params = paramsOf(call, sampleListParams);
  const filter = {
    ...orderFilterOf(call.caller, params),
    statusId: params.status_id ?? params.order_status_id,
    regulatorBatchId: params.regulator_batch_id,
    harvestId: params.harvest_id,
  };
  const { rows, more } = listSamples(call.database, filter, params);
  const recordOf = call.caller.kind === 'lab' ? sampleRecord : listedSampleForClient;
  return { samples: rows.map((sample) => recordOf(call.database, sample)), more_results: more };
}

function getSample(call: ApiCall) {
  const sample = sampleToRead(call);
  const record = call.caller.kind === 'lab' ? fullSample(call, sample) : sampleForClient(call, sample);
  const omitted = sample.public_key === call.id ? { lab_data: undefined, lab_data_draft: undefined } : {};
  return { sample: { ...record, ...omitted } };
}

export const SAMPLE_ROUTES: Route[] = [
  { method: 'GET', path: '/v0/labs/samples', caller: 'lab', handle: getSamples },
  { method: 'GET', path: '/v0/labs/sample/:id', caller: 'lab', handle: getSample },
  { method: 'GET', path: '/v0/clients/samples', caller: 'client', handle: getSamples },
  { method: 'GET', path: '/v0/clients/sample/:id', caller: 'client', handle: getSample },
];
