import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { SafeStorage } from 'electron';
import { type Credentials, credentialsSchema } from '../../../shared/contract/settings.ts';
import { UserError } from '../../basics/errors.ts';
import { createDataFolder } from '../../data-folder/folder.ts';
import { writePrivateFile } from '../../data-folder/private-file.ts';
import type { SecretStore } from '../../host.ts';

export const ENCRYPTED_KEY = 'credentials.bin';

type Cipher = Pick<SafeStorage, 'isAsyncEncryptionAvailable' | 'encryptStringAsync' | 'decryptStringAsync'>;

/** The LIMS key, encrypted by the system. The file is also owner-only: Linux may have no keyring. */
export function encryptedSecrets(cipher: Cipher, dataDir: string): SecretStore {
  const path = join(dataDir, ENCRYPTED_KEY);

  async function save(credentials: Credentials): Promise<void> {
    if (!(await cipher.isAsyncEncryptionAvailable())) {
      throw new UserError(
        "The secret was not saved, because this PC's keyring is not available. Unlock it and try again.",
      );
    }
    const encrypted = await cipher.encryptStringAsync(JSON.stringify(credentials));
    createDataFolder(dataDir);
    writePrivateFile(path, encrypted);
  }

  async function load(): Promise<Credentials | null> {
    try {
      const { result, shouldReEncrypt } = await cipher.decryptStringAsync(await readFile(path));
      const credentials = credentialsSchema.parse(JSON.parse(result));
      // If this fails, the file as it is still serves, and the next load tries again.
      if (shouldReEncrypt) await save(credentials).catch(() => {});
      return credentials;
    } catch {
      // As under another Windows account. Settings asks again; the file stays, in case the keyring was only locked.
      return null;
    }
  }

  return { load, save };
}
