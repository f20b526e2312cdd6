import { appendFileSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { openLog } from '../../main/data-folder/log.ts';
import { saveSmtpSettings } from '../../main/local-lims/mail/smtp-settings.ts';
import { createRedactor } from '../../main/upkeep/support/redact.ts';
import { startBench, startEngine, startLims } from '../support/bench.ts';
import { runCli } from '../support/cli.ts';
import { column, damageMiddle } from '../support/databases.ts';
import { tempDir } from '../support/temp.ts';

async function bundleOf(dataDir, env) {
  const out = join(tempDir(), 'support.zip');
  expect(await runCli(['support', '--data-dir', dataDir, '--out', out], env)).toMatchObject({ code: 0 });
  expect(statSync(out).mode & 0o777).toBe(0o600);
  const entries = Object.entries(unzipSync(readFileSync(out)));
  const files = Object.fromEntries(entries.map(([name, bytes]) => [name, Buffer.from(bytes).toString()]));
  return { files, report: JSON.parse(files['report.json']), all: Object.values(files).join('\n') };
}

test('the bundle tells what went wrong, with no secret and no result', async () => {
  const lims = await startLims();
  const bench = await startBench(lims);
  const { dataDir } = bench;
  const hplc = await bench.addInstrument('HPLC', { category: 'cannabinoids' });
  const [delivered, parked] = [await lims.order(), await lims.order()];
  hplc.write('good.csv', [`${delivered.id},THCA,21.98765,%`]);
  await bench.result({ state: 'delivered' });
  const refusal = {
    success: false,
    error_code: 'invalid_request',
    error_message: 'No, badger-secret',
  };
  lims.onSubmit = () => Response.json(refusal, { status: 400 });
  hplc.write('parked.csv', [`${parked.id},THCA,17.45678,%`]);
  hplc.write('notes.csv', ['3,4'], 'Shelf,Box');
  await expect.poll(bench.counts).toMatchObject({ exports: { refused: 1 }, results: { parked: 1 } });

  // Each has a word of its own, which must not be left in any spelling.
  const password = 'heron "pass" wörd\\';
  saveSmtpSettings(dataDir, {
    host: 'mail.example.com',
    port: 587,
    from: 'lab@example.com',
    user: 'lab',
    password,
  });
  writeFileSync(join(dataDir, 'credentials.json'), '{"apiKey": "otter-key", "apiSecret": "badger-secret');
  const env = {
    ASSAY_BRIDGE_API_KEY: 'marten-key',
    ASSAY_BRIDGE_API_SECRET: 'stoat/secret+',
    HTTPS_PROXY: 'http://lab:plover%40pass@proxy.example.com:8080',
  };
  const generated = [
    lims.key.apiKey,
    lims.key.apiSecret,
    readFileSync(join(dataDir, 'ui-token'), 'utf8'),
    ...column(
      join(dataDir, 'lims.sqlite'),
      'SELECT api_key FROM api_keys UNION SELECT api_secret FROM api_keys',
    ),
  ];
  const planted = [
    ...generated,
    ...Object.values(env),
    password,
    'plover@pass',
    'otter-key',
    'badger-secret',
  ];
  const { log } = openLog(join(dataDir, 'logs', 'engine.log'));
  for (const secret of planted) {
    log.warn({ seen: secret, body: JSON.stringify([secret]) }, `Planted ${encodeURIComponent(secret)}`);
    appendFileSync(join(dataDir, 'logs', 'lims.1.log'), `Planted ${secret}\n`);
  }
  const login = Buffer.from(password).toString('base64');
  log.warn(`Sent ${login}`);

  const { files, report, all } = await bundleOf(dataDir, env);
  expect(Object.keys(files).sort()).toEqual(['logs/engine.log', 'logs/lims.1.log', 'report.json']);
  expect(all.match(/Planted/g)).toHaveLength(2 * planted.length);
  const words = ['heron', 'otter', 'badger', 'marten', 'stoat', 'plover', login.slice(0, 12)];
  for (const text of [...generated, ...words, '98765', '45678']) expect(all).not.toContain(text);
  expect(report).toMatchObject({
    versions: { node: process.versions.node },
    databases: [
      { name: 'bridge', integrity: 'ok' },
      { name: 'lims', integrity: 'ok' },
    ],
    bridge: {
      alerts: [{ kind: 'parked' }],
      counts: { results: { delivered: 1, parked: 1 } },
      settings: { lims: { url: lims.url }, instruments: [{ name: 'HPLC', folder: hplc.folder }] },
      refusedExports: [{ path: 'notes.csv', reason: expect.any(String) }],
      undelivered: [
        { sampleId: parked.id, state: 'parked', reason: expect.stringContaining('No, [removed]') },
      ],
    },
  });
});

test('it is made of a folder that no engine would open, and never over another file', async () => {
  const dataDir = tempDir();
  await (await startEngine(dataDir)).stop();
  damageMiddle(join(dataDir, 'bridge.sqlite'));
  writeFileSync(join(dataDir, 'lims.sqlite'), '');
  const [bridge, lims] = (await bundleOf(dataDir)).report.databases;
  expect(bridge.integrity).toMatch(/page|malformed/i);
  expect(lims.error).toContain('it is empty');

  const overwriting = await runCli(['support', '--data-dir', dataDir, '--out', join(dataDir, 'ui-token')]);
  expect(overwriting).toMatchObject({ code: 1, stderr: expect.stringContaining('it is there already') });
});

test.each([
  'via http://lab:he@ron@proxy.example.com/',
  'Authorization: Bearer heron.heron',
  'X-Lims-ApiKey: heron',
  'http://127.0.0.1:47810/#token=heron',
  JSON.stringify({ apiSecret: 'a "b" heron' }),
  JSON.stringify({ body: JSON.stringify({ password: 'a "b" heron' }) }),
])('a secret that cannot be looked up is known by its place: %s', (line) => {
  expect(createRedactor([]).text(line)).not.toContain('ron');
});

test("an export's hash stays, so that its archived copy can be asked for", () => {
  const line = JSON.stringify({ hash: 'ab'.repeat(32), path: 'run.csv' });
  expect(createRedactor([]).text(line)).toBe(line);
});
