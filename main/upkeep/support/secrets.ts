import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unescape as decodeLeniently } from 'node:querystring';
import { dataPaths } from '../../data-folder/folder.ts';
import { openExisting } from '../../data-folder/open-existing.ts';

/** Found without parsing, so that a file that is no longer JSON still gives up its secrets. */
const SECRET_IN_JSON = /"(?:apiKey|apiSecret|password)"\s*:\s*"((?:\\.|[^"\\])*)/g;
const SECRET_VARIABLE = /^ASSAY_BRIDGE_.*(KEY|SECRET|PASSWORD|TOKEN)$/;
const PROXY_VARIABLE = /_proxy$/i;
const PASSWORD_IN_ADDRESS = /^(?:\w+:\/\/)?[^:]*:(.+)@/;

/** Every secret of this installation that can be looked up. A source that cannot be read gives none. */
export function findSecrets(dataDir: string, env: NodeJS.ProcessEnv): string[] {
  const { uiToken, limsDatabase } = dataPaths(dataDir);
  const jsonFiles = orNone(() => readdirSync(dataDir)).filter((name) => name.endsWith('.json'));
  return [
    ...orNone(() => [readFileSync(uiToken, 'utf8').trim()]),
    ...jsonFiles.flatMap((name) => orNone(() => inJsonFile(join(dataDir, name)))),
    ...orNone(() => inLims(limsDatabase)),
    ...Object.entries(env).flatMap(([name, value = '']) => inVariable(name, value.trim())),
  ];
}

function inJsonFile(path: string): string[] {
  return [...readFileSync(path, 'utf8').matchAll(SECRET_IN_JSON)].flatMap(([, written = '']) => [
    written,
    ...orNone(() => [String(JSON.parse(`"${written}"`))]),
  ]);
}

function inLims(path: string): string[] {
  const database = openExisting(path);
  try {
    const keys = database?.prepare<[], string[]>('SELECT api_key, api_secret FROM api_keys');
    return keys?.raw().all().flat() ?? [];
  } finally {
    database?.close();
  }
}

function inVariable(name: string, value: string): string[] {
  if (SECRET_VARIABLE.test(name)) return [value];
  const password = PROXY_VARIABLE.test(name) && PASSWORD_IN_ADDRESS.exec(value)?.[1];
  return password ? [password, decodeLeniently(password)] : [];
}

function orNone(find: () => string[]): string[] {
  try {
    return find();
  } catch {
    return [];
  }
}
