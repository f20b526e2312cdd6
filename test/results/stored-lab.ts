import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { parseExport } from '../../main/formats/index.ts';
import { readingSettingsOf } from '../../main/intake/read-file.ts';
import { recordExport } from '../../main/intake/recording/record-export.ts';
import { COMPOUNDS } from '../../main/local-lims/reference/compounds.ts';
import { Catalogues } from '../../main/results/catalogues.ts';
import { evaluateOrigins } from '../../main/results/evaluate.ts';
import { insertInstrument } from '../../main/store/instruments.ts';
import { saveSample, saveTestPackage } from '../../main/store/mirror.ts';
import { PREFERENCES, setPreference } from '../../main/store/preferences.ts';
import { Store } from '../../main/store/store.ts';
import { instrumentSettingsSchema } from '../../shared/settings.ts';
import { tempDir } from '../support/temp.ts';

const LIMS = 'embedded';
const START = Date.parse('2026-03-02T07:00:00Z');

const timeAt = (minute) => new Date(START + minute * 60_000).toISOString().slice(0, 19).replace('T', ' ');

/** A real store with one ICP and no engine. Each name such as `S-1001` is a sample once a file has it. */
export function storedLab(settings = {}) {
  const store = Store.open(join(tempDir(), 'bridge.sqlite'));
  onTestFinished(() => store.close());
  const review = { store, catalogues: new Catalogues(store) };
  const icp = { name: 'ICP', folder: '/exports', category: 'metals', basis: 'sample', ...settings };
  const instrumentId = insertInstrument(store, instrumentSettingsSchema.parse(icp));
  setPreference(store, PREFERENCES.compounds(LIMS), COMPOUNDS);
  saveTestPackage(store, LIMS, 1, ['metals']);

  /** As intake has it before the commit. Each injection is `{ name, minute, amounts }`. */
  function read(path, injections) {
    const rows = injections.flatMap(({ name, minute, amounts = { Lead: 1 } }) => {
      const sample = { id: name, orderId: '1', name, limsId: null, regulatorId: null, kinds: [] };
      if (name.startsWith('S-')) saveSample(store, LIMS, { ...sample, packageIds: [1] });
      const time = minute === undefined ? '' : timeAt(minute);
      return Object.entries(amounts).map(([analyte, amount]) => `${name},${analyte},${amount},ppm,${time}\n`);
    });
    const { readWith } = readingSettingsOf(store, instrumentId);
    return {
      source: { instrumentId, folder: icp.folder, path, hash: `${path} ${rows}`, readWith },
      stamp: `${rows.length}:2:3`,
      outcome: parseExport(Buffer.from(`Sample,Analyte,Result,Unit,Date\n${rows.join('')}`)),
    };
  }

  /** In one commit. Returns their origins. */
  function takeIn(...files) {
    const origins = files.flatMap(({ source, outcome }) => recordExport(store, source, outcome));
    evaluateOrigins(review, origins);
    return origins;
  }
  return { store, review, instrumentId, read, takeIn };
}
