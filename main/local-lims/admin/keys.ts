import type { z } from 'zod';
import type { Credentials } from '../../../shared/contract/settings.ts';
import { UserError } from '../../basics/errors.ts';
import { lockDataFolder } from '../../data-folder/folder.ts';
import * as store from '../database/keys.ts';
import { type Call, requireOrganization, updateRow } from './call.ts';
import { writeKeysFile } from './folder.ts';
import { accept, keyChanges, newKey } from './input.ts';

export type KeyDetails = ReturnType<typeof detailsOf>;

/** Only a call that makes a secret returns it. */
export type IssuedKey = KeyDetails & Credentials;

function detailsOf({ database }: Call, key: store.ApiKey) {
  const { id, label, kind, organizationId, organizationName, credentialType, createdAt, revokedAt } = key;
  const signing = key.signingRequired === 1;
  return {
    id,
    label,
    kind,
    organizationId,
    organizationName,
    /** Enough to tell keys apart. The whole of a key without signing is as good as a secret. */
    keyStart: key.apiKey.slice(0, 8),
    credentialType,
    apiAccess: key.apiAccess,
    signing,
    own: id === store.ownKey(database).id,
    createdAt,
    revokedAt,
  };
}

/** With the revoked ones; every organization's, unless one is named. */
export function listKeys(call: Call, organizationId?: number): KeyDetails[] {
  if (organizationId !== undefined) requireOrganization(call, organizationId);
  return store
    .allKeys(call.database)
    .filter((key) => organizationId === undefined || key.organizationId === organizationId)
    .map((key) => detailsOf(call, key));
}

export function addKey(call: Call, organizationId: number, input: z.input<typeof newKey>): IssuedKey {
  const { label, signing, credentialType } = accept(newKey, input);
  const id = store.addKey(call.database, requireOrganization(call, organizationId).id, label, call.time);
  return issue(call, update(call, id, { signing_required: signing, credential_type: credentialType }));
}

export function setKey(call: Call, id: number, input: z.input<typeof keyChanges>): KeyDetails {
  const { label, signing } = accept(keyChanges, input);
  requireLiveKey(call, id);
  return detailsOf(call, update(call, id, { label, signing_required: signing }));
}

/** For good, from the next request on. Revoking a key twice changes nothing. */
export function revokeKey(call: Call, id: number): KeyDetails {
  const key = requireKey(call, id);
  if (detailsOf(call, key).own) {
    throw new UserError(
      `Key ${id} is the one with which Assay Bridge reaches its own LIMS, so it cannot be revoked. If it has leaked, renew it.`,
    );
  }
  return detailsOf(call, update(call, id, { revoked_at: key.revokedAt ?? call.time }));
}

/** Replaces the key and its secret. The old pair stops working at once. */
export function renewKey(call: Call, id: number): IssuedKey {
  if (detailsOf(call, requireLiveKey(call, id)).own) requireStoppedEngine(call.dataDir);
  return issue(call, update(call, id, store.randomCredentials()));
}

/** A running engine would go on signing with the old pair. One that starts now waits for this transaction. */
function requireStoppedEngine(dataDir: string): void {
  try {
    const unlock = lockDataFolder(dataDir);
    unlock();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError('Assay Bridge is running with this key. Quit it, renew the key, and start it again.');
  }
}

function update(call: Call, id: number, columns: object): store.ApiKey {
  updateRow(call, 'api_keys', id, columns);
  writeKeysFile(call);
  return requireKey(call, id);
}

function issue(call: Call, key: store.ApiKey): IssuedKey {
  return { ...detailsOf(call, key), apiKey: key.apiKey, apiSecret: key.apiSecret };
}

function requireKey({ database }: Call, id: number): store.ApiKey {
  const found = store.allKeys(database).find((key) => key.id === id);
  if (found) return found;
  throw new UserError(`There is no key with the ID ${id}. Take an ID from the list of keys.`);
}

function requireLiveKey(call: Call, id: number): store.ApiKey {
  const key = requireKey(call, id);
  if (key.revokedAt === null) return key;
  throw new UserError(`Key ${id} was revoked, which cannot be undone. Add a new key.`);
}
