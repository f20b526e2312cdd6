import { randomInt } from 'node:crypto';
import { type Command, InvalidArgumentError } from 'commander';
import type { RosterEntry } from '../../shared/contract/analysts.ts';
import { analystSchema } from '../../shared/contract/common.ts';
import { COMMAND_LINE } from '../analysts/actors.ts';
import { addAnalyst, readRoster, retireAnalyst, setPin } from '../analysts/roster.ts';
import { databasesIn, dataPaths, requireDataFolder, wrongFolder } from '../data-folder/folder.ts';
import { takeLock } from '../data-folder/lock.ts';
import { Store } from '../store/store.ts';
import { dataDirOption } from './options.ts';
import { readStore } from './read-store.ts';

const PIN_DIGITS = 6;

interface Options {
  dataDir: string;
}

export function registerAnalysts(program: Command): void {
  const analysts = program
    .command('analysts')
    .description('list the roster, or change it when the PINs for that are lost');

  analysts
    .command('list')
    .description('list the analysts, also while the engine runs')
    .addOption(dataDirOption())
    .action(async ({ dataDir }: Options) => console.log(await list(dataDir)));

  function registerChange(verb: string, description: string, change: (store: Store, name: string) => string) {
    analysts
      .command(verb)
      .description(description)
      .argument('<name>', "the analyst's name", parseName)
      .addOption(dataDirOption())
      .action((name: string, { dataDir }: Options) => {
        console.log(whileStopped(dataDir, (store) => change(store, name)));
      });
  }

  registerChange('add', 'add an analyst, and print their PIN', (store, name) =>
    withNewPin(name, (pin) => addAnalyst(store, COMMAND_LINE, name, pin)),
  );
  registerChange('reset-pin', 'give an analyst a new PIN, and print it', (store, name) =>
    withNewPin(name, (pin) => setPin(store, COMMAND_LINE, name, pin)),
  );
  registerChange('retire', 'retire an analyst', (store, name) => {
    retireAnalyst(store, COMMAND_LINE, name);
    return `Retired ${name}.`;
  });
}

/** It is made here, because one given as an argument would stay in the shell's history. */
function withNewPin(name: string, save: (pin: string) => void): string {
  const pin = String(randomInt(10 ** PIN_DIGITS)).padStart(PIN_DIGITS, '0');
  save(pin);
  return `The PIN of ${name} is ${pin}. They should change it under Settings, Analysts.`;
}

async function list(dataDir: string): Promise<string> {
  requireDatabase(dataDir);
  const roster = await readStore(dataDir, readRoster);
  return roster?.analysts.map(describe).join('\n') || 'The roster is empty.';
}

function describe({ name, pinSet, retiredAt }: RosterEntry): string {
  if (retiredAt) return `${name}: retired at ${retiredAt}`;
  return `${name}: ${pinSet ? `PIN set by ${pinSet.by} at ${pinSet.at}` : 'no PIN'}`;
}

function whileStopped<Value>(dataDir: string, work: (store: Store) => Value): Value {
  requireDatabase(dataDir);
  const { database, lock } = dataPaths(dataDir);
  const unlock = takeLock(lock, {
    busy: `Assay Bridge is running on ${dataDir}. Stop it, then change the roster.`,
  });
  try {
    const store = Store.open(database);
    try {
      return work(store);
    } finally {
      store.close();
    }
  } finally {
    unlock();
  }
}

function requireDatabase(dataDir: string): void {
  requireDataFolder(dataDir);
  if (!databasesIn(dataDir).includes('bridge')) throw wrongFolder(`There is no database in ${dataDir}.`);
}

function parseName(text: string): string {
  const { data } = analystSchema.safeParse(text);
  if (data) return data;
  throw new InvalidArgumentError(`Give a name of 1 to ${analystSchema.maxLength} characters.`);
}
