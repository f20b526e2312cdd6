import { X509Certificate } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { createServer as createTlsServer } from 'node:https';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { beforeEach, expect, test, vi } from 'vitest';
import { proxyFor } from '../../main/lims/network/proxy.ts';
import { hostedClient } from '../../main/sync/connection.ts';
import { limsSettingsSchema } from '../../shared/settings.ts';
import { tempDir } from '../support/temp.ts';
import { issueCertificates } from './certificates.ts';
import { clearProxyVariables, startProxy } from './proxy.ts';
import { KEY, openClient, serve, startScripted, success } from './scripted.ts';

const { ca, tls } = await issueCertificates('Lab authority');
const LOGIN = 'bench:p%40ss-9d2e';
const BASIC = `Basic ${btoa('bench:p@ss-9d2e')}`;

beforeEach(clearProxyVariables);

async function startTlsLims(identity = tls) {
  const seen = [];
  const server = createTlsServer(identity, (request, response) => {
    seen.push(request.headers);
    success({ lab: { id: 1 } })(response);
  });
  const port = await serve(server);
  return { port, url: `https://127.0.0.1:${port}`, seen };
}

test("a lab's own authority is trusted only when it is named, directly and through a proxy", async () => {
  const lims = await startTlsLims();
  const proxy = await startProxy(lims.port);
  const other = await issueCertificates('Another authority');
  for (const route of [{ url: lims.url }, { url: 'https://lims.test', proxy: proxy.url }]) {
    for (const wrong of [undefined, other.ca]) {
      await expect(openClient({ ...route, ca: wrong }).lab()).rejects.toThrow(
        /not signed by.*name it as the CA file/,
      );
    }
    expect((await openClient({ ...route, ca: `${other.ca}\n${ca}` }).lab()).id).toBe(1);
  }
  expect(proxy.asked).toEqual(Array(3).fill('CONNECT lims.test:443'));
  expect(lims.seen).toHaveLength(2);
});

test('a certificate for another name, or an expired one, is refused with its own advice', async () => {
  const proxy = await startProxy((await startTlsLims()).port);
  await expect(openClient({ url: 'https://other.test', proxy: proxy.url, ca }).lab()).rejects.toThrow(
    'another name',
  );
  const old = await issueCertificates('Old', {
    notBeforeDate: new Date('2020-01-01'),
    notAfterDate: new Date('2021-01-01'),
  });
  const { url } = await startTlsLims(old.tls);
  await expect(openClient({ url, ca: old.ca }).lab()).rejects.toThrow("Check this PC's clock");
});

test("the settings' proxy takes its login from the environment, and the CA file may be DER", async () => {
  const lims = await startTlsLims();
  const proxy = await startProxy(lims.port, { login: BASIC });
  const caFile = join(tempDir(), 'authority.cer');
  writeFileSync(caFile, new X509Certificate(ca).raw);
  const settings = limsSettingsSchema.parse({ url: lims.url, proxy: proxy.url, caFile: `"${caFile}"` });
  const readLab = (variable) => {
    vi.stubEnv('HTTPS_PROXY', variable);
    const client = hostedClient(settings, KEY);
    return client.lab().finally(() => client.close());
  };
  const advice = `asks for a user name and password (HTTP 407). Set the environment variable HTTPS_PROXY to http://USER:PASSWORD@${proxy.host}`;
  await expect(readLab('')).rejects.toThrow(advice);
  await expect(readLab(`http://${LOGIN}@127.0.0.1:1`)).rejects.toThrow(advice);
  expect((await readLab(`http://${LOGIN}@${proxy.host}`)).id).toBe(1);
  expect(lims.seen[0]).not.toHaveProperty('proxy-authorization');
});

test('plain HTTP is forwarded, and a refused password is never shown', async () => {
  const { origin, server } = await startScripted([success()]);
  const proxy = await startProxy(server.address().port, { login: BASIC });
  await openClient({ url: origin, proxy: `http://${LOGIN}@${proxy.host}` }).signingTest();
  expect(proxy.asked).toEqual([`POST ${origin}/v0/signingtest`]);

  for (const url of [origin, 'https://lims.test']) {
    const client = openClient({ url, proxy: `http://bench:wrong-9d2e@${proxy.host}` });
    const error = await client.lab().catch((thrown) => thrown);
    expect(error).toMatchObject({
      kind: 'try-later',
      message: expect.stringContaining('did not accept the user name'),
    });
    const shown =
      inspect([error, client], { depth: null, showHidden: true }) + JSON.stringify([error, client]);
    expect(shown).not.toContain('9d2e');
    expect(shown).not.toContain(btoa('bench:wrong-9d2e'));
  }
});

