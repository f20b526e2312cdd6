import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { keepAuditHead } from '../../main/audit/keep-head.ts';
import { verifyAudit } from '../../main/audit/verify.ts';
import { connect } from '../../main/data-folder/driver.ts';
import { recordAudit } from '../../main/store/audit.ts';
import { Store } from '../../main/store/store.ts';
import { tempDir } from '../support/temp.ts';

const SILENT = { info() {}, warn() {}, error() {} };

export function numberedEntries(count) {
  return Array.from({ length: count }, (_, index) => ({
    summary: `Change ${index + 1}`,
    after: { n: index + 1 },
  }));
}

/** A data folder with these entries. Each `record` is like a run of the engine, from start to stop. */
export function makeTrail(entries = []) {
  const dataDir = tempDir();
  const store = Store.open(join(dataDir, 'bridge.sqlite'));
  onTestFinished(() => store.close());

  function record(more) {
    const stop = keepAuditHead(store, dataDir, SILENT);
    store.transaction(() => {
      for (const entry of more) recordAudit(store, { actor: 'Analyst A', subject: 'data', ...entry });
    });
    stop();
  }
  record(entries);
  return { dataDir, store, record, verify: (expected) => verifyAudit(store, dataDir, expected) };
}

/** As with a database editor, whose user has first removed the triggers. */
export function editByHand(dataDir, sql) {
  const database = connect(join(dataDir, 'bridge.sqlite'));
  for (const action of ['update', 'delete', 'replace'])
    database.exec(`DROP TRIGGER IF EXISTS audit_refuses_${action}`);
  database.exec(sql);
  database.close();
}
