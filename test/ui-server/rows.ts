import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { recordAudit } from '../../main/store/audit.ts';
import { EMBEDDED_LIMS as lims } from '../../main/store/connection.ts';
import { insertExport } from '../../main/store/exports.ts';
import { insertInjection, linkInjection, setSample } from '../../main/store/injections.ts';
import { insertInstrument } from '../../main/store/instruments.ts';
import { saveClient, saveOrder, saveSample } from '../../main/store/mirror.ts';
import { insertRow } from '../../main/store/prep-rows.ts';
import { saveSheet } from '../../main/store/prep-sheets.ts';
import { insertResult } from '../../main/store/results.ts';
import { insertRun, putInRun } from '../../main/store/runs.ts';
import { indexSome } from '../../main/store/search/indexing.ts';
import { Store } from '../../main/store/store.ts';
import { ORDER_STATUS } from '../../shared/lims/order-status.ts';
import { instrumentSettingsSchema } from '../../shared/settings.ts';
import { tempDir } from '../support/temp.ts';

export const SETTINGS = instrumentSettingsSchema.parse({
  name: 'ICP 1',
  folder: '/icp',
  category: 'metals',
  basis: 'sample',
});

export const sampleId = (number) => `S-${String(number).padStart(5, '0')}`;

export function orderOf(number, changes = {}) {
  const orderedAt = new Date(Date.UTC(2026, 0, 1, 0, number)).toISOString();
  const order = { id: `O-${number}`, limsId: null, clientId: 1, orderedAt, completedAt: null };
  return { ...order, statusId: ORDER_STATUS.completed, ...changes };
}

export function sampleOf(number, changes = {}) {
  const sample = {
    id: sampleId(number),
    orderId: `O-${number}`,
    name: 'Flower',
    limsId: null,
    regulatorId: null,
  };
  return { ...sample, packageIds: [], kinds: [], ...changes };
}

export function sheetOf(path) {
  return { instrumentId: 1, folder: '/icp', path, importedBy: null, hash: 'hash', warnings: [] };
}

export function prepRowOf(name) {
  return { name, at: 'A2', categories: null, preparation: null, prep: {}, weights: {} };
}

export function evaluationOf(nameInFile, injectionId) {
  const workings = { injectionIds: [injectionId], qcIds: [] };
  return { nameInFile, verdict: 'released', reason: null, version: '1', holds: [], workings };
}

/** Gives each of so many samples one row in every list, whose id is the sample's number. */
function fill(store, samples) {
  store.transaction(() => {
    const instrumentId = insertInstrument(store, SETTINGS);
    saveClient(store, lims, 1, 'Green Acres');
    for (let number = 1; number <= samples; number += 1) {
      const name = sampleId(number);
      const sample = { lims, sampleId: name };
      saveOrder(store, lims, orderOf(number));
      saveSample(store, lims, sampleOf(number));
      const file = { instrumentId, folder: '/icp', path: `run ${number}.csv`, hash: name, readWith: '{}' };
      insertExport(store, { ...file, status: 'read' });
      insertInjection(store, number, { identity: name, fingerprint: name, data: { sample: name } });
      linkInjection(store, number, number, 0);
      setSample(store, number, sample, 'name');
      putInRun(store, insertRun(store, instrumentId, { basis: 'file', label: file.path, startedAt: null }), [
        number,
      ]);
      insertResult(
        store,
        { instrumentId, category: 'metals', sample, originId: null },
        evaluationOf(name, number),
      );
      insertRow(store, saveSheet(store, undefined, sheetOf(`prep ${number}.csv`)), prepRowOf(name));
      recordAudit(store, {
        actor: 'Ada',
        subject: `result:${number}`,
        summary: 'Queued',
        after: { lead: number / 8 },
      });
    }
    store.run("UPDATE results SET state = 'delivered'");
  });
}

export function storeWith(samples) {
  const store = Store.open(join(tempDir(), 'bridge.sqlite'));
  onTestFinished(() => store.close());
  fill(store, samples);
  return store;
}

export function indexAll(store) {
  while (indexSome(store, 100));
}
