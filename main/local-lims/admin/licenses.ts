import type { z } from 'zod';
import { UserError } from '../../basics/errors.ts';
import { holderOfLicense, type License, licensesOf } from '../database/organizations.ts';
import { insert, present } from '../database/rows.ts';
import { isPlaceholderLicense, NO_CLIENT_LICENSE, NO_LAB_LICENSE } from '../seed/lab.ts';
import { type Call, requireOrganization, updateOrganization, updateRow } from './call.ts';
import { refreshDraftCertificates } from './draft-certificates.ts';
import { accept, licenseChanges, newLicense, sameName } from './input.ts';

export function listLicenses(call: Call, organizationId: number): License[] {
  return licensesOf(call.database, requireOrganization(call, organizationId).id);
}

/** The first real licence takes the placeholder's row, so that the orders placed so far show it too. */
export function addLicense(call: Call, organizationId: number, input: z.input<typeof newLicense>): License {
  const license = accept(newLicense, input);
  const { id: organization_id, kind } = requireOrganization(call, organizationId);
  const blank = { ...(kind === 'lab' ? NO_LAB_LICENSE : NO_CLIENT_LICENSE), organization_id };
  const id =
    listLicenses(call, organizationId).find(isPlaceholderLicense)?.id ??
    insert(call.database, 'licenses', { ...blank, nickname: license.license_number });
  return setLicense(call, id, license);
}

export function setLicense(call: Call, id: number, input: z.input<typeof licenseChanges>): License {
  const changes = accept(licenseChanges, input);
  const holderId = holderOfLicense(call.database, id);
  if (holderId === undefined) {
    throw new UserError(`There is no licence with the ID ${id}. Take an ID from the list of licences.`);
  }
  const twin = listLicenses(call, holderId).find(
    (other) => other.id !== id && sameName(other.license_number, changes.license_number ?? ''),
  );
  if (twin) {
    throw new UserError(`${twin.license_number} is already entered, as licence ${twin.id}. Change that one.`);
  }
  updateRow(call, 'licenses', id, changes);
  updateOrganization(call, holderId);
  refreshDraftCertificates(call, holderId);
  return present(listLicenses(call, holderId).find((license) => license.id === id));
}
