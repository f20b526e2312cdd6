import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { markDemoFolder } from '../../main/data-folder/folder.ts';
import { openAdmin, servedLab } from '../local-lims/admin/served.ts';
import { CLI, runCli } from '../support/cli.ts';
import { signedApi } from '../support/signed-request.ts';
import { tempDir } from '../support/temp.ts';

/** `words` is split at spaces; `more` is passed whole. */
function commandsIn(dir, env = {}) {
  const lims = (words, ...more) => runCli(['lims', ...words.split(' '), ...more, '--data-dir', dir], env);
  async function json(words, ...more) {
    const { code, stdout, stderr } = await lims(words, ...more, '--json');
    expect(code, stderr).toBe(0);
    return JSON.parse(stdout);
  }
  return { lims, json };
}

function newLims() {
  const dir = tempDir();
  return { dir, admin: openAdmin(dir), ...commandsIn(dir) };
}

test('the lab, a client and their licences are set up beside a running server', async () => {
  const { dataDir, api } = await servedLab();
  const { lims, json } = commandsIn(dataDir);
  await json('lab set --phone 555-0100 --city Exampleton --state or --zip 97000 --street', '1 Main St');
  await json('lab set --name', 'Example Lab', '--phone', '');
  await json('license add --number L-1 --designation Medical');
  const { id } = await json('client add --license C-1 --name', 'Farm A');
  await json('licence add --number C-2 --client', 'farm a');
  await json(`client set ${id} --email farm@example.com --api-access restricted`);

  expect((await api.get('/v0/labs/lab')).body.lab).toMatchObject({
    name: 'Example Lab',
    phone: null,
    licenses: [{ license_number: 'L-1', license_designation_name: 'Medical' }],
  });
  expect((await lims('lab show')).stdout).toMatch(/^Address +1 Main St, Exampleton, OR 97000$/m);
  expect((await lims('client list')).stdout).toMatch(/Farm A +farm@example.com +C-1, C-2 +restricted$/m);
});

test("a key's secret is printed once, and never by the list", async () => {
  const { dataDir, url, labKey } = await servedLab();
  const { lims, json } = commandsIn(dataDir);
  const { stdout } = await lims('key add --label Bench');
  const [, apiKey, apiSecret] = /API key +(\S+)\nAPI secret +(\S+)/.exec(stdout);
  const api = signedApi(url, { apiKey, apiSecret });
  expect((await api.get('/v0/labs/lab')).status).toBe(200);

  expect(await json('key set 2 --no-signing')).toMatchObject({ label: 'Bench', signing: false });
  expect(await json('key set 2 --label Script')).toMatchObject({ label: 'Script', signing: false });
  const listed = (await lims('key list')).stdout + (await lims('key list --json')).stdout;
  expect(listed).toContain('Script');
  for (const hidden of [apiKey, apiSecret, labKey.apiSecret]) expect(listed).not.toContain(hidden);

  await json('key revoke 2');
  expect((await api.get('/v0/labs/lab')).status).toBe(401);
});

test('prices are stored as exact cents, and a name means the package on offer', async () => {
  const { json, lims } = newLims();
  expect(
    await json('package add --name Panel --tests cannabinoids,HVY --tests ter --price 19.99'),
  ).toMatchObject({
    price_cents: 1999,
    test_types: [{ id: 1 }, { id: 2 }, { id: 7 }],
  });
  await json('package retire panel');
  const { id } = await json('package add --name Panel --tests CAN');
  expect(await json('package set Panel --price $1,250.5')).toMatchObject({ id, price_cents: 125_050 });
  expect((await lims('package list')).stdout.match(/Panel.*/g)).toEqual([
    expect.stringMatching(/\$1250\.50 +CAN$/),
  ]);
});

test.each([
  [2, 'package set 1 --price 1,25', 'at most two decimals'],
  [2, 'package set 1 --price 1.005', 'at most two decimals'],
  [2, 'lab set', 'at least one option'],
  [2, 'mail set --host 127.0.0.1 --from lab@example.com --port smtp', 'whole number'],
  [2, 'client add', '--name'],
  [2, 'mail set --host 127.0.0.1 --from lab@example.com --password word', 'unknown option'],
  [1, 'mail set --host 127.0.0.1 --from lab@example.com --user lab', 'ASSAY_BRIDGE_SMTP_PASSWORD'],
  [1, 'client set Nobody --phone 1', 'There is no client "Nobody"'],
  [1, 'key revoke 1', 'cannot be revoked'],
])('exit %i for "lims %s"', async (code, words, message) => {
  const result = await newLims().lims(words);
  expect(result).toMatchObject({ code, stdout: '', stderr: expect.stringContaining(message) });
  expect(result.stderr).not.toMatch(/^\s+at /m);
});

test('only "lab set" starts a LIMS, so that a mistyped folder is noticed', async () => {
  const dir = join(tempDir(), 'new');
  const { lims, json } = commandsIn(dir);
  expect(await lims('key add --label Bench')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('There is no LIMS in'),
  });
  expect(existsSync(dir)).toBe(false);

  await Promise.all([json('lab set --name A'), json('lab set --phone 1'), json('lab set --order-code AB')]);
  expect(openAdmin(dir).listLabs()).toMatchObject([{ name: 'A', phone: '1', order_code: 'AB' }]);
});

test('the mail password comes from the environment or standard input, and is never printed', async () => {
  const { dir } = newLims();
  const { lims, json } = commandsIn(dir, { ASSAY_BRIDGE_SMTP_PASSWORD: 'first word' });
  const file = join(dir, 'smtp.json');
  const stored = () => JSON.parse(readFileSync(file, 'utf8'));
  const set = 'mail set --host 127.0.0.1 --from lab@example.com --user lab';
  const printed = [await lims(set), await lims('mail show --json')].map(({ stdout }) => stdout).join('');
  expect(printed).toContain('lab@example.com');
  expect(printed).not.toContain('first word');
  expect(stored()).toMatchObject({ port: 587, security: 'starttls', password: 'first word' });
  expect(statSync(file).mode & 0o777).toBe(0o600);

  const piped = `lims ${set} --security tls --password-stdin --data-dir`.split(' ');
  spawnSync(process.execPath, [CLI, ...piped, dir], { input: ' second word \r\n' });
  expect(stored()).toMatchObject({ port: 465, password: ' second word ' });

  expect(await json('mail off')).toEqual({ smtp: null });
  expect(existsSync(file)).toBe(false);
});

test('a demo lab takes no mail server', async () => {
  const dir = tempDir();
  markDemoFolder(dir);
  openAdmin(dir);
  expect(await commandsIn(dir).lims('mail set --host 127.0.0.1 --from lab@example.com')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('never sends email'),
  });
});
