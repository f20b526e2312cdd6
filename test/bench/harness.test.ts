import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { percentile, ratioRow } from './figures.ts';

const SUITES = readdirSync(import.meta.dirname).filter((name) => name.endsWith('.bench.ts'));

// The benchmarks take too long to run here, and nothing else would notice that the source had moved under them.
test('every suite still finds all that it imports', async () => {
  const { metafile } = await build({
    entryPoints: SUITES.map((name) => join(import.meta.dirname, name)),
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    outdir: 'unwritten',
    write: false,
    metafile: true,
  });
  expect(Object.values(metafile.outputs).map(({ exports }) => exports)).toEqual(
    SUITES.map(() => ['measure']),
  );
});

test('a percentile is the value of nearest rank', () => {
  const values = Array.from({ length: 40 }, (_, index) => 40 - index);
  expect([50, 95, 100].map((percent) => percentile(values, percent))).toEqual([20, 38, 40]);
});

test('a goal is met at its ratio, and missed above it', () => {
  expect(ratioRow('Work', 300, 200, 1.5)).toMatchObject({ against: '1.50×', met: true });
  expect(ratioRow('Work', 301, 200, 1.5).met).toBe(false);
});
