import { randomBytes, randomUUID } from 'node:crypto';
import type { Database } from '../../data-folder/sqlite.ts';
import type { ApiAccess, OrganizationKind } from './organizations.ts';
import { insert, present } from './rows.ts';

const SECRET_BYTES = 32;

/** The only type of credential that the API takes. */
export const API_SECRET = 'api-secret';

export interface ApiKey {
  id: number;
  label: string;
  apiKey: string;
  apiSecret: string;
  credentialType: string;
  signingRequired: 0 | 1;
  createdAt: string;
  revokedAt: string | null;
  organizationId: number;
  organizationName: string;
  kind: OrganizationKind;
  apiAccess: ApiAccess;
}

const KEYS = `
  SELECT k.id, label, api_key AS apiKey, api_secret AS apiSecret, credential_type AS credentialType,
    signing_required AS signingRequired, created_at AS createdAt, revoked_at AS revokedAt,
    organization_id AS organizationId, name AS organizationName, kind, api_access AS apiAccess
  FROM api_keys k JOIN organizations o ON o.id = k.organization_id`;

export function randomCredentials(): { api_key: string; api_secret: string } {
  return { api_key: randomUUID(), api_secret: randomBytes(SECRET_BYTES).toString('hex') };
}

/** The label is the user name in the logs of what the key does. */
export function addKey(database: Database, organizationId: number, label: string, time: string): number {
  return insert(database, 'api_keys', {
    organization_id: organizationId,
    label,
    ...randomCredentials(),
    created_at: time,
  });
}

/** A revoked key is not found. */
export function findKey(database: Database, apiKey: string): ApiKey | undefined {
  return database.prepare<[string], ApiKey>(`${KEYS} WHERE revoked_at IS NULL AND api_key = ?`).get(apiKey);
}

/** Oldest first, with the revoked ones. */
export function allKeys(database: Database): ApiKey[] {
  return database.prepare<[], ApiKey>(`${KEYS} ORDER BY k.id`).all();
}

/** The key that was made with the lab, with which the app reaches its embedded LIMS. */
export function ownKey(database: Database): ApiKey {
  return present(database.prepare<[], ApiKey>(`${KEYS} WHERE kind = 'lab' ORDER BY k.id`).get());
}
