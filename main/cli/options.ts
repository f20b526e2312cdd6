import { resolve } from 'node:path';
import { InvalidArgumentError, Option } from 'commander';
import { defaultDataDir } from '../data-folder/folder.ts';

const HIGHEST_PORT = 65_535;

export function dataDirOption(): Option {
  return new Option('--data-dir <dir>', 'the folder that holds the databases, archive and logs')
    .default(defaultDataDir())
    .argParser((text) => resolve(text));
}

export function portOption(description: string): Option {
  return new Option('--port <n>', `${description}; 0 takes a free one`).argParser((text) => {
    if (/^\d+$/.test(text) && Number(text) <= HIGHEST_PORT) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 0 to ${HIGHEST_PORT}.`);
  });
}
