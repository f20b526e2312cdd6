import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { until } from '../bench/product.ts';
import { productProcess } from '../faults/process.ts';
import { ANALYST, clientWithPins, PINS } from '../support/bench.ts';
import { limsUser } from '../support/lims.ts';

const PLACED = 2;
const HEADINGS = 'Sample,Analyte,Result,Unit';
const LEFT_OUT = /^(logs|backups)\b|\.lock$/;

const LIMITS = {
  classes: [],
  tables: [{ name: 'Metals', category: 'metals', limits: [{ analyte: 'lead', limit: '0.50', unit: 'ppm' }] }],
};

/** A day's work of a small lab, with a result in each state. data-folders.test.ts says what must come of it. */
async function work(ui, lims, exportsDir) {
  const analyst = ANALYST;
  const write = (path, ...lines) => writeFileSync(join(exportsDir, path), `${lines.join('\r\n')}\r\n`);
  const resultsIn = async (state) => (await ui.results.list({ states: [state] })).items;
  const counted = (results) =>
    until(JSON.stringify(results), async () => {
      const { counts } = await ui.overview.get();
      return Object.entries(results).every(([state, count]) => counts.results[state] === count);
    });
  async function decide(nameInFile, decision) {
    const { id } = (await resultsIn('held')).find((result) => result.nameInFile === nameInFile);
    const { version } = await ui.results.get({ id });
    await ui.results.decide({ id, version, analyst, pin: PINS[analyst], decision });
  }

  await ui.analysts.add({ analyst, name: analyst, newPin: PINS[analyst] });
  await ui.limits.save({ analyst, version: (await ui.limits.get()).version, limits: LIMITS });
  for (const [name, settings] of Object.entries({
    HPLC: { category: 'cannabinoids', basis: 'vial', release: 'review' },
    ICP: { category: 'metals', basis: 'sample', reportUnit: 'ppm', actionLimits: true },
  })) {
    const folder = join(exportsDir, name);
    mkdirSync(folder, { recursive: true });
    await ui.settings.saveInstrument({ analyst, settings: { name, folder, ...settings } });
  }

  const published = await lims.order({ lims_id: 'PUBLISHED', tests: ['Cannabinoids', 'Metals'] });
  const parked = await lims.order({ lims_id: 'PARKED' });
  await lims.order({ lims_id: 'WAITING', statusId: PLACED });
  for (const lims_id of ['HELD', 'REJECTED']) await lims.order({ lims_id });
  await lims.submit(parked.id, {
    metals: {
      info_fields: { input_units: 'ppm', report_units: 'ppm' },
      compounds: [{ name: 'lead', value: 0.3 }],
    },
  });
  await ui.overview.syncNow();

  const prep =
    'Sample,Test,Mass (g),Volume (mL),Dilution\nPUBLISHED,Potency,0.2,40,20\nREJECTED,Potency,0.2,40,20\n';
  await ui.prep.import({ analyst, file: new File([prep], 'prep.csv') });
  write('HPLC/potency.csv', HEADINGS, 'PUBLISHED,THCA,52.40,ug/mL', 'REJECTED,THCA,12,ug/mL');
  const metals = [
    'PUBLISHED,Lead,213,ppb',
    'PARKED,Lead,0.1,ppm',
    'WAITING,Lead,0.25,ppm',
    'HELD,Lead,0.75,ppm',
  ];
  write('ICP/metals.csv', HEADINGS, ...metals, 'NO-SUCH-SAMPLE,Lead,0.1,ppm');
  write('ICP/notes.txt', 'The torch was changed today.');
  await counted({ held: 4, queued: 1, delivered: 1, parked: 1 });

  await decide('PUBLISHED', { kind: 'approve' });
  await decide('REJECTED', { kind: 'reject', reason: 'The vial was cracked' });
  await counted({ held: 2, delivered: 2 });
  const { version } = await ui.publishing.preview({ sampleId: published.id });
  await ui.publishing.publish({ sampleId: published.id, version, analyst });
  await until('the refusal', async () => (await ui.overview.get()).counts.exports.refused === 1);
}

/** Runs the built engine on a new data folder, and returns that folder as a zip file, as a kill left it. */
export async function makeFolder(dataDir, exportsDir) {
  const args = ['run', '--no-open', '--port', '0', '--data-dir', dataDir];
  const engine = productProcess('The engine', args, { onCrash: console.error });
  await engine.start();
  try {
    const ui = clientWithPins(engine.url);
    const key = JSON.parse(readFileSync(join(dataDir, 'lims-keys.json'), 'utf8')).lab;
    await work(ui, limsUser((await ui.overview.get()).connection.url, key), exportsDir);
  } finally {
    await engine.end();
  }
  const names = readdirSync(dataDir, { recursive: true })
    .filter((name) => !LEFT_OUT.test(name) && statSync(join(dataDir, name)).isFile())
    .map((name) => name.replaceAll('\\', '/'));
  return zipSync(Object.fromEntries(names.map((name) => [name, readFileSync(join(dataDir, name))])), {
    level: 9,
  });
}
