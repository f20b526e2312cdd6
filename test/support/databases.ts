import { closeSync, openSync, statSync, writeSync } from 'node:fs';
import { connect } from '../../main/data-folder/sqlite.ts';

export const MEGABYTE = 2 ** 20;
const PAGE = 4096;

export const FILLED = `
  CREATE TABLE notes (id INTEGER PRIMARY KEY, text TEXT);
  WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2000)
  INSERT INTO notes SELECT i, printf('%0100d', i) FROM n`;

/** Overwrites one page of a closed database, half-way through it. */
export function damageMiddle(path) {
  const file = openSync(path, 'r+');
  writeSync(file, Buffer.alloc(PAGE, 0xab), 0, PAGE, Math.floor(statSync(path).size / PAGE / 2) * PAGE);
  closeSync(file);
}

/** The first column of each row. */
export function column(path, sql) {
  const database = connect(path, { readonly: true });
  try {
    return database.prepare(sql).pluck().all();
  } finally {
    database.close();
  }
}
