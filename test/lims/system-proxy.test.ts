import { createServer } from 'node:http';
import { beforeEach, expect, test } from 'vitest';
import { isLeftToSystem } from '../../main/lims/network/proxy.ts';
import { firstChoiceOf } from '../../main/lims/network/system.ts';
import { clearProxyVariables, startProxy } from './proxy.ts';
import { freePort, NO_RESULTS, openClient, PDF, reply, serve, startScripted, success } from './scripted.ts';

const LIMS = 'http://lims.test';
const LAB = success({ lab: { id: 1 } });

beforeEach(clearProxyVariables);

/** A LIMS that is named `lims.test`, and a system that gives `choices` and reaches that LIMS by itself. */
async function behindSystem(answers = [LAB]) {
  const { origin, requests } = await startScripted(answers);
  const system = {
    choices: '',
    fetched: [],
    resolveProxy: async () => system.choices,
    fetch(url, init) {
      system.fetched.push(`${init.method} ${url}`);
      return fetch(url.replace(/^https?:\/\/lims\.test/, origin), init);
    },
  };
  const open = (url = LIMS) => openClient({ url, allowHttp: true, system });
  return { system, requests, open, port: Number(new URL(origin).port) };
}

test.for([
  ['DIRECT', 'direct'],
  ['', 'direct'],
  ['PROXY gate:8080;PROXY spare:8080;DIRECT', 'http://gate:8080'],
  ['HTTPS gate:8443; DIRECT', 'https://gate:8443'],
  ['PROXY [fd00::1]:3128', 'http://[fd00::1]:3128'],
  ['SOCKS5 gate:1080', 'system-only'],
])('the first of "%s" is %s', ([choices, expected]) => {
  const choice = firstChoiceOf(choices);
  expect(choice.origin ?? choice).toBe(expected);
});

test.for([
  ['https://lims.test', undefined, {}, true],
  ['https://lims.test', undefined, { HTTP_PROXY: 'gate:80' }, true],
  ['https://lims.test', undefined, { HTTPS_PROXY: 'gate:80' }, false],
  ['https://lims.test', undefined, { NO_PROXY: 'lims.test' }, false],
  ['https://lims.test', 'http://gate:80', {}, false],
  ['https://lims.test', false, {}, false],
  ['http://127.0.0.1:8642', undefined, {}, false],
])('%s with the setting %s and %o is left to the system: %s', ([url, chosen, env, expected]) => {
  expect(isLeftToSystem(new URL(url), chosen, env)).toBe(expected);
});

test("the system's proxy is used, and followed when it changes", async () => {
  const { system, open, port } = await behindSystem();
  const client = open();
  for (const proxy of [await startProxy(port), await startProxy(port)]) {
    system.choices = `PROXY ${proxy.host};DIRECT`;
    expect((await client.lab()).id).toBe(1);
    expect(proxy.asked).toEqual([`GET ${LIMS}/v0/labs/lab`]);
  }
  expect(system.fetched).toEqual([]);
});

test.for([LIMS, 'https://lims.test'])(
  'for %s, a proxy that wants a login is left to the system, and a write arrives once',
  async (url) => {
    const { system, requests, open, port } = await behindSystem([success({})]);
    const proxy = await startProxy(port, { login: 'NTLM' });
    system.choices = `PROXY ${proxy.host}`;
    const client = open(url);
    await client.submitTestResults('S1', NO_RESULTS);
    await client.uploadCoa('S1', PDF);

    expect(proxy.asked).toHaveLength(1);
    const [submission, upload, ...more] = requests;
    expect(more).toEqual([]);
    expect(JSON.parse(submission.form.test_results)).toEqual(NO_RESULTS);
    expect(submission.headers['x-lims-apikey']).toBe('the-api-key');
    expect(Buffer.from(await upload.form.coa.arrayBuffer())).toEqual(PDF.content);
  },
);

test('while its first proxy is down, and for SOCKS, the system sends', async () => {
  const { system, open } = await behindSystem();
  const client = open();
  for (const choices of [`PROXY 127.0.0.1:${await freePort()};DIRECT`, 'SOCKS5 127.0.0.1:1080']) {
    system.choices = choices;
    expect((await client.lab()).id).toBe(1);
  }
  expect(system.fetched).toEqual(Array(2).fill(`GET ${LIMS}/v0/labs/lab`));
});

test('a write that the proxy took and then dropped is not sent again', async () => {
  const { system, open } = await behindSystem();
  const port = await serve(createServer((request) => request.socket.destroy()));
  system.choices = `PROXY 127.0.0.1:${port};DIRECT`;
  await expect(open().submitTestResults('S1', NO_RESULTS)).rejects.toMatchObject({
    kind: 'try-later',
    message: expect.stringContaining(`through the proxy http://127.0.0.1:${port}`),
  });
  expect(system.fetched).toEqual([]);
});

test('through the system, a redirect is not followed', async () => {
  const { system, requests, open } = await behindSystem([reply(302, '', { location: '/elsewhere' }), LAB]);
  system.choices = 'SOCKS5 127.0.0.1:1080';
  await expect(open().lab()).rejects.toMatchObject({ kind: 'try-later' });
  expect(requests).toHaveLength(1);
});

test.for([
  ['net::ERR_TUNNEL_CONNECTION_FAILED', "did not accept this account's sign-in"],
  ['Redirect was cancelled', 'a redirect, which is never followed'],
])("the system's failure %s is put into words", async ([failure, words]) => {
  const { system, open } = await behindSystem();
  system.choices = 'SOCKS5 127.0.0.1:1080';
  system.fetch = () => Promise.reject(new Error(failure));
  await expect(open().lab()).rejects.toThrow(words);
});
