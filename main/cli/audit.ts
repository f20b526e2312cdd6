import { extname, resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { auditFormatSchema, betweenDays, daySchema, type Verification } from '../../shared/contract/audit.ts';
import { readNotedHead } from '../audit/noted-head.ts';
import { UserError } from '../basics/errors.ts';
import { wrongFolder } from '../data-folder/folder.ts';
import type { Head } from '../store/audit.ts';
import type { Store } from '../store/store.ts';
import { writeNewFile } from './new-file.ts';
import { dataDirOption } from './options.ts';
import { readStore } from './read-store.ts';

interface VerifyOptions {
  dataDir: string;
  expect?: Head;
  json?: boolean;
}

interface ExportOptions {
  dataDir: string;
  from?: string;
  to?: string;
  who?: string;
  search?: string;
}

export function registerAudit(program: Command): void {
  const audit = program
    .command('audit')
    .description('check or export the audit trail, also while the engine runs');

  audit
    .command('verify')
    .description('find entries that were edited or removed')
    .addOption(dataDirOption())
    .option('--expect <head>', 'a head that an earlier run printed, which must still be there', parseHead)
    .option('--json', 'print JSON')
    .action(verify);

  audit
    .command('export')
    .description('write the entries to a spreadsheet, oldest first')
    .argument('<file>', 'a new .csv or .xlsx file')
    .addOption(dataDirOption())
    .option('--from <day>', 'the first day, as 2026-12-01', parseDay)
    .option('--to <day>', 'the last day', parseDay)
    .option('--who <name>', "only this person's entries")
    .option('--search <text>', 'only entries that hold this text')
    .action(exportTo);
}

async function verify({ dataDir, expect, json }: VerifyOptions): Promise<void> {
  const { verifyAudit } = await import('../audit/verify.ts');
  const found = await readTrail(dataDir, (store) => verifyAudit(store, dataDir, expect));
  console.log(json ? JSON.stringify(found) : describe(found));
  if (found.faultCount > 0) {
    throw new UserError(
      'The audit trail is not intact. Keep a copy of the data folder as it is, and compare the trail with a backup.',
    );
  }
}

function describe({ entries, head, faultCount, faults, restores }: Verification): string {
  return [
    `Entries checked: ${entries}`,
    ...faults.map((fault) => `Fault: ${fault}`),
    faultCount > faults.length && `Further faults: ${faultCount - faults.length}`,
    ...restores.map((restore) => `Note: ${restore}`),
    faultCount === 0 && 'The audit trail is intact.',
    head && `Head: ${head}`,
  ]
    .filter(Boolean)
    .join('\n');
}

async function exportTo(file: string, options: ExportOptions, command: Command): Promise<void> {
  const { dataDir, from, to, who, search = '' } = options;
  const format = auditFormatSchema.safeParse(extname(file).slice(1).toLowerCase()).data;
  if (!format) command.error("error: the file's name must end in .csv or .xlsx.");
  if (from && to && from > to) command.error('error: --from is after --to.');

  const { auditFile, auditRows } = await import('../audit/export.ts');
  const { csvLines } = await import('../spreadsheets/csv.ts');
  const filter = { search, actor: who, ...betweenDays(from, to) };
  const path = resolve(file);
  await readTrail(dataDir, async (store) => {
    if (format === 'csv') return writeNewFile(path, csvLines(auditRows(store, filter)));
    const workbook = await auditFile(store, filter, format);
    return writeNewFile(path, [new Uint8Array(await workbook.arrayBuffer())]);
  });
  console.log(`Made ${path}`);
}

async function readTrail<Value>(dataDir: string, read: (store: Store) => Promise<Value>): Promise<Value> {
  const value = await readStore(dataDir, read);
  if (value === null) throw wrongFolder(`There is no audit trail in ${dataDir}.`);
  return value;
}

function parseHead(text: string): Head {
  const head = readNotedHead(text);
  if (head) return head;
  throw new InvalidArgumentError(
    'Give it as "audit verify" printed it: a number, a colon and the whole hash.',
  );
}

function parseDay(text: string): string {
  if (daySchema.safeParse(text).success) return text;
  throw new InvalidArgumentError('Give a day as 2026-12-01.');
}
