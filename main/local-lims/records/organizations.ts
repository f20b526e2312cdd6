import type { Database } from '../../data-folder/sqlite.ts';
import { addressesOf, licensesOf, type Organization } from '../database/organizations.ts';

export function labRecord(database: Database, { id, name, email, phone, url }: Organization) {
  const [primaryAddress = null] = addressesOf(database, id);
  return { id, name, email, phone, url, primary_address: primaryAddress, licenses: licensesOf(database, id) };
}

export function clientRecord(database: Database, client: Organization) {
  return {
    ...labRecord(database, client),
    training: client.training === 1,
    last_modified: client.last_modified,
  };
}
