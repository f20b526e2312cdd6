import type { IssuedKey, KeyView } from '../../shared/contract/lims-set-up.ts';
import type { KeyDetails } from '../local-lims/admin/keys.ts';
import type { LimsSetUp } from './lims-set-up.ts';
import { keyView } from './views.ts';

interface NewKey extends Pick<KeyView, 'label' | 'signing'> {
  analyst: string;
  /** Without it, the key is the lab's. */
  clientId?: number;
}

export function listKeys({ admin }: LimsSetUp): KeyView[] {
  return admin.listKeys().map(keyView);
}

export async function addKey(
  setUp: LimsSetUp,
  { analyst, clientId, label, signing }: NewKey,
): Promise<IssuedKey> {
  const { admin } = setUp;
  const holder = clientId === undefined ? admin.getLab() : admin.getClient(clientId);
  const key = admin.addKey(holder.id, { label, signing });
  await setUp.record({ actor: analyst, summary: `Made the key ${key.label}`, after: keyView(key) });
  return key;
}

interface KeyChange {
  analyst: string;
  id: number;
}

export async function changeKey(
  setUp: LimsSetUp,
  change: KeyChange & Pick<KeyView, 'label' | 'signing'>,
): Promise<void> {
  const { id, label, signing } = change;
  await audited(setUp, change, 'Changed', () => setUp.admin.setKey(id, { label, signing }));
}

export function renewKey(setUp: LimsSetUp, change: KeyChange): Promise<IssuedKey> {
  return audited(setUp, change, 'Renewed', () => setUp.admin.renewKey(change.id));
}

export async function revokeKey(setUp: LimsSetUp, change: KeyChange): Promise<void> {
  await audited(setUp, change, 'Revoked', () => setUp.admin.revokeKey(change.id));
}

/** The trail gets the key as the page lists it, which has no secret. */
async function audited<Key extends KeyDetails>(
  setUp: LimsSetUp,
  { analyst, id }: KeyChange,
  verb: string,
  change: () => Key,
): Promise<Key> {
  const before = listKeys(setUp).find((key) => key.id === id);
  const key = change();
  await setUp.record({
    actor: analyst,
    summary: `${verb} the key ${key.label}`,
    before,
    after: keyView(key),
  });
  return key;
}
