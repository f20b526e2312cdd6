import { readFile } from 'node:fs/promises';
import { type Credentials, credentialsSchema } from '../../shared/contract/settings.ts';
import { codeOf, messageOf, UserError } from '../basics/errors.ts';
import { createDataFolder, dataPaths } from '../data-folder/folder.ts';
import { writePrivateFile } from '../data-folder/private-file.ts';
import type { Host } from '../host.ts';

const KEY_VARIABLE = 'ASSAY_BRIDGE_API_KEY';
const SECRET_VARIABLE = 'ASSAY_BRIDGE_API_SECRET';
const BOTH_VARIABLES = `${KEY_VARIABLE} and ${SECRET_VARIABLE}`;

/** Plain Node: no folder picker, and the key comes from the environment or else an owner-only file. */
export function nodeHost(assetsDir: string, env: NodeJS.ProcessEnv = process.env): Host {
  return {
    assetsDir,
    secrets(dataDir) {
      const path = dataPaths(dataDir).credentials;
      return {
        async load() {
          return fromEnvironment(env) ?? (await fromFile(path));
        },
        async save(credentials) {
          if (fromEnvironment(env)) {
            throw new UserError(
              `The LIMS key comes from ${BOTH_VARIABLES}. Change it there, or unset both, and start Assay Bridge again.`,
            );
          }
          createDataFolder(dataDir);
          writePrivateFile(path, JSON.stringify(credentials));
        },
      };
    },
  };
}

function fromEnvironment(env: NodeJS.ProcessEnv): Credentials | null {
  const apiKey = env[KEY_VARIABLE]?.trim();
  const apiSecret = env[SECRET_VARIABLE]?.trim();
  if (!apiKey && !apiSecret) return null;
  if (!apiKey || !apiSecret) {
    const [set, missing] = apiKey ? [KEY_VARIABLE, SECRET_VARIABLE] : [SECRET_VARIABLE, KEY_VARIABLE];
    throw new UserError(`${set} is set, but ${missing} is not. Set both, or neither.`);
  }
  const { data } = credentialsSchema.safeParse({ apiKey, apiSecret });
  if (!data)
    throw new UserError(`${KEY_VARIABLE} is not a key. Set it as the LIMS shows it, without spaces.`);
  return data;
}

async function fromFile(path: string): Promise<Credentials | null> {
  let text: string;
  try {
    text = await readFile(path, 'utf8');
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return null;
    throw new UserError(
      `${path} cannot be read (${messageOf(error)}). Run Assay Bridge as the file's owner.`,
    );
  }
  try {
    // Trimming drops the byte order mark that Notepad may add.
    return credentialsSchema.parse(JSON.parse(text.trim()));
  } catch {
    // The parser's own message could quote the secret.
    throw new UserError(`${path} is damaged. Enter the LIMS key and secret again in Settings.`);
  }
}
