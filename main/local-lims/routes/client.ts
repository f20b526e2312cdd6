import { z } from 'zod';
import { findLab, listLabs } from '../database/client-labs.ts';
import { getOrganization } from '../database/organizations.ts';
import { pagingParams, paramsOf, recordAt } from '../http/params.ts';
import type { ApiCall, Route } from '../http/route.ts';
import { labForClient } from '../records/for-client.ts';
import { clientRecord } from '../records/organizations.ts';

const labListParams = pagingParams.extend({
  state: z
    .string()
    .regex(/^[a-z]{2}$/i, "Must be a state's two letters")
    .optional(),
});

function getClient({ database, caller }: ApiCall) {
  return { client: clientRecord(database, getOrganization(database, caller.id)) };
}

function getLabs(call: ApiCall) {
  const params = paramsOf(call, labListParams);
  const { rows, more } = listLabs(call.database, { clientId: call.caller.id, state: params.state }, params);
  return { labs: rows.map((lab) => labForClient(call.database, lab)), more_results: more };
}

function getLab(call: ApiCall) {
  const lab = recordAt(call, 'lab', (id) => findLab(call.database, call.caller.id, id));
  return { lab: labForClient(call.database, lab) };
}

export const CLIENT_ROUTES: Route[] = [
  { method: 'GET', path: '/v0/clients/client', caller: 'client', handle: getClient },
  { method: 'GET', path: '/v0/clients/labs', caller: 'client', handle: getLabs },
  { method: 'GET', path: '/v0/clients/lab/:id', caller: 'client', handle: getLab },
];
