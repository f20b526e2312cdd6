import { statSync } from 'node:fs';
import { join } from 'node:path';
import { dataPaths } from '../../main/data-folder/folder.ts';
import { Store } from '../../main/store/store.ts';
import { duration, ratioRow, timed } from './figures.ts';
import { takeInBarely } from './intake/backlog-floor.ts';
import { PANELS, reportOf, saveReport, tenInstruments } from './intake/lab.ts';
import { labWithLimsAway } from './intake/lims-away.ts';
import { memoryRow } from './intake/processes.ts';
import type { Row, Suite } from './suite.ts';

const LONGEST_STALL_MS = 100;
const LARGEST_COLUMNS = [
  'results.packed_workings',
  'release_records.packed_record',
  'injections.data',
  'deliveries.payload',
  'audit.after',
];

/** Each sample has a file from one of the two instruments of each of five tests. */
export async function measure({ dir, scaled, nodeArgs }: Suite): Promise<Row[]> {
  const instruments = tenInstruments(join(dir, 'exports'));
  const lab = await labWithLimsAway(join(dir, 'backlog'), instruments, scaled(2000));
  const files = lab.sampleIds.flatMap((name, index) =>
    instruments
      .filter(({ settings }) => settings.name.endsWith(`-${(index % 2) + 1}`))
      .map((instrument) => saveReport(instrument, reportOf(instrument, Math.floor(index / 2), { name }))),
  );

  const { decimalMark, dateOrder } = instruments[0].settings;
  const cpuBefore = process.cpuUsage();
  const floorMs = await timed(() => takeInBarely(join(dir, 'floor'), files, { decimalMark, dateOrder }));
  const { user, system } = process.cpuUsage(cpuBefore);
  const { ms, cpuMs, longestStallMs, peakBytes } = await lab.takeIn(files.length, PANELS, nodeArgs);
  const megabytes = statSync(dataPaths(lab.dataDir).database).size / 1e6;
  return [
    ratioRow(`A backlog of ${files.length.toLocaleString('en')} exports, to queued`, ms, floorMs, 2),
    {
      measure: "The engine's CPU time for it, in all threads",
      figure: duration(cpuMs),
      floor: duration((user + system) / 1000),
    },
    stallRow("The event loop's longest stall during the backlog", longestStallMs),
    memoryRow('Memory of the engine, at its peak in the backlog', peakBytes, 400),
    {
      measure: 'The database for 1,000 samples of 150 analytes, before any is sent',
      figure: `${((megabytes / lab.sampleIds.length) * 1000).toFixed(0)} MB`,
    },
    { measure: 'Of that, in its largest columns', figure: columnSizes(lab) },
  ];
}

function columnSizes({ dataDir, sampleIds }): string {
  const store = Store.openToRead(dataPaths(dataDir).database);
  const sizes = LARGEST_COLUMNS.map((name) => {
    const [table, column] = name.split('.');
    const bytes = store.count(`SELECT sum(octet_length(${column})) AS count FROM ${table}`);
    return `\`${name}\` ${(bytes / sampleIds.length / 1000).toFixed(0)} MB`;
  });
  store.close();
  return sizes.join(', ');
}

function stallRow(measure, ms) {
  return { measure, figure: duration(ms), goal: `< ${LONGEST_STALL_MS} ms`, met: ms < LONGEST_STALL_MS };
}
