import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { type Command, Option } from 'commander';
import type { ParsedExport, ParseOptions } from '../../shared/readings.ts';
import { codeOf, messageOf, UserError } from '../basics/errors.ts';
import { MAX_EXPORT_BYTES } from '../formats/limits.ts';
import type { Parser } from '../intake/parsing/parser.ts';

const READ_FAILURES: Record<string, string> = {
  ENOENT: 'there is no such file. Check the path.',
  EISDIR: 'it is a folder. Name one export in it.',
  EACCES: 'you do not have permission to read it.',
  EBUSY: 'another program has it open. Close it there, and try again.',
};

interface ParseFlags extends Omit<ParseOptions, 'layouts'> {
  json?: true;
  prep?: true;
  settings?: string;
  instrument?: string;
}

export function registerParse(program: Command): void {
  program
    .command('parse')
    .description('print what the bridge reads from one export; nothing is stored')
    .argument('<file>', 'an instrument export or a plain table')
    .option('--prep', 'read the file as a prep sheet')
    .option('--json', 'print JSON in place of a table')
    .addOption(
      new Option('--decimal-mark <mark>', 'settles 1,250 where the file cannot').choices(['point', 'comma']),
    )
    .addOption(
      new Option('--date-order <order>', 'settles 01/02/2026 where the file cannot').choices([
        'day-first',
        'month-first',
      ]),
    )
    .option('--settings <file>', 'read as an instrument of this settings file does, with its taught layouts')
    .option('--instrument <name>', 'which instrument, where the settings file has several')
    .action(async (file: string, flags: ParseFlags, command: Command) => {
      const { json, prep, settings, instrument, ...given } = flags;
      if (instrument !== undefined && settings === undefined)
        command.error('error: --instrument needs --settings.');
      const own = settings === undefined ? {} : await optionsOfInstrument(settings, instrument);
      const options = { ...own, ...given };
      if (prep) return printPrep(file, options, json);
      const parsed = await parseFile(file, options);
      const { printExport } = await import('../formats/print.ts');
      await write(json ? JSON.stringify(parsed, null, 2) : printExport(parsed));
    });
}

async function optionsOfInstrument(path: string, wanted: string | undefined): Promise<ParseOptions> {
  const { readSettingsFile } = await import('../settings/settings-file.ts');
  const { parseOptionsSchema } = await import('../../shared/readings.ts');
  const { instruments } = readSettingsFile(path);
  if (instruments.length === 0) throw new UserError(`The settings file ${path} has no instruments.`);
  const [chosen, other] = instruments.filter(
    ({ name }) => wanted === undefined || name.toLowerCase() === wanted.trim().toLowerCase(),
  );
  if (chosen && !other) return parseOptionsSchema.parse(chosen);
  const names = instruments.map(({ name }) => `"${name}"`).join(', ');
  throw new UserError(`Name one of the instruments in ${path} with --instrument: ${names}.`);
}

async function printPrep(file: string, { decimalMark }: ParseOptions, json: true | undefined): Promise<void> {
  const outcome = await inWorker(file, (parser, bytes) =>
    parser.run('prep', bytes, { decimalMark, previewed: true }),
  );
  if (outcome.status === 'refused') throw new UserError(`${file}: ${outcome.reason}`);
  const { rows, warnings } = outcome.sheet;
  const { printPrepSheet } = await import('../formats/prep-sheet/print.ts');
  await write(json ? JSON.stringify({ rows, warnings }, null, 2) : printPrepSheet(outcome.sheet));
}

async function parseFile(file: string, options: ParseOptions): Promise<ParsedExport> {
  const outcome = await inWorker(file, (parser, bytes) => parser.parse(bytes, options));
  if (outcome.status === 'refused') throw new UserError(`${file}: ${outcome.reason}`);
  return outcome.parsed;
}

async function inWorker<Outcome>(
  file: string,
  read: (parser: Parser, bytes: Buffer) => Promise<Outcome>,
): Promise<Outcome> {
  const bytes = await readExport(file);
  const { createParser } = await import('../intake/parsing/parser.ts');
  const parser = createParser(join(import.meta.dirname, 'parse-worker.cjs'));
  return read(parser, bytes).finally(() => parser.close());
}

/** Reads one byte past the limit, which is enough for the parser to refuse a file of any size. */
async function readExport(file: string): Promise<Buffer> {
  try {
    return await buffer(createReadStream(file, { end: MAX_EXPORT_BYTES }));
  } catch (error) {
    throw new UserError(`Cannot read ${file}: ${READ_FAILURES[codeOf(error) ?? ''] ?? messageOf(error)}`);
  }
}

/** Waits until a pipe has taken everything. A reader that leaves early, such as `head`, is no failure. */
function write(text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    const finish = (error?: Error | null) => (error && codeOf(error) !== 'EPIPE' ? reject(error) : resolve());
    process.stdout.on('error', finish).write(`${text}\n`, finish);
  });
}
