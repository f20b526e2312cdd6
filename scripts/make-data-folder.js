import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { importTypeScript } from './lib/import-typescript.js';
import { prepare } from './lib/prepare.js';
import { runScript } from './lib/processes.js';
import { fromRoot } from './lib/root.js';

await runScript(async () => {
  const [name] = process.argv.slice(2);
  if (!/^[\w.-]+$/.test(name ?? '')) throw new Error('Usage: node scripts/make-data-folder.js NAME');
  await prepare();
  const { makeFolder } = await importTypeScript('test/upgrade/make-folder.ts');

  const dir = mkdtempSync(join(tmpdir(), 'lab-'));
  try {
    const zip = await makeFolder(join(dir, 'data'), join(dir, 'exports'));
    // One that has been released must never be made again.
    writeFileSync(fromRoot('test/upgrade/folders', `${name}.zip`), zip, { flag: 'wx' });
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
});
