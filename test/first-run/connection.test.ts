import { expect, onTestFinished, test } from 'vitest';
import { listen } from '../../main/basics/listen.ts';
import { testConnection } from '../../main/first-run/test-connection.ts';
import { openLimsAdmin } from '../../main/local-lims/admin/index.ts';
import { startLocalLims } from '../../main/local-lims/index.ts';
import { tempDir } from '../support/temp.ts';

const ANY_PORT = { host: '127.0.0.1', port: 0 };
const SILENT = { info() {}, warn() {}, error() {} };

/** A real LIMS behind a relay that notes each call's prefix. With `terse`, its refusals name no header. */
async function serve({ terse, ...options } = {}) {
  const dataDir = tempDir();
  const lims = await startLocalLims({ dataDir, address: ANY_PORT, log: SILENT, ...options });
  onTestFinished(() => lims.close());
  const prefixes = [];
  const relay = await listen(async (request) => {
    const headers = [...request.headers].filter(([name]) => /^(x-|content-type)/.test(name));
    prefixes.push(headers.find(([name]) => name.endsWith('-apikey'))[0].replace('-apikey', ''));
    const body = request.method === 'GET' ? undefined : await request.text();
    const answer = await fetch(lims.url + new URL(request.url).pathname, {
      method: request.method,
      headers,
      body,
    });
    const json = await answer.json();
    return Response.json(terse ? { ...json, error_message: undefined } : json, { status: answer.status });
  }, ANY_PORT);
  onTestFinished(() => relay.close());
  const url = `http://127.0.0.1:${relay.port}`;
  const run = (key = {}, path = '') =>
    testConnection({ url: url + path, headerPrefix: 'X-Lims' }, { ...lims.labKey, ...key });
  return { dataDir, prefixes, run };
}

test('a published prefix is found by trying each once, and any other from the refusal that names it', async () => {
  const published = await serve({ headerPrefix: 'X-ConfidentCannabis', terse: true });
  expect(await published.run()).toEqual({
    ok: true,
    message: 'Connected to Our lab.',
    headerPrefix: 'X-ConfidentCannabis',
    warning: null,
  });
  expect(published.prefixes).toEqual([
    'x-lims',
    'x-confidentlims',
    'x-confidentcannabis',
    'x-confidentcannabis',
  ]);

  const own = await serve({ headerPrefix: 'X-Bench' });
  expect(await own.run()).toMatchObject({ ok: true, headerPrefix: 'X-Bench' });
  expect(await own.run({ apiSecret: 'wrong' })).toMatchObject({ ok: false, headerPrefix: 'X-Bench' });
});

test('a prefix that cannot be found is asked for, after three tries', async () => {
  const { run, prefixes } = await serve({ headerPrefix: 'X-Bench', terse: true });
  expect(await run()).toMatchObject({
    ok: false,
    headerPrefix: null,
    message: expect.stringContaining('API guide'),
  });
  expect(prefixes).toHaveLength(3);
});

test('a wrong key or secret is named and offered once, as are a client’s key and a path too many', async () => {
  const { run, prefixes, dataDir } = await serve();
  expect((await run({ apiKey: 'unknown' })).message).toContain('does not know this key');
  expect((await run({ apiSecret: 'wrong' })).message).toContain('the secret is wrong');
  expect(prefixes).toHaveLength(2);

  const admin = openLimsAdmin(dataDir);
  onTestFinished(() => admin.close());
  const { apiKey, apiSecret } = admin.addKey(admin.listClients()[0].id, { label: 'Portal' });
  expect((await run({ apiKey, apiSecret })).message).toContain('not a lab’s key');
  expect((await run({}, '/v0')).message).toContain('Leave “/v0”');
});

test.for([
  [10 * 60_000, '10 minutes behind'],
  [-3 * 3_600_000, '3 hours ahead of'],
])('a clock that is out by %d ms is named, and allowed for', async ([offsetMs, words]) => {
  const { run } = await serve({ now: () => new Date(Date.now() + offsetMs) });
  expect(await run()).toMatchObject({ ok: true, warning: expect.stringContaining(words) });
});
