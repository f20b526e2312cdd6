import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openDatabase } from '../../main/data-folder/sqlite.ts';
import { FIRST_SCHEMA } from '../../main/store/migrations/first-schema.ts';
import { firstTimeFrom, headingsBetween } from '../../main/store/sequence.ts';
import { Store } from '../../main/store/store.ts';
import { tempDir } from '../support/temp.ts';

const AT = '2026-03-02T07:00:00';

function upgradedStore() {
  const path = join(tempDir(), 'bridge.sqlite');
  const data = { sample: 'CCV', sampleId: null, kind: 'qc', kindFrom: 'name', acquiredAt: AT, readings: [] };
  openDatabase(path, [FIRST_SCHEMA])
    .exec(`INSERT INTO instruments VALUES (1, 1, '{}', NULL);
      INSERT INTO exports (id, instrument_id, folder, path, read_with, received_at, status, warnings)
        VALUES (1, 1, '/exports', 'run.csv', '{}', '${AT}', 'read', '[]');
      INSERT INTO injections (id, origin_id, instrument_id, export_id, identity, fingerprint, data)
        VALUES (1, 1, 1, 1, 'a', 'b', '${JSON.stringify(data)}')`)
    .close();
  const store = Store.open(path);
  onTestFinished(() => store.close());
  return store;
}

test('injections from before the index are found in their run', () => {
  const store = upgradedStore();
  expect(firstTimeFrom(store, 1, '2026-03-01T00:00:00')).toBe(AT);
  expect(headingsBetween(store, 1, AT, AT)).toMatchObject([
    { id: 1, originId: 1, name: 'CCV', kind: 'qc', kindFrom: 'name', acquiredAt: AT, path: 'run.csv' },
  ]);
});

test("a run is found without opening any injection's readings", () => {
  const store = upgradedStore();
  const spies = [vi.spyOn(store, 'get'), vi.spyOn(store, 'all')];
  firstTimeFrom(store, 1, AT);
  headingsBetween(store, 1, AT, AT);
  for (const [sql, ...parameters] of spies.map((spy) => spy.mock.calls[0])) {
    const [{ detail }] = store.all(`EXPLAIN QUERY PLAN ${sql}`, ...parameters);
    expect(detail).toContain('COVERING INDEX injection_headings');
  }
});
