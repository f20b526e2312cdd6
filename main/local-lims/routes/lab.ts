import { z } from 'zod';
import { invitationsOf, saveInvitation } from '../database/invitations.ts';
import { findClient, getOrganization, listClients } from '../database/organizations.ts';
import { activePackages } from '../database/test-packages.ts';
import { pagingParams, paramsOf, recordAt } from '../http/params.ts';
import type { ApiCall, Route } from '../http/route.ts';
import { clientRecord, labRecord } from '../records/organizations.ts';
import { packageRecord } from '../records/test-packages.ts';

const nameParam = z.string().max(500).nullable().default(null);

const inviteParams = z.object({
  email: z.email().max(254),
  role: z.enum(['owner', 'admin', 'user', 'viewer']),
  first_name: nameParam,
  last_name: nameParam,
});

function getLab({ database, caller }: ApiCall) {
  return { lab: labRecord(database, getOrganization(database, caller.id)) };
}

function getClients(call: ApiCall) {
  const { rows, more } = listClients(call.database, call.caller.id, paramsOf(call, pagingParams));
  return { clients: rows.map((client) => clientRecord(call.database, client)), more_results: more };
}

function clientOf(call: ApiCall) {
  return recordAt(call, 'client', (id) => findClient(call.database, call.caller.id, id));
}

function getClient(call: ApiCall) {
  const client = clientOf(call);
  const invitations = invitationsOf(call.database, call.caller.id, client.id);
  return { client: { ...clientRecord(call.database, client), invitations } };
}

function postInvite(call: ApiCall) {
  const client = clientOf(call);
  const invitation = { ...paramsOf(call, inviteParams), invited_date: call.stamp.time };
  saveInvitation(call.database, call.caller.id, client.id, invitation);
  return {};
}

function getTestPackages({ database, caller }: ApiCall) {
  return { test_packages: activePackages(database, caller.id).map(packageRecord) };
}

export const LAB_ROUTES: Route[] = [
  { method: 'GET', path: '/v0/labs/lab', caller: 'lab', handle: getLab },
  { method: 'GET', path: '/v0/labs/clients', caller: 'lab', handle: getClients },
  { method: 'GET', path: '/v0/labs/client/:id', caller: 'lab', handle: getClient },
  { method: 'POST', path: '/v0/labs/client/:id/invite', caller: 'lab', handle: postInvite },
  { method: 'GET', path: '/v0/labs/testpackages', caller: 'lab', handle: getTestPackages },
];
