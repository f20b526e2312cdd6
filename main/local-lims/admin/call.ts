import { UserError } from '../../basics/errors.ts';
import {
  findOrganization,
  type Organization,
  type OrganizationKind,
  ownLab,
} from '../database/organizations.ts';
import { update } from '../database/rows.ts';
import type { LimsFolder } from './folder.ts';

/** One call of the administration, inside its transaction. */
export interface Call extends LimsFolder {
  time: string;
}

export function requireOrganization({ database }: Call, id: number, kind?: OrganizationKind): Organization {
  const found = findOrganization(database, id);
  if (found && (!kind || found.kind === kind)) return found;
  throw new UserError(`There is no ${kind ?? 'lab or client'} with the ID ${id}. Take an ID from the list.`);
}

/** The folder's own lab, unless another is named. */
export function requireLab(call: Call, id?: number): Organization {
  return id === undefined ? ownLab(call.database) : requireOrganization(call, id, 'lab');
}

export function updateOrganization(call: Call, id: number, columns: object = {}): void {
  updateRow(call, 'organizations', id, { ...columns, last_modified: call.time });
}

/** Sets the columns that are not undefined. Their names come from the code or a schema, never from input. */
export function updateRow({ database }: Call, table: string, id: number, columns: object): void {
  const given = Object.entries(columns).filter(([, value]) => value !== undefined);
  const stored = given.map(([column, value]) => [column, typeof value === 'boolean' ? Number(value) : value]);
  if (stored.length > 0) update(database, table, { id }, Object.fromEntries(stored));
}
