import { copyFileSync, existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { digest } from '../../basics/digest.ts';
import { ENCRYPTED_KEY } from './secrets.ts';

/** On Windows, the key cannot be decrypted without this file of the profile that it was saved under. */
const KEY_FILES = [join('desktop', 'Local State'), ENCRYPTED_KEY];

/**
 * Where one account keeps its Electron profile and its encrypted key for a data folder. A data folder that
 * was named may be shared with other accounts or a service, and neither of these can be shared.
 */
export function personalFolder(dataDir: string, accountDir: string): string {
  if (dataDir === accountDir) return dataDir;
  const folder = join(accountDir, 'named-folders', digest(dataDir).slice(0, 16));
  if (!existsSync(folder)) copyKey(dataDir, folder);
  return folder;
}

/** A data folder has a key of its own if it was moved from an account's, or made by an earlier version. */
function copyKey(dataDir: string, folder: string): void {
  for (const name of KEY_FILES.filter((name) => existsSync(join(dataDir, name)))) {
    try {
      mkdirSync(dirname(join(folder, name)), { recursive: true, mode: 0o700 });
      copyFileSync(join(dataDir, name), join(folder, name));
    } catch {
      // Then it is another account's, and Settings asks for the key.
    }
  }
}
