import { mkdirSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { ORDER_STATUS } from '../../shared/lims/order-status.ts';
import { categoriesOf } from '../../shared/settings.ts';
import { addAnalyst } from '../analysts/roster.ts';
import { UserError } from '../basics/errors.ts';
import { dataPaths } from '../data-folder/folder.ts';
import type { Lab } from '../lab.ts';
import { BRIDGE } from '../store/audit.ts';
import { EMBEDDED_LIMS } from '../store/connection.ts';
import { getInstrument, listInstruments, listRemovedInstruments } from '../store/instruments.ts';
import { orderedTestsOf } from '../store/mirror.ts';
import { getPreference, PREFERENCES, setPreference } from '../store/preferences.ts';
import { DEMO_INSTRUMENTS } from './instruments.ts';
import { DEMO_LIMITS } from './limits.ts';

/** They have no PIN, so the demo never asks for one. */
const ANALYSTS = ['Demo analyst', 'Demo reviewer'];
const SAMPLES_IN_A_RUN = 4;
/** A run takes hours and a click takes none, so the first runs are dated back, lest they overlap. */
const BACKDATED_RUNS = 3;
const RUN_SPACING_MS = 8 * 60 * 60 * 1000;

/** Gives a new demo folder its instruments, limits and analysts. From there on it is an ordinary lab. */
export function setUpDemo({ store, dataDir, settings }: Lab): void {
  if (listInstruments(store).length + listRemovedInstruments(store).length > 0) return;
  const instruments = DEMO_INSTRUMENTS.map((instrument) =>
    instrument.settings(dataPaths(dataDir).demoExports),
  );
  for (const { folder } of instruments) mkdirSync(folder, { recursive: true });
  store.transaction(() => {
    settings.storeFile(BRIDGE, { instruments, limits: DEMO_LIMITS });
    for (const name of ANALYSTS) addAnalyst(store, BRIDGE, name, null);
  });
}

/** Plays the instrument: writes its next run, of samples that it has not measured yet, into its folder. */
export async function writeDemoExport(lab: Lab, instrumentId: number): Promise<string[]> {
  const { store, dataDir, connection } = lab;
  if (!lab.demo) throw new UserError('Made-up exports are written only in the demo lab.');
  const { settings } = getInstrument(store, instrumentId);
  const exportsDir = dataPaths(dataDir).demoExports;
  const instrument = DEMO_INSTRUMENTS.find((demo) => demo.settings(exportsDir).folder === settings.folder);
  if (!instrument)
    throw new UserError(`${settings.name} does not watch a demo folder, so no export can be written for it.`);

  await connection.caughtUpTo(Date.now());
  const runs = getPreference(store, PREFERENCES.demoRuns(instrumentId)) ?? [];
  const samples = samplesToTest(lab, categoriesOf(settings))
    .filter(({ id }) => !runs.flat().includes(id))
    .slice(0, SAMPLES_IN_A_RUN);
  if (samples.length === 0)
    throw new UserError(`${settings.name} has measured every sample. Create an order for more.`);

  const sampleIds = samples.map(({ id }) => id);
  setPreference(store, PREFERENCES.demoRuns(instrumentId), [...runs, sampleIds]);
  const run = {
    number: runs.length + 1,
    at: new Date(Date.now() - Math.max(BACKDATED_RUNS - runs.length, 0) * RUN_SPACING_MS),
    sampleIds,
    sampleNames: samples.map(({ name }) => name),
  };
  const files = instrument.write(run, settings);
  for (const { path, bytes } of files) {
    const target = join(settings.folder, path);
    await mkdir(dirname(target), { recursive: true });
    await writeFile(target, bytes);
  }
  return files.map(({ path }) => path);
}

/** Orders that are In Progress come first, so that the first run goes straight through. */
function samplesToTest({ store }: Lab, categories: string[]): { id: string; name: string }[] {
  return store
    .all<{ id: string; name: string }>(
      `SELECT samples.id, name FROM samples JOIN orders ON orders.lims = samples.lims AND orders.id = order_id
       WHERE samples.lims = ? AND status_id IN (?, ?) ORDER BY status_id DESC, samples.id`,
      EMBEDDED_LIMS,
      ORDER_STATUS.inProgress,
      ORDER_STATUS.placed,
    )
    .filter(({ id }) => {
      const ordered = orderedTestsOf(store, { lims: EMBEDDED_LIMS, sampleId: id });
      return ordered.categories.some((category) => categories.includes(category));
    });
}
