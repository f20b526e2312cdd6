import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from '../../digest.ts';

/**
 * Where one account keeps its Electron profile and its encrypted key for a data folder. A data folder that
 * was named may be shared with other accounts or a service, and neither of these can be shared.
 */
export function personalFolder(dataDir: string, accountDir: string): string {
  // The key cannot be decrypted without the profile that it was saved under.
  const hasProfile = existsSync(join(dataDir, 'desktop'));
  if (dataDir === accountDir || hasProfile) return dataDir;
  return join(accountDir, 'named-folders', digest(dataDir).slice(0, 16));
}
