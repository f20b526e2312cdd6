import type { Database } from '../../data-folder/sqlite.ts';

interface Invitation {
  email: string;
  role: string;
  first_name: string | null;
  last_name: string | null;
  invited_date: string;
}

/** Replaces an earlier invitation to the same address. */
export function saveInvitation(
  database: Database,
  labId: number,
  clientId: number,
  invitation: Invitation,
): void {
  database
    .prepare(
      `INSERT OR REPLACE INTO invitations (lab_id, client_id, email, role, first_name, last_name, invited_date)
       VALUES (@labId, @clientId, @email, @role, @first_name, @last_name, @invited_date)`,
    )
    .run({ ...invitation, labId, clientId });
}

export function invitationsOf(database: Database, labId: number, clientId: number): Invitation[] {
  return database
    .prepare<[number, number], Invitation>(
      `SELECT email, role, first_name, last_name, invited_date FROM invitations
       WHERE lab_id = ? AND client_id = ? ORDER BY email`,
    )
    .all(labId, clientId);
}
