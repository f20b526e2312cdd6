import type { Database } from '../../data-folder/sqlite.ts';
import type { Organization } from './organizations.ts';
import { type Page, type Paging, selectPage } from './rows.ts';

const LABS = 'SELECT o.* FROM lab_clients JOIN organizations o ON o.id = lab_id';
const PRIMARY_STATE = '(SELECT state_abbreviation FROM addresses WHERE organization_id = o.id ORDER BY id)';

/** The labs that have this client. */
export function listLabs(
  database: Database,
  filter: { clientId: number; state?: string },
  paging: Paging,
): Page<Organization> {
  const where = { 'client_id = ?': filter.clientId, [`${PRIMARY_STATE} = ? COLLATE NOCASE`]: filter.state };
  return selectPage(database, { select: LABS, where, orderBy: 'lab_id' }, paging);
}

export function findLab(database: Database, clientId: number, labId: number): Organization | undefined {
  return database
    .prepare<[number, number], Organization>(`${LABS} WHERE client_id = ? AND lab_id = ?`)
    .get(clientId, labId);
}
