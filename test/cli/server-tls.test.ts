import { createPrivateKey } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { plainHttpWarning, readTlsFiles } from '../../main/cli/tls.ts';
import { userError } from '../local-lims/admin/served.ts';
import { runCli, startCli } from '../support/cli.ts';
import { signedHeaders } from '../support/signed-request.ts';
import { tempDir } from '../support/temp.ts';
import { loopbackCertificate } from './loopback-certificate.ts';

const server = (dir, ...more) => ['server', '--data-dir', dir, '--port', '0', ...more];

test('it serves HTTPS, and stops although a connection never began its handshake', async () => {
  const { cert, certFile, keyFile } = await loopbackCertificate();
  const dir = tempDir();
  const { url, stop, stderr } = await startCli(
    server(
      dir,
      '--demo',
      '--tls-cert',
      certFile,
      '--tls-key',
      keyFile,
      '--public-url',
      'https://lims.example.com/',
    ),
  );
  expect(url).toMatch(/^https:\/\/127\.0\.0\.1:\d+$/);
  const silent = connect(Number(new URL(url).port), '127.0.0.1').on('error', () => {});
  onTestFinished(() => void silent.destroy());

  const { lab } = JSON.parse(readFileSync(join(dir, 'demo-keys.json'), 'utf8'));
  async function read(path) {
    const headers = signedHeaders('GET', path, {}, lab);
    const [response] = await once(get(url + path, { ca: cert, headers }), 'response');
    return json(response);
  }
  const { samples } = await read('/v0/labs/samples');
  const { sample } = await read(`/v0/labs/sample/${samples[0].id}`);
  expect(sample.public_url).toMatch(/^https:\/\/lims\.example\.com\/[^/]/);
  expect(await stop()).toBe(0);
  expect(stderr()).toBe('');
});

test('wrong TLS options stop the server before it makes anything', async () => {
  const { certFile } = await loopbackCertificate();
  const other = await loopbackCertificate();
  const dir = join(tempDir(), 'new');
  const refused = (code, text) => ({ code, stdout: '', stderr: expect.stringContaining(text) });
  expect(await runCli(server(dir, '--tls-cert', certFile))).toEqual(refused(2, 'both, or neither'));
  expect(await runCli(server(dir, '--public-url', 'lims.example.com'))).toEqual(refused(2, 'https://'));
  expect(await runCli(server(dir, '--tls-cert', certFile, '--tls-key', other.keyFile))).toEqual(
    refused(1, 'is not the key of'),
  );
  expect(existsSync(dir)).toBe(false);
});

test('each fault of the files is named', async () => {
  const { certFile, keyFile, key } = await loopbackCertificate();
  const lockedFile = join(tempDir(), 'locked.pem');
  const locked = { type: 'pkcs8', format: 'pem', cipher: 'aes-256-cbc', passphrase: 'word' };
  writeFileSync(lockedFile, createPrivateKey(key).export(locked));
  expect(() => readTlsFiles(`${certFile}x`, keyFile)).toThrow(userError('no such file. Check --tls-cert'));
  expect(() => readTlsFiles(certFile, tempDir())).toThrow(userError('it is a folder. Check --tls-key'));
  expect(() => readTlsFiles(keyFile, certFile)).toThrow(userError('is not a certificate'));
  expect(() => readTlsFiles(certFile, certFile)).toThrow(userError('is not a private key'));
  expect(() => readTlsFiles(certFile, lockedFile)).toThrow(userError('has a passphrase'));
});

test('an expired certificate is warned of', async () => {
  const dates = { notBeforeDate: new Date('2020-01-01'), notAfterDate: new Date('2021-01-01') };
  const { certFile, keyFile } = await loopbackCertificate(dates);
  const { stop, stderr } = await startCli(server(tempDir(), '--tls-cert', certFile, '--tls-key', keyFile));
  await stop();
  expect(stderr()).toMatch(/^Warning: .* expired on Jan +1 .*2021/);
});

test('plain HTTP is warned of only beyond this PC', () => {
  const local = ['127.0.0.1', '127.0.0.2', '::1', 'LocalHost'];
  const beyond = ['0.0.0.0', '::', '192.0.2.10', '127.example.com'];
  expect([...local, ...beyond].filter((host) => plainHttpWarning(host, undefined))).toEqual(beyond);
  expect(plainHttpWarning('0.0.0.0', { cert: 'c', key: 'k' })).toBeNull();
});
