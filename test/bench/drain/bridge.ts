import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { dataPaths } from '../../../main/data-folder/folder.ts';
import { Store } from '../../../main/store/store.ts';
import { whileRunning } from '../product.ts';
import { exportText, limitTables, PANEL } from './panel.ts';

const SAMPLES_PER_EXPORT = 50;
const LONGEST_STALL_MS = 120_000;

/** A PC with an instrument for each test of the panel, whose folders hold the samples' exports. */
export function setUpBridge({ dir, url, key, sampleIds }) {
  const instruments = PANEL.map((test) => {
    const folder = join(dir, 'exports', test.category);
    mkdirSync(folder, { recursive: true });
    for (let first = 0; first < sampleIds.length; first += SAMPLES_PER_EXPORT) {
      const text = exportText(sampleIds.slice(first, first + SAMPLES_PER_EXPORT), test);
      writeFileSync(join(folder, `run-${first}.csv`), text);
    }
    const { test: name, category, unit: reportUnit, limit } = test;
    return { name, folder, category, reportUnit, basis: 'sample', actionLimits: limit !== undefined };
  });
  const settings = join(dir, 'settings.json');
  const limits = { tables: limitTables() };
  writeFileSync(settings, JSON.stringify({ lims: { url, readBack: 'report' }, instruments, limits }));

  const dataDir = join(dir, 'bridge');
  const args = ['run', '--data-dir', dataDir, '--settings', settings, '--port', '0', '--no-open'];
  const env = { ASSAY_BRIDGE_API_KEY: key.apiKey, ASSAY_BRIDGE_API_SECRET: key.apiSecret };

  async function reading(work) {
    const store = Store.openToRead(dataPaths(dataDir).database);
    try {
      return await work(store);
    } finally {
      store.close();
    }
  }

  return {
    /** Runs the engine until every result is in that state, and returns when it was seen to be. */
    runUntilAll: (state, nodeArgs) =>
      whileRunning({ args, nodeArgs, env }, () =>
        reading((store) => untilResults(store, state, sampleIds.length * PANEL.length)),
      ),
    bytesOfTable: (name) =>
      reading((store) => store.count('SELECT sum(pgsize) AS count FROM dbstat WHERE name = ?', name)),
  };
}

async function untilResults(store, state, wanted) {
  let last = { count: 0, at: performance.now() };
  while (last.count < wanted) {
    await sleep(50);
    const count = store.count('SELECT count(*) AS count FROM results WHERE state = ?', state);
    if (count > last.count) last = { count, at: performance.now() };
    if (performance.now() - last.at > LONGEST_STALL_MS)
      throw new Error(`Only ${count} of ${wanted} results came to be ${state}.`);
  }
  return last.at;
}