test("the environment's proxy is used, but never for loopback", async () => {
  const lims = await startTlsLims();
  const proxy = await startProxy(lims.port);
  vi.stubEnv('HTTPS_PROXY', proxy.host);
  await openClient({ url: lims.url, ca }).lab();
  expect(proxy.asked).toEqual([]);
  await openClient({ url: 'https://lims.test:8443', ca }).lab();
  expect(proxy.asked).toEqual(['CONNECT lims.test:8443']);
});

test('a proxy that refuses or hangs up is named', async () => {
  const through = async (onConnect) =>
    openClient({ url: 'https://lims.test', proxy: (await startProxy(0, { onConnect })).url }).lab();
  await expect(through((socket) => socket.end('HTTP/1.1 403 No\r\n\r\n'))).rejects.toThrow(
    /The proxy .* \(HTTP 403\)/,
  );
  await expect(through((socket) => socket.destroy())).rejects.toThrow(/through the proxy .* was cut/);
});

test('a write that timed out at the proxy is not sent once the tunnel opens', async () => {
  const lims = await startTlsLims();
  const tunnels = [];
  let isSlow = true;
  const proxy = await startProxy(lims.port, {
    onConnect: (_socket, open) => (isSlow ? tunnels.push(open) : open()),
  });
  const options = { url: lims.url, proxy: proxy.url, ca };
  await expect(openClient({ ...options, timeoutMs: 300 }).verifyOrder('O1')).rejects.toThrow('within 0.3 s');
  isSlow = false;
  for (const open of tunnels) open();
  await openClient(options).lab();
  expect(lims.seen.map((headers) => headers['content-type'])).toEqual([undefined]);
});

test.each([
  ['https://lims.example.com', '', 'secure'],
  ['http://lims.example.com', '', 'plain'],
  ['http://localhost:8642', '', null],
  ['https://[::1]', '', null],
  ['https://lims.example.com', '*', null],
  ['https://lims.example.com', 'other.test, .Example.com', null],
  ['https://lims.example.com', '*.example.com:443', null],
  ['https://lims.example.com', 'example.com:8443,ample.com,', 'secure'],
  ['https://192.0.2.7', '192.0.2.0/24', null],
  ['https://192.0.2.7', '192.0.3.0/24,2.7,192.0.2.0/99', 'secure'],
  ['https://[2001:db8::7]', '2001:db8::7', null],
])('%s with NO_PROXY=%s goes through %s', (url, NO_PROXY, hostname) => {
  const env = { https_proxy: 'secure:1', HTTP_PROXY: 'http://plain:1', NO_PROXY };
  expect(proxyFor(new URL(url), undefined, env)?.hostname ?? null).toBe(hostname);
  expect(proxyFor(new URL(url), false, env)).toBeNull();
});

test('a proxy or a CA that cannot work is refused at once, without its password', () => {
  // Making a client connects to nothing.
  const url = 'https://lims.test';
  for (const proxy of [
    'socks5://a:9d2e@proxy.test',
    'http://a:92/9d2e@proxy.test',
    'http://proxy.test/a.pac',
  ]) {
    expect(() => openClient({ url, proxy })).toThrow(/^(?!.*9d2e)The proxy must be an address/);
  }
  expect(() => openClient({ url: 'http://127.0.0.1', proxy: 'proxy.test:8080' })).toThrow('is plain HTTP');
  expect(() => openClient({ url, ca: tls.key })).toThrow('does not hold a certificate');
  expect(() => hostedClient({ url, caFile: join(tempDir(), 'gone.pem') }, KEY)).toThrow(
    'there is no such file',
  );
  expect(() => hostedClient({ url, caFile: tempDir() }, KEY)).toThrow('not a certificate file');
  expect(limsSettingsSchema.safeParse({ url, proxy: 'http://a:b@proxy.test' }).error.message).toContain(
    'HTTPS_PROXY',
  );
  expect(limsSettingsSchema.safeParse({ url, proxy: 'http://proxy.test/a.pac' }).success).toBe(false);
});
