import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/fetch';
import { duration, median, ratioRow, timed } from './figures.ts';
import { addKnownFiles } from './intake/known-files.ts';
import { instrumentFor, PANELS, reportOf, saveReport } from './intake/lab.ts';
import { startEngine } from './intake/processes.ts';
import { until } from './product.ts';
import type { Row, Suite } from './suite.ts';

const TURNS = 7;

export async function measure({ dir, scaled, nodeArgs }: Suite): Promise<Row[]> {
  const instrument = instrumentFor(join(dir, 'exports'), PANELS[0], 1);
  const dataDir = join(dir, 'data');
  const instruments = [instrument.settings];
  await (await startEngine(dataDir, { instruments, nodeArgs: [] })).stop();
  const files = addKnownFiles(dataDir, scaled(100_000));
  const accessedAt = files.map((file) => statSync(file).atimeMs);

  const engine = await startEngine(dataDir, { instruments, nodeArgs });
  const rescan = await rescanner(engine.url);
  const times = { rescan: [], floor: [] };
  for (let turn = 0; turn < TURNS; turn += 1) {
    times.floor.push(await timed(() => listAndStat(instrument.settings.folder)));
    times.rescan.push(await rescan());
  }

  // It also shows that the scans do look at the folder.
  await engine.watchStalls();
  saveReport(instrument, reportOf(instrument, 0, { name: 'New' }));
  await rescan();
  await engine.untilRows('exports', 1);
  const { longestStallMs } = await engine.figures();
  const exportCount = engine.store.count('SELECT count(*) AS count FROM exports');
  await engine.stop();
  if (exportCount !== 1) throw new Error(`${exportCount} files were taken in, and only one is new.`);

  const count = files.length.toLocaleString('en');
  return [
    ratioRow(`Rescanning ${count} unchanged files`, median(times.rescan), median(times.floor), 1.5),
    filesReadRow(files, accessedAt),
    { measure: "The event loop's longest stall when one file is added", figure: duration(longestStallMs) },
  ];
}

/** Waits for the first scan. What it returns times another, from Sync now to the folder's last good scan. */
async function rescanner(url) {
  const { origin, hash } = new URL(url);
  const headers = { authorization: `Bearer ${new URLSearchParams(hash.slice(1)).get('token')}` };
  const { overview } = createORPCClient(new RPCLink({ url: `${origin}/rpc`, headers }));
  const scanAfter = (time) =>
    until('a scan', async () => {
      const { state, lastScanAt } = (await overview.get()).instruments[0].health;
      return state === 'watching' && Date.parse(lastScanAt) > time && Date.parse(lastScanAt);
    });

  await scanAfter(0);
  return async () => {
    const askedAt = Date.now();
    await overview.syncNow();
    return (await scanAfter(askedAt)) - askedAt;
  };
}

function listAndStat(folder) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) listAndStat(folder + sep + entry.name);
    else statSync(folder + sep + entry.name);
  }
}

/** By the files' access times, where reading one shows that the file system keeps them. */
function filesReadRow(files, accessedAt) {
  const measure = 'Unchanged files that were read';
  const wasRead = (file, index) => statSync(file).atimeMs !== accessedAt[index];
  const count = files.filter(wasRead).length;
  readFileSync(files[0]);
  if (!wasRead(files[0], 0)) return { measure, figure: 'This disk keeps no access times', goal: '0' };
  return { measure, figure: String(count), goal: '0', met: count === 0 };
}
