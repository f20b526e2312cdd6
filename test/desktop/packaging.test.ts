import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { getConfig, validateConfiguration } from 'app-builder-lib/out/util/config/config.js';
import { expect, test } from 'vitest';
import { main } from '../../package.json';

const ROOT = resolve(import.meta.dirname, '../..');

/** The builder's own check against its scheme.json. */
const validate = (config) => validateConfiguration(config, { isEnabled: false });

test("electron-builder.yml fits the builder's schema, which a misspelt fuse would not", async () => {
  const config = await getConfig(ROOT, null, null);
  expect(config.nsis.perMachine).toBe(true);
  await expect(validate(config)).resolves.toBeUndefined();
  await expect(validate({ ...config, electronFuses: { runAsNod: false } })).rejects.toThrow('electronFuses');
});

test('the files that the desktop app starts from are there', async () => {
  const { icon } = await getConfig(ROOT, null, null);
  const needed = [main, icon, 'dist/icons/app.png'];
  expect(needed.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
});

test('the installers are those promised, keep the data, and cannot be run as plain Node', async () => {
  const config = await getConfig(ROOT, null, null);
  expect(config).toMatchObject({
    win: { target: 'nsis' },
    mac: { target: 'dmg' },
    linux: { target: ['AppImage', 'deb'] },
    nsis: { deleteAppDataOnUninstall: false },
    electronFuses: {
      runAsNode: false,
      enableNodeOptionsEnvironmentVariable: false,
      enableNodeCliInspectArguments: false,
      grantFileProtocolExtraPrivileges: false,
      onlyLoadAppFromAsar: true,
      enableEmbeddedAsarIntegrityValidation: true,
    },
  });
  // Under any other name, Windows would drop the app's notifications.
  expect(readFileSync(join(ROOT, main), 'utf8')).toContain(`"${config.appId}"`);
});
