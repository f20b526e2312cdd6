import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../scripts/checkout.ts';
import { tempDir } from '../support/temp.ts';
import { installAndUse } from './installed-package.ts';
import { needNode24 } from './tools.ts';

test('the tarball holds the build and the docs, and works outside the checkout', async (context) => {
  const node = needNode24(context);
  const dir = tempDir();
  const env = { ...process.env, npm_config_pack_destination: dir };
  const [{ filename, files }] = JSON.parse(execSync('npm pack --json', { cwd: ROOT, env, encoding: 'utf8' }));
  const paths = files.map(({ path }) => path);
  expect(new Set(paths.map((path) => path.split('/')[0]))).toEqual(
    new Set(['README.md', 'dist', 'docs', 'package.json']),
  );
  expect(paths.filter((path) => path.endsWith('.map'))).toEqual([]);

  await installAndUse(join(dir, filename), node);
});
