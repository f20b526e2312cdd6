import { randomBytes } from 'node:crypto';
import { createDataFolder, dataPaths } from '../data-folder/folder.ts';
import { readPrivateFile, writePrivateFile } from '../data-folder/private-file.ts';

const TOKEN_BYTES = 32;
const TOKEN_FORM = /^[0-9a-f]{64}$/;

/** The same token over restarts, so that an open page carries on. A damaged one is replaced. */
export function loadOrCreateToken(dataDir: string): string {
  const saved = readToken(dataDir);
  if (saved) return saved;

  const token = randomBytes(TOKEN_BYTES).toString('hex');
  createDataFolder(dataDir);
  writePrivateFile(dataPaths(dataDir).uiToken, token);
  return token;
}

export function readToken(dataDir: string): string | null {
  const saved = readPrivateFile(dataPaths(dataDir).uiToken).trim();
  return TOKEN_FORM.test(saved) ? saved : null;
}
