import { pathToFileURL } from 'node:url';
import { test } from 'vitest';
import { ROOT } from '../scripts/checkout.ts';
import { installAndUse } from './installed-package.ts';
import { needNode24 } from './tools.ts';

test('the last commit, installed from its git URL, builds itself and works', async (context) => {
  await installAndUse(`git+${pathToFileURL(ROOT)}`, needNode24(context));
});
