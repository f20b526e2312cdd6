import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { codeOf, messageOf, UserError } from '../basics/errors.ts';

export const OWNER_ONLY = 0o600;

/** Writes a file that only its owner can read. A crash leaves the old content or the new, never half. */
export function writePrivateFile(path: string, content: string | Uint8Array): void {
  const draft = `${path}.tmp`;
  // The mode applies only to a file that is new.
  rmSync(draft, { force: true });
  writeFileSync(draft, content, { mode: OWNER_ONLY, flush: true });
  renameSync(draft, path);
}

/** Empty if there is no such file. */
export function readPrivateFile(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return '';
    throw new UserError(
      `${path} cannot be read (${messageOf(error)}). Use the account that owns the data folder, or have this one given access.`,
    );
  }
}
