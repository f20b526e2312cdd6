import type { z } from 'zod';
import { UserError } from '../../basics/errors.ts';
import * as store from '../database/organizations.ts';
import { present } from '../database/rows.ts';
import { clientRecord, labRecord } from '../records/organizations.ts';
import { NO_ADDRESS, NO_CLIENT_LICENSE, NO_LAB_LICENSE } from '../seed/lab.ts';
import { type Call, requireLab, requireOrganization, updateOrganization, updateRow } from './call.ts';
import { refreshDraftCertificates } from './draft-certificates.ts';
import { writeKeysFile } from './folder.ts';
import * as schema from './input.ts';
import { accept, sameName } from './input.ts';
import { addLicense } from './licenses.ts';

export type LabDetails = ReturnType<typeof getLab>;
export type ClientDetails = ReturnType<typeof getClient>;

export function getLab(call: Call, id?: number) {
  const lab = requireLab(call, id);
  const { order_code, public_url, api_access } = lab;
  return { ...labRecord(call.database, lab), order_code, public_url, api_access };
}

export function listLabs(call: Call): LabDetails[] {
  return store.allLabs(call.database).map(({ id }) => getLab(call, id));
}

/** Changes the details that are given, and keeps the rest. */
export function setLab(call: Call, input: z.input<typeof schema.labChanges>, labId?: number): LabDetails {
  const { id } = requireLab(call, labId);
  const changes = accept(schema.labChanges, input);
  saveDetails(call, id, changes);
  refreshDraftCertificates(call, id, changes.public_url);
  return getLab(call, id);
}

/** Another lab on the same server. It starts with no client, test package or key. */
export function addLab(call: Call, input: z.input<typeof schema.newLab>): LabDetails {
  const { license, ...details } = accept(schema.newLab, input);
  const blank = { name: details.name, address: NO_ADDRESS, license: NO_LAB_LICENSE };
  const { id } = store.addLab(call.database, blank, 'LAB', call.time);
  if (license) addLicense(call, id, license);
  return setLab(call, details, id);
}

export function getClient(call: Call, id: number) {
  const client = requireOrganization(call, id, 'client');
  return { ...clientRecord(call.database, client), api_access: client.api_access };
}

export function listClients(call: Call, labId?: number): ClientDetails[] {
  return store.allClients(call.database, requireLab(call, labId).id).map(({ id }) => getClient(call, id));
}

export function addClient(
  call: Call,
  input: z.input<typeof schema.newClient>,
  labId?: number,
): ClientDetails {
  const { license, ...details } = accept(schema.newClient, input);
  const blank = { name: details.name, address: NO_ADDRESS, license: NO_CLIENT_LICENSE };
  const { id } = store.addClient(call.database, requireLab(call, labId).id, blank, call.time);
  if (license) addLicense(call, id, license);
  return setClient(call, id, details);
}

export function setClient(
  call: Call,
  id: number,
  input: z.input<typeof schema.clientChanges>,
): ClientDetails {
  const { api_access, ...changes } = accept(schema.clientChanges, input);
  requireOrganization(call, id, 'client');
  const twin = store
    .labsServing(call.database, id)
    .flatMap((labId) => store.allClients(call.database, labId))
    .find((other) => other.id !== id && sameName(other.name, changes.name ?? ''));
  if (twin) {
    throw new UserError(
      `Client ${twin.id} is already named ${twin.name}. Change that one, or use another name.`,
    );
  }
  saveDetails(call, id, changes);
  refreshDraftCertificates(call, id);
  if (api_access) setApiAccess(call, id, api_access);
  return getClient(call, id);
}

export function setApiAccess(call: Call, organizationId: number, access: store.ApiAccess): void {
  const change = accept(schema.accessChange, { api_access: access });
  const { id } = requireOrganization(call, organizationId);
  if (access !== 'allowed' && id === requireLab(call).id) {
    throw new UserError(
      "That would lock Assay Bridge out of its own LIMS. Revoke the lab's other keys instead.",
    );
  }
  updateOrganization(call, id, change);
  writeKeysFile(call);
}

function saveDetails(
  call: Call,
  id: number,
  { address, ...columns }: z.output<typeof schema.labChanges>,
): void {
  updateOrganization(call, id, columns);
  const given = Object.entries(address ?? {}).filter(([, value]) => value !== undefined);
  if (given.length === 0) return;
  // The row is kept, since orders and the lab's scripts hold its ID.
  const { id: addressId, ...stored } = present(store.addressesOf(call.database, id)[0]);
  const kept = stored.address_line_1 === NO_ADDRESS.address_line_1 ? {} : stored;
  const whole = accept(schema.wholeAddress, { address: { ...kept, ...Object.fromEntries(given) } });
  updateRow(call, 'addresses', addressId, whole.address);
}
