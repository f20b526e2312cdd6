import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { importTypeScript } from './lib/import-typescript.js';
import { prepare } from './lib/prepare.js';
import { runScript } from './lib/processes.js';

const USAGE = 'Usage: npm run soak -- [--seed N] [--read-back report|fixed] [--rounds N]';
const FINDINGS = ['lost', 'erased', 'altered'];

function readOptions() {
  const { values } = parseArgs({
    options: {
      seed: { type: 'string', default: '1' },
      'read-back': { type: 'string', default: 'report' },
      rounds: { type: 'string', default: '50' },
    },
  });
  const { seed, 'read-back': readBack, rounds } = values;
  const isValid =
    /^\d{1,9}$/.test(seed) && /^[1-9]\d{0,2}$/.test(rounds) && /^(report|fixed)$/.test(readBack);
  if (!isValid) throw new Error(USAGE);
  return { seed: Number(seed), readBack, rounds: Number(rounds) };
}

function printFigures(outcome) {
  const sum = (counts) => Object.values(counts).reduce((total, count) => total + count, 0);
  const { results, delivered, parked, calls, wrongClockCalls, staleWrites, faults, kills } = outcome;

  console.log(`${calls} calls, ${wrongClockCalls} of them signed by the wrong clock`);
  console.log(`${sum(faults.write) + sum(faults.read)} faults`);
  for (const [name, onWrites] of Object.entries(faults.write))
    console.log(`  ${name}: ${onWrites} writes, ${faults.read[name]} reads`);
  console.log(`${sum(kills)} SIGKILLs`);
  for (const [moment, count] of Object.entries(kills)) console.log(`  ${moment}: ${count}`);
  console.log(`${staleWrites} stale writes wiped out values that the LIMS held`);

  for (const finding of FINDINGS) for (const line of outcome[finding]) console.log(`${finding}: ${line}`);
  const counts = FINDINGS.map((finding) => `${outcome[finding].length} ${finding}`).join(', ');
  console.log(`${results} results, ${delivered} delivered: ${counts}, ${parked} parked`);
}

await runScript(async () => {
  const options = readOptions();
  await prepare();
  const { soak } = await importTypeScript('test/faults/soak.ts');

  const dir = mkdtempSync(join(tmpdir(), 'assay-bridge-soak-'));
  const started = performance.now();
  const elapsed = () => `${Math.round((performance.now() - started) / 1000)} s`;
  console.log(`Seed ${options.seed}, read-back rule ${options.readBack}, in ${dir}`);
  const onRound = (round) => console.log(`Round ${round} of ${options.rounds}, ${elapsed()}`);
  const outcome = await soak({ ...options, dir, onRound });
  console.log(`Ended after ${elapsed()}`);
  printFigures(outcome);

  const { failure, parked, delivered, results } = outcome;
  const isFaulty = FINDINGS.some((finding) => outcome[finding].length > 0) || parked > 0;
  if (failure || isFaulty || delivered !== results)
    throw new Error(`${failure ?? 'The audit failed'}. The databases and logs are kept in ${dir}`);
  rmSync(dir, { recursive: true });
});
