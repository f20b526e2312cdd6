import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { writeHeadFile } from '../../../main/audit/head-file.ts';
import { backupOf, backupsFolder } from '../../../main/data-folder/backup-files.ts';
import { connect, type Database } from '../../../main/data-folder/driver.ts';
import { type DatabaseName, databasePath } from '../../../main/data-folder/folder.ts';
import { hashOf } from '../../../main/store/audit.ts';
import { indexSome } from '../../../main/store/search/indexing.ts';
import { Store } from '../../../main/store/store.ts';
import { BRIDGE_TABLES, type CopiedTable, LIMS_TABLES } from './copied-tables.ts';
import { SERIAL_PREFIXES, serial } from './made-up.ts';
import type { Shift } from './shift.ts';

const BATCHES_AT_ONCE = 100;
const CHANGING = new RegExp(
  String.raw`\d{4}(LAB)(\d{4})|(${SERIAL_PREFIXES.join('|')})(\d{6})|\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d`,
  'gi',
);

/** One shift's rows, under new IDs and dates. */
interface Copy {
  number: number;
  from: 'open' | 'closed';
  copied(text: string | null): string | null;
}

/** Makes the data folder of a lab that has worked so many shifts, of which the last few are still open. */
export function multiply(shift: Shift, dataDir: string, shifts: { all: number; open: number }) {
  const copies = Array.from({ length: shifts.all }, (_, number): Copy => {
    const shiftsAgo = shifts.all - 1 - number;
    const from = shiftsAgo < shifts.open ? 'open' : 'closed';
    return { number, from, copied: copierOf(shift, number, shiftsAgo * shift.lengthMs) };
  });
  cpSync(shift.empty, dataDir, { recursive: true });

  fill(shift, dataDir, 'lims', (database) => copyTables(database, LIMS_TABLES, copies));
  fill(shift, dataDir, 'bridge', (database) => {
    copyTables(database, BRIDGE_TABLES, copies);
    writeHeadFile(dataDir, copyAudit(database, copies));
    database.exec(
      "INSERT OR REPLACE INTO preferences SELECT * FROM open.preferences WHERE name GLOB 'mirror *'",
    );
  });
  indexWhole(dataDir);
}

/** As the engine does bit by bit while the work comes in. */
export function indexWhole(dataDir: string) {
  const store = Store.open(databasePath(dataDir, 'bridge'));
  while (indexSome(store, BATCHES_AT_ONCE));
  store.close();
}

function copierOf(shift: Shift, number: number, agoMs: number): Copy['copied'] {
  const earlier = (time: number) => new Date(time - agoMs).toISOString();
  const month = earlier(Date.now()).slice(2, 7).replace('-', '');

  function changed(text: string, lab?: string, order?: string, prefix?: string, digits?: string) {
    if (lab) return month + lab + String(Number(order) + number * shift.orders).padStart(4, '0');
    if (prefix) return serial(prefix, Number(digits) + number * shift.samples);
    return earlier(Date.parse(`${text}Z`)).slice(0, text.length);
  }

  const known = new Map<string, string>();
  function remembered(text: string, lab?: string, order?: string, prefix?: string, digits?: string) {
    if (!known.has(text)) known.set(text, changed(text, lab, order, prefix, digits));
    return known.get(text);
  }
  return (text) => text?.replace(CHANGING, remembered) ?? null;
}

function fill(shift: Shift, dataDir: string, name: DatabaseName, work: (database: Database) => void) {
  const path = databasePath(dataDir, name);
  const database = connect(path);
  // Nothing is timed here, and a crash loses only made-up data. The product sets its own mode at each start.
  database.exec('PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; PRAGMA cache_size = -400000');
  for (const from of ['open', 'closed'])
    database.prepare(`ATTACH ? AS ${from}`).run(databasePath(shift[from], name));
  database.transaction(work)(database);
  database.close();

  // Stands for today's backup, which would otherwise begin 10 s into the measuring.
  mkdirSync(backupsFolder(dataDir), { recursive: true });
  writeFileSync(backupOf(path, 'daily', new Date().toISOString()).path, '');
}

function copyTables(database: Database, tables: CopiedTable[], copies: Copy[]) {
  let current = copies[0];
  database.function('copied', (text: string | null) => current.copied(text));
  for (const table of tables) {
    const inserts = { open: insertOf(database, table, 'open'), closed: insertOf(database, table, 'closed') };
    for (current of copies) inserts[current.from].run({ copy: BigInt(current.number) });
  }
}

function insertOf(database: Database, { name, ids = {}, texts = [], sql = {} }: CopiedTable, from: string) {
  const columns = database.pragma(`main.table_info(${name})`).map((column) => column.name);
  const values = columns.map((column) => {
    if (column in ids) return `${column} + @copy * ${lastIdOf(database, ids[column])}`;
    return sql[column] ?? (texts.includes(column) ? `copied(${column})` : column);
  });
  return database.prepare(`INSERT INTO main.${name} (${columns}) SELECT ${values} FROM ${from}.${name}`);
}

function lastIdOf(database: Database, table: string): number {
  return database.prepare(`SELECT max(rowid) FROM closed.${table}`).pluck().get();
}

/** Row by row, since each entry's hash rests on the one before. Returns the head. */
function copyAudit(database: Database, copies: Copy[]) {
  let head = database.prepare('SELECT id, hash FROM main.audit ORDER BY id DESC LIMIT 1').get();
  const entriesIn = (from: string) =>
    database.prepare(`SELECT * FROM ${from}.audit WHERE id > ?`).all(head.id);
  const entries = { open: entriesIn('open'), closed: entriesIn('closed') };
  const steps = { result: lastIdOf(database, 'results'), prep: lastIdOf(database, 'prep_sheets') };
  const insert = database.prepare(
    'INSERT INTO main.audit VALUES (@id, @at, @actor, @subject, @summary, @before, @after, @hash)',
  );

  for (const { number, from, copied } of copies) {
    // Most of the text is figures, with no ID to look for.
    const withOwnIds = (json: string | null) => (json?.includes('LAB') ? copied(json) : json);
    const countedOn = (_subject, kind, id) => `${kind}:${Number(id) + number * steps[kind]}`;
    for (const { at, actor, subject, summary, before, after } of entries[from]) {
      const row = {
        id: head.id + 1,
        at: copied(at),
        actor,
        subject: copied(subject).replace(/^(result|prep):(\d+)$/, countedOn),
        summary: copied(summary),
        before: withOwnIds(before),
        after: withOwnIds(after),
      };
      head = { id: row.id, hash: hashOf(row, head.hash) };
      insert.run({ ...row, hash: head.hash });
    }
  }
  return head;
}
