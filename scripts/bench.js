import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir, totalmem, type } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { prepare } from './lib/prepare.js';
import { runNode, runScript } from './lib/processes.js';
import { fromRoot } from './lib/root.js';

const SUFFIX = '.bench.ts';
const SUITES = readdirSync(fromRoot('test/bench'))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const USAGE = `Usage: npm run bench -- [${SUITES.join('|')}]... [--scale N] [--profile]`;

function readOptions() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { scale: { type: 'string', default: '1' }, profile: { type: 'boolean', default: false } },
  });
  const scale = Number(values.scale);
  if (!(scale > 0) || positionals.some((name) => !SUITES.includes(name))) throw new Error(USAGE);
  return { suites: positionals.length > 0 ? positionals : SUITES, scale, profile: values.profile };
}

/** Bundled as the product is, since a loader of TypeScript would slow every call between modules. */
async function bundle(suite) {
  const { build } = await import('esbuild');
  // Two folders down, like the source, so that paths relative to it still hold.
  const outfile = fromRoot('.bench/build', `${suite}.js`);
  const contents = `import { measure } from './${suite}${SUFFIX}';
    import { runSuite } from './suite.ts';
    await runSuite(measure);`;
  await build({
    stdin: { contents, resolveDir: fromRoot('test/bench') },
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    packages: 'external',
    logLevel: 'warning',
  });
  return outfile;
}

/** In a process of its own, so that one suite's garbage is not another's pause. */
async function rowsOf(suite, { scale, profile }) {
  const dir = mkdtempSync(join(tmpdir(), 'assay-bridge-bench-'));
  const rowsFile = join(dir, 'rows.json');
  const profiling = profile ? ['--cpu-prof', `--cpu-prof-dir=${fromRoot('.bench/profiles')}`] : [];
  const env = { ...process.env, BENCH_NODE_ARGS: JSON.stringify(profiling) };
  try {
    const args = ['--expose-gc', ...profiling, await bundle(suite), dir, rowsFile, String(scale)];
    if ((await runNode(args, { env })) !== 0) throw new Error(`The ${suite} benchmark failed.`);
    return JSON.parse(readFileSync(rowsFile, 'utf8'));
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

function printTable(rows, scale) {
  const hardware = `${availableParallelism()} cores of ${cpus()[0]?.model.trim()}, ${Math.round(totalmem() / 2 ** 30)} GB`;
  console.log(`\n${type()}, Node ${process.versions.node}, ${hardware}, scale ${scale}\n`);
  console.log('| Measure | Figure | Floor | Against it | Goal | Met |\n|---|---|---|---|---|---|');
  for (const { measure, figure, floor = '', against = '', goal = '', met } of rows) {
    const verdict = { true: 'yes', false: '**no**' }[met] ?? '';
    console.log(`| ${[measure, figure, floor, against, goal, verdict].join(' | ')} |`);
  }
}

await runScript(async () => {
  const options = readOptions();
  await prepare();
  const rows = [];
  for (const suite of options.suites) {
    console.log(`Measuring: ${suite}`);
    rows.push(...(await rowsOf(suite, options)));
  }
  printTable(rows, options.scale);
});
