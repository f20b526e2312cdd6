import { type Command, InvalidArgumentError } from 'commander';
import { UserError } from '../../basics/errors.ts';
import { databasesIn } from '../../data-folder/folder.ts';
import type { LimsAdmin } from '../../local-lims/admin/index.ts';
import { sameName } from '../../local-lims/admin/input.ts';
import { dataDirOption } from '../options.ts';

export interface CommonOptions {
  dataDir: string;
  json?: boolean;
}

/** What a command prints: `value` with `--json`, and `text` otherwise. */
export interface Output {
  value: unknown;
  text: string;
}

type Work = (admin: LimsAdmin) => Output | Promise<Output>;

const COMMON_FLAGS = ['--data-dir', '--json'];

/** A verb, such as the `add` of `lims client add`. */
export function verb(noun: Command, usage: string, description: string): Command {
  const command = noun.command(usage).description(description);
  return command
    .showHelpAfterError(`Run "assay-bridge lims ${noun.name()} ${command.name()} --help" for usage.`)
    .addOption(dataDirOption())
    .option('--json', 'print JSON');
}

/** Runs a verb on the LIMS that is there. A new, empty lab in a mistyped folder would pass for lost data. */
export async function withLims(options: CommonOptions, work: Work): Promise<void> {
  if (!holdsLims(options)) {
    throw new UserError(
      `There is no LIMS in ${options.dataDir}. Give its folder with --data-dir, or start one with "assay-bridge lims lab set".`,
    );
  }
  await withNewOrExistingLims(options, work);
}

export async function withNewOrExistingLims(options: CommonOptions, work: Work): Promise<void> {
  const { openLimsAdmin } = await import('../../local-lims/admin/index.ts');
  const isNew = !holdsLims(options);
  const admin = openLimsAdmin(options.dataDir);
  if (isNew) console.error(`Started a new LIMS in ${options.dataDir}.`);
  try {
    const { value, text } = await work(admin);
    console.log(options.json ? JSON.stringify(value, null, 2) : text);
  } finally {
    admin.close();
  }
}

function holdsLims({ dataDir }: CommonOptions): boolean {
  return databasesIn(dataDir).includes('lims');
}

/** For the hook of a `set`, which with nothing to set is a slip. */
export function requireChange(command: Command): void {
  const changes = command.options.filter(({ long = '' }) => !COMMON_FLAGS.includes(long));
  if (changes.some((option) => command.getOptionValueSource(option.attributeName()) === 'cli')) return;
  command.error('error: give at least one option to change');
}

export function parseId(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give an ID from the list, such as 2.');
}

/** An empty option, as in `--phone ""`, clears its field. */
export function orCleared(text: string | undefined): string | null | undefined {
  return text?.trim() === '' ? null : text;
}

/** Finds a client or a package by its ID, or else by its whole name. */
export function idOf(reference: string, noun: string, rows: { id: number; name: string }[]): number {
  const wanted = reference.trim();
  const found = rows.find(({ id }) => `${id}` === wanted) ?? rows.find(({ name }) => sameName(name, wanted));
  if (found) return found.id;
  throw new UserError(`There is no ${noun} "${reference}". See "assay-bridge lims ${noun} list".`);
}

/** The client that `--client` names, or else the lab. */
export function holderOf(admin: LimsAdmin, client: string | undefined): number {
  return client === undefined ? admin.getLab().id : idOf(client, 'client', admin.listClients());
}
