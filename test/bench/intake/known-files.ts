import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dataPaths } from '../../../main/data-folder/folder.ts';
import { stampOf } from '../../../main/intake/watching/scan.ts';
import { rememberFile } from '../../../main/store/exports.ts';
import { listInstruments } from '../../../main/store/instruments.ts';
import { Store } from '../../../main/store/store.ts';

const FILES_A_DAY = 250;

/** Fills each folder of a stopped engine with files that it has on record as read. Returns their full paths. */
export function addKnownFiles(dataDir, countEach) {
  const store = Store.open(dataPaths(dataDir).database);
  const places = [];
  for (const { id: instrumentId, settings } of listInstruments(store)) {
    for (let index = 0; index < countEach; index += 1) {
      const day = `earlier-${Math.floor(index / FILES_A_DAY) + 1}`;
      if (index % FILES_A_DAY === 0) mkdirSync(join(settings.folder, day));
      places.push({ instrumentId, folder: settings.folder, path: `${day}/injection-${index}.csv` });
    }
  }

  const files = store.transaction(() =>
    places.map((place) => {
      const file = join(place.folder, place.path);
      writeFileSync(file, `${place.path}\n`);
      rememberFile(store, place, stampOf(statSync(file)));
      return file;
    }),
  );
  store.close();
  return files;
}
