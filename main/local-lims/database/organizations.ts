import type { Database } from '../../data-folder/sqlite.ts';
import { insert, type Page, type Paging, present, rowsOf, selectPage } from './rows.ts';

export type OrganizationKind = 'lab' | 'client';

export const API_ACCESS = ['allowed', 'restricted', 'denied'] as const;
export type ApiAccess = (typeof API_ACCESS)[number];

export interface Organization {
  id: number;
  kind: OrganizationKind;
  name: string;
  /** A lab's letters in its order IDs. */
  order_code: string | null;
  training: 0 | 1;
  api_access: ApiAccess;
  email: string | null;
  phone: string | null;
  url: string | null;
  /** Where clients reach a lab's LIMS: the base of the links in QR codes and emails. */
  public_url: string | null;
  last_modified: string;
}

export interface Address {
  id: number;
  address_line_1: string;
  address_line_2: string | null;
  city: string;
  state_abbreviation: string;
  zipcode: string;
}

export interface License {
  id: number;
  license_number: string;
  license_code: string | null;
  nickname: string;
  license_designation_name: string;
  license_type_name: string;
}

export interface NewOrganization {
  name: string;
  email?: string;
  phone?: string;
  url?: string;
  address: Omit<Address, 'id' | 'address_line_2'>;
  license: Omit<License, 'id' | 'license_code'>;
}

/** The IDs that an order needs of a lab or a client. */
export interface Party {
  id: number;
  addressId: number;
  licenseId: number;
}

export function addLab(database: Database, lab: NewOrganization, orderCode: string, time: string): Party {
  return addOrganization(database, lab, { kind: 'lab', order_code: orderCode, last_modified: time });
}

export function addClient(database: Database, labId: number, client: NewOrganization, time: string): Party {
  const party = addOrganization(database, client, { kind: 'client', last_modified: time });
  insert(database, 'lab_clients', { lab_id: labId, client_id: party.id });
  return party;
}

function addOrganization(
  database: Database,
  { address, license, ...contact }: NewOrganization,
  columns: Record<string, string>,
): Party {
  const id = insert(database, 'organizations', { ...contact, ...columns });
  return {
    id,
    addressId: insert(database, 'addresses', { ...address, organization_id: id }),
    licenseId: insert(database, 'licenses', { ...license, organization_id: id }),
  };
}

export function hasLab(database: Database): boolean {
  return database.prepare("SELECT 1 FROM organizations WHERE kind = 'lab'").get() !== undefined;
}

export function findOrganization(database: Database, id: number): Organization | undefined {
  return database.prepare<[number], Organization>('SELECT * FROM organizations WHERE id = ?').get(id);
}

export function getOrganization(database: Database, id: number): Organization {
  return present(findOrganization(database, id));
}

/** Oldest first. */
export function allLabs(database: Database): Organization[] {
  return database
    .prepare<[], Organization>("SELECT * FROM organizations WHERE kind = 'lab' ORDER BY id")
    .all();
}

/** The lab that the data folder was made for. */
export function ownLab(database: Database): Organization {
  return present(allLabs(database)[0]);
}

const CLIENTS = 'SELECT o.* FROM lab_clients JOIN organizations o ON o.id = client_id';

export function findClient(database: Database, labId: number, clientId: number): Organization | undefined {
  return database
    .prepare<[number, number], Organization>(`${CLIENTS} WHERE lab_id = ? AND client_id = ?`)
    .get(labId, clientId);
}

export function listClients(database: Database, labId: number, paging: Paging): Page<Organization> {
  return selectPage(
    database,
    { select: CLIENTS, where: { 'lab_id = ?': labId }, orderBy: 'client_id' },
    paging,
  );
}

export function allClients(database: Database, labId: number): Organization[] {
  return database
    .prepare<[number], Organization>(`${CLIENTS} WHERE lab_id = ? ORDER BY client_id`)
    .all(labId);
}

export function labsServing(database: Database, clientId: number): number[] {
  return database
    .prepare<[number], number>('SELECT lab_id FROM lab_clients WHERE client_id = ?')
    .pluck()
    .all(clientId);
}

export function holderOfLicense(database: Database, licenseId: number): number | undefined {
  return database
    .prepare<[number], number>('SELECT organization_id FROM licenses WHERE id = ?')
    .pluck()
    .get(licenseId);
}

/** The first is the primary one. */
export function addressesOf(database: Database, organizationId: number): Address[] {
  return rowsOf<Address>(
    database,
    `SELECT id, address_line_1, address_line_2, city, state_abbreviation, zipcode
       FROM addresses WHERE organization_id = ? ORDER BY id`,
    organizationId,
  );
}

export function licensesOf(database: Database, organizationId: number): License[] {
  return rowsOf<License>(
    database,
    `SELECT id, license_number, license_code, nickname, license_designation_name, license_type_name
       FROM licenses WHERE organization_id = ? ORDER BY id`,
    organizationId,
  );
}
