import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { connect, openDatabase } from '../../main/data-folder/sqlite.ts';
import { MIGRATIONS as LIMS_MIGRATIONS } from '../../main/local-lims/database/migrations.ts';
import { MIGRATIONS } from '../../main/store/migrations/index.ts';
import { ANALYST, PINS, startEngine } from '../support/bench.ts';
import { limsUser } from '../support/lims.ts';
import { readPdf } from '../support/read-pdf.ts';
import { tempDir } from '../support/temp.ts';

/** Each was made by the version of its time, from make-folder.ts, and is never made again. */
const ZIPS = join(import.meta.dirname, 'folders');
const FOLDERS = readdirSync(ZIPS);
const DATABASES = { 'bridge.sqlite': MIGRATIONS, 'lims.sqlite': LIMS_MIGRATIONS };

function unpack(zip) {
  const dataDir = tempDir();
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync(join(ZIPS, zip))))) {
    mkdirSync(dirname(join(dataDir, name)), { recursive: true });
    writeFileSync(join(dataDir, name), bytes);
  }
  return dataDir;
}

function read(database, look) {
  try {
    return look(database);
  } finally {
    database.close();
  }
}

const schemaOf = (database) => database.prepare('SELECT name, sql FROM sqlite_schema ORDER BY name').all();

function rowsOf(database) {
  const tables = database
    .pragma('table_list')
    .filter(({ type, name }) => type === 'table' && !/^sqlite_/.test(name));
  return Object.fromEntries(
    tables.map(({ name }) => [name, database.prepare(`SELECT * FROM ${name}`).all()]),
  );
}

test('there is a folder of the present format, for the next migration to be tested on', () => {
  const present = Object.values(DATABASES).map((migrations) => migrations.length);
  const versionsIn = (dataDir) =>
    Object.keys(DATABASES).map((name) =>
      read(connect(join(dataDir, name)), (database) => database.pragma('user_version', { simple: true })),
    );
  expect(FOLDERS.map(unpack).map(versionsIn)).toContainEqual(present);
});

describe.for(FOLDERS)('%s', (zip) => {
  test.for(Object.entries(DATABASES))(
    '%s keeps every row, and gets the tables of a new one',
    ([name, migrations]) => {
      const path = join(unpack(zip), name);
      const before = read(connect(path, { readonly: true }), rowsOf);
      expect(before.orders).toHaveLength(5);
      read(openDatabase(path, migrations), (database) => {
        expect(rowsOf(database)).toMatchObject(before);
        expect(database.pragma('foreign_key_check')).toEqual([]);
        expect(schemaOf(database)).toEqual(read(openDatabase(join(tempDir(), name), migrations), schemaOf));
      });
    },
  );

  test('it opens whole, and the work in it goes on', async () => {
    const dataDir = unpack(zip);
    const { ui } = await startEngine(dataDir);
    const { counts, connection, instruments } = await ui.overview.get();
    expect(instruments.map(({ name }) => name)).toEqual(['HPLC', 'ICP']);
    expect(counts).toEqual({
      exports: { read: 2, refused: 1 },
      results: { held: 2, queued: 1, delivered: 2, parked: 1 },
    });
    const states = ['held', 'queued', 'delivered', 'parked', 'rejected'];
    const find = async (search) => (await ui.results.list({ states, search })).items;
    expect(await find('held')).toMatchObject([{ holds: [{ code: 'fails-limit' }] }]);
    expect(await find('no-such')).toMatchObject([{ holds: [{ code: 'unmatched-sample' }] }]);
    expect(await find('rejected')).toMatchObject([
      { state: 'rejected', reason: expect.stringContaining('The vial was cracked') },
    ]);
    expect(await ui.audit.verify()).toMatchObject({ faults: [] });
    expect((await ui.audit.list({ search: 'cracked' })).items).toMatchObject([{ actor: ANALYST }]);
    expect((await ui.prep.rows({})).total).toBe(2);

    // 52.40 µg/mL × 40 mL × 20 ÷ 0.2 g = 209.6 mg/g
    const potency = (await find('published')).find(({ category }) => category === 'cannabinoids');
    const trace = await ui.trace.get({ id: potency.id });
    expect([trace.warning, JSON.stringify(trace.sections)]).toEqual([null, expect.stringContaining('20.96')]);
    expect(trace.files.map(({ kind }) => kind)).toEqual(['Export', 'Prep sheet']);
    for (const { hash } of trace.files) {
      const bytes = Buffer.from(await (await ui.trace.file({ id: potency.id, hash })).arrayBuffer());
      expect(createHash('sha256').update(bytes).digest('hex')).toBe(hash);
    }
    const ownerId = potency.sample.id;
    const [coa] = (await ui.orders.readSample({ sampleId: ownerId })).files;
    const pages = await readPdf(await (await ui.orders.download({ ...coa, ownerId })).arrayBuffer());
    expect(pages.map(({ text }) => text).join()).toMatch(/20\.96.*0\.213/s);

    const lims = limsUser(
      connection.url,
      JSON.parse(readFileSync(join(dataDir, 'lims-keys.json'), 'utf8')).lab,
    );
    const [[waiting], [parked]] = [await find('waiting'), await find('parked')];
    await lims.act((await lims.sample(waiting.sample.id)).order_id, 'verify');
    await expect.poll(() => lims.draft(waiting.sample.id)).toEqual({ metals: { lead: 0.25 } });
    expect(await lims.draft(parked.sample.id)).toEqual({ metals: { lead: 0.3 } });
    expect(await ui.analysts.signIn({ analyst: ANALYST, pin: PINS[ANALYST] })).toHaveProperty('token');
  });
});
