import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hashOf } from '../../../main/basics/digest.ts';
import { moveDurably } from '../../../main/data-folder/durable.ts';
import { connect } from '../../../main/data-folder/sqlite.ts';
import { parseExport } from '../../../main/formats/index.ts';

const TABLES = ['exports', 'injections', 'results', 'deliveries'];

/**
 * Reads, hashes, archives and parses each file, and commits one row for it in each of four tables with no
 * index. Nothing is matched, calculated or checked.
 */
export function takeInBarely(dir, files, options) {
  mkdirSync(dir);
  const database = connect(join(dir, 'floor.sqlite'));
  database.pragma('journal_mode = WAL');
  database.pragma('synchronous = FULL');
  const [exports, injections, results, deliveries] = TABLES.map((table) => {
    database.exec(`CREATE TABLE ${table} (id INTEGER PRIMARY KEY, name TEXT, data TEXT)`);
    return database.prepare(`INSERT INTO ${table} (name, data) VALUES (?, ?)`);
  });
  const insert = database.transaction((file, hash, parsed) => {
    exports.run(file, hash);
    for (const injection of parsed.injections) {
      const values = JSON.stringify(injection.readings.map(({ analyte, value }) => ({ analyte, value })));
      injections.run(injection.sample, JSON.stringify(injection));
      results.run(injection.sample, values);
      deliveries.run(injection.sample, values);
    }
  });

  for (const file of files) {
    const bytes = readFileSync(file);
    const hash = hashOf(bytes);
    writeFileSync(join(dir, 'draft'), bytes, { flush: true });
    moveDurably(join(dir, 'draft'), join(dir, hash));
    const outcome = parseExport(bytes, options);
    if (outcome.status !== 'read') throw new Error(`${file} was refused: ${outcome.reason}`);
    insert(file, hash, outcome.parsed);
  }
  database.close();
}
