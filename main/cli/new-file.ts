import { createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { codeOf, messageOf, UserError } from '../basics/errors.ts';
import { OWNER_ONLY } from '../data-folder/private-file.ts';

/** Never over another file, which a slip could make a database. Half a file is not left to pass for a whole one. */
export async function writeNewFile(path: string, content: Iterable<string | Uint8Array>): Promise<void> {
  let made = false;
  const file = createWriteStream(path, { mode: OWNER_ONLY, flags: 'wx' }).once('open', () => {
    made = true;
  });
  try {
    await pipeline(content, file);
  } catch (error) {
    if (made) await rm(path, { force: true });
    const cause = codeOf(error) === 'EEXIST' ? 'it is there already' : messageOf(error);
    throw new UserError(`${path} cannot be made: ${cause}. Name another file.`);
  }
}
