import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { encryptedSecrets } from '../../main/desktop/decisions/secrets.ts';
import { tempDir } from '../support/temp.ts';

const CREDENTIALS = { apiKey: 'lab-key', apiSecret: 'lab-secret' };

/** Stands in for safeStorage. It writes with its first key, and reads with any of them. */
function keyring(...keys) {
  return {
    isAsyncEncryptionAvailable: async () => keys.length > 0,
    encryptStringAsync: async (text) => Buffer.from(`${keys[0]}:${btoa(text)}`),
    async decryptStringAsync(bytes) {
      const [key, text] = bytes.toString().split(':');
      if (!keys.includes(key)) throw new Error('Cannot decrypt');
      return { result: atob(text), shouldReEncrypt: key !== keys[0] };
    },
  };
}

async function savedUnder(key) {
  const dataDir = join(tempDir(), 'new');
  await encryptedSecrets(keyring(key), dataDir).save(CREDENTIALS);
  return { dataDir, loadWith: (cipher) => encryptedSecrets(cipher, dataDir).load() };
}

test('only the encrypted secret reaches the disk', async () => {
  const { dataDir, loadWith } = await savedUnder('a');
  expect(await loadWith(keyring('a'))).toEqual(CREDENTIALS);
  expect(readdirSync(dataDir)).toEqual(['credentials.bin']);
  expect(readFileSync(join(dataDir, 'credentials.bin'), 'utf8')).not.toContain('lab-secret');
});

test('a secret that cannot be decrypted is asked for again, and is not erased', async () => {
  const { loadWith } = await savedUnder('a');
  expect(await loadWith(keyring('b'))).toBeNull();
  expect(await loadWith(keyring('a'))).toEqual(CREDENTIALS);
});

test("the secret follows a change of the system's key, and is not lost if that fails", async () => {
  const { loadWith } = await savedUnder('old');
  const failing = { ...keyring('new', 'old'), encryptStringAsync: () => Promise.reject(new Error('Locked')) };
  expect(await loadWith(failing)).toEqual(CREDENTIALS);
  expect(await loadWith(keyring('new', 'old'))).toEqual(CREDENTIALS);
  expect(await loadWith(keyring('new'))).toEqual(CREDENTIALS);
});

test('without a keyring nothing is saved', async () => {
  const dataDir = tempDir();
  const secrets = encryptedSecrets(keyring(), dataDir);
  await expect(secrets.save(CREDENTIALS)).rejects.toMatchObject({ name: 'UserError' });
  expect(await secrets.load()).toBeNull();
  expect(readdirSync(dataDir)).toEqual([]);
});
