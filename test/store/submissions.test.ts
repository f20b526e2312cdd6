import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { openDatabase } from '../../main/data-folder/sqlite.ts';
import { FIRST_SCHEMA } from '../../main/store/migrations/first-schema.ts';
import { Store } from '../../main/store/store.ts';
import {
  insertSubmission,
  lastSubmission,
  recordReadBack,
  unverifiedSubmission,
} from '../../main/store/submissions.ts';
import { tempDir } from '../support/temp.ts';

const compounds = Array.from({ length: 150 }, (_, index) => ({ name: `Δ${index}`, value: `0.${index}0` }));
const body = { categories: { pesticides: { info_fields: { notes: 'µg/g 🌿' }, compounds } }, skip_coa: true };
const rawRead = `${JSON.stringify({ sample: body }, null, 1)}\r\n`;
const rawReadBack = `\t${rawRead}`;
const keyOf = (sampleId) => ({ lims: 'embedded', sampleId });

function open(path = join(tempDir(), 'bridge.sqlite')) {
  const store = Store.open(path);
  onTestFinished(() => store.close());
  return store;
}

it('gives back a submission and its reads to the letter, from a fraction of the space', () => {
  const store = open();
  const key = keyOf('S1');
  for (let count = 0; count < 10; count += 1) {
    insertSubmission(store, key, { rawRead, rule: 'fixed', body });
    recordReadBack(store, unverifiedSubmission(store, key).id, rawReadBack);
  }
  expect(unverifiedSubmission(store, key)).toBeUndefined();
  expect(lastSubmission(store, key)).toMatchObject({ rawRead, rule: 'fixed', body, rawReadBack });
  const bytes = store.count("SELECT sum(pgsize) AS count FROM dbstat WHERE name = 'submissions'");
  expect(bytes / 10).toBeLessThan(rawRead.length / 2);
});

it('reads the plain rows of the first version, and verifies one that it left unverified', () => {
  const path = join(tempDir(), 'bridge.sqlite');
  const first = openDatabase(path, [FIRST_SCHEMA]);
  const insert = first.prepare(
    "INSERT INTO submissions VALUES (NULL, 'embedded', ?, '2026-01-01', ?, 'report', ?, ?, ?, '[]')",
  );
  insert.run('verified', rawRead, JSON.stringify(body), rawReadBack, '2026-01-02');
  insert.run('unverified', rawRead, JSON.stringify(body), null, null);
  first.close();

  const store = open(path);
  expect(unverifiedSubmission(store, keyOf('verified'))).toBeUndefined();
  const left = unverifiedSubmission(store, keyOf('unverified'));
  expect(left).toMatchObject({ rawRead, body, rawReadBack: null });
  recordReadBack(store, left.id, rawReadBack);
  for (const id of ['verified', 'unverified'])
    expect(lastSubmission(store, keyOf(id))).toMatchObject({ rawRead, rule: 'report', body, rawReadBack });
});
