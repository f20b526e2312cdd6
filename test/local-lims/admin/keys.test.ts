import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { lockDataFolder } from '../../../main/data-folder/folder.ts';
import { signedApi } from '../../support/signed-request.ts';
import { refusal } from '../lab.ts';
import { servedLab, userError } from './served.ts';

const PATH = '/v0/signingtest';
const ACCEPTED = { status: 200, body: { success: true } };

const signed = (url, key) => signedApi(url, key).post(PATH);

async function unsigned(url, { apiKey }) {
  const response = await fetch(url + PATH, { method: 'POST', headers: { 'X-Lims-APIKey': apiKey } });
  return { status: response.status, body: await response.json() };
}

test('a key works from its making until it is revoked, and no list holds it', async () => {
  const { admin, url, labKey } = await servedLab();
  const key = admin.addKey(admin.getLab().id, { label: 'Bench 2' });
  expect(await signed(url, key)).toEqual(ACCEPTED);
  for (const hidden of [key.apiKey, key.apiSecret, labKey.apiKey, labKey.apiSecret]) {
    expect(JSON.stringify(admin.listKeys())).not.toContain(hidden);
  }

  const revoked = admin.revokeKey(key.id);
  expect(await signed(url, key)).toMatchObject(refusal(401, 'invalid_api_key'));
  expect(admin.revokeKey(key.id)).toEqual(revoked);
  expect(() => admin.renewKey(key.id)).toThrow(userError('was revoked'));
  expect(() => admin.setKey(key.id, { signing: false })).toThrow(userError('was revoked'));
  expect(() => admin.revokeKey(99)).toThrow(userError('no key with the ID 99'));
});

test('a request is refused if its key is revoked while its body arrives', async () => {
  const { admin, url } = await servedLab();
  const key = admin.addKey(admin.getLab().id, { label: 'Script', signing: false });
  const headers = {
    'X-Lims-APIKey': key.apiKey,
    'content-type': 'application/x-www-form-urlencoded',
    expect: '100-continue',
  };
  const slow = request(url + PATH, { method: 'POST', headers });
  await once(slow, 'continue');
  admin.revokeKey(key.id);
  const [response] = await once(slow.end('a=1'), 'response');
  expect(await json(response)).toMatchObject({ error_code: 'invalid_api_key' });
});

test('signing is switched for one key at a time', async () => {
  const { admin, url, labKey } = await servedLab();
  const key = admin.addKey(admin.getLab().id, { label: 'Script', signing: false });
  expect(await unsigned(url, key)).toEqual(ACCEPTED);
  expect(await unsigned(url, labKey)).toMatchObject(refusal(401, 'missing_signature'));
  admin.setKey(key.id, { signing: true });
  expect(await unsigned(url, key)).toMatchObject(refusal(401, 'missing_signature'));
  expect(await signed(url, key)).toEqual(ACCEPTED);
});

test.each([true, false])('type and API access are enforced with signing %s', async (signing) => {
  const { admin, url, client, labKey } = await servedLab();
  const token = admin.addKey(client.id, { label: 'Token', signing, credentialType: 'session' });
  expect(await signed(url, token)).toMatchObject(refusal(401, 'invalid_credentials_type'));

  const key = admin.addKey(client.id, { label: 'Portal', signing });
  admin.setApiAccess(client.id, 'denied');
  expect(await signed(url, key)).toMatchObject(refusal(401, 'api_access_denied'));
  expect(await signed(url, labKey)).toEqual(ACCEPTED);
  admin.setClient(client.id, { api_access: 'restricted' });
  expect(await signed(url, key)).toMatchObject(refusal(401, 'api_access_restricted'));
  admin.setApiAccess(client.id, 'allowed');
  expect(await signed(url, key)).toEqual(ACCEPTED);
  expect(() => admin.setApiAccess(client.id, 'off')).toThrow(userError('allowed, restricted, denied'));
});

test("the 30 seconds are counted on the server's clock", async () => {
  const serverTime = 1_900_000_000;
  let time = Date.now();
  const { url, labKey } = await servedLab({ now: () => new Date(time) });
  time = serverTime * 1000;
  const at = (offset) => signed(url, { ...labKey, timestamp: serverTime + offset });
  expect([await at(-30), await at(30)]).toEqual([ACCEPTED, ACCEPTED]);
  for (const offset of [-31, 31]) {
    expect(await at(offset)).toMatchObject(
      refusal(400, 'request_too_old', { current_server_time: serverTime }),
    );
  }
});

test("the app's own key cannot be revoked or locked out, even beside another lab key", async () => {
  const { admin, url, labKey, listedKeys } = await servedLab();
  const { id: labId } = admin.getLab();
  admin.addKey(labId, { label: 'Bench 2' });
  const [own, other] = admin.listKeys(labId);
  expect([own.own, other.own]).toEqual([true, false]);

  expect(() => admin.revokeKey(own.id)).toThrow(userError('renew it'));
  expect(() => admin.setApiAccess(labId, 'denied')).toThrow(userError('lock Assay Bridge out'));
  expect(listedKeys()).toEqual({ lab: labKey });
  expect(await signed(url, labKey)).toEqual(ACCEPTED);
});

test("the app's own key is renewed only while the app is stopped, and the keys file follows", async () => {
  const { admin, url, labKey, dataDir, listedKeys } = await servedLab();
  const [own] = admin.listKeys();
  const stopEngine = lockDataFolder(dataDir);
  expect(() => admin.renewKey(own.id)).toThrow(userError('Quit it'));
  stopEngine();
  expect(await signed(url, labKey)).toEqual(ACCEPTED);

  const { apiKey, apiSecret } = admin.renewKey(own.id);
  expect(listedKeys()).toEqual({ lab: { apiKey, apiSecret } });
  expect(apiSecret).not.toBe(labKey.apiSecret);
  expect(await signed(url, { apiKey, apiSecret })).toEqual(ACCEPTED);
  expect(await signed(url, labKey)).toMatchObject(refusal(401, 'invalid_api_key'));
});

test("a demo's keys file lists a client's key only while it works", async () => {
  const { admin, labKey, listedKeys } = await servedLab({ demo: true });
  const { client } = listedKeys();
  admin.setApiAccess(client.clientId, 'denied');
  expect(listedKeys()).toEqual({ lab: labKey });
  admin.setApiAccess(client.clientId, 'allowed');
  expect(listedKeys()).toEqual({ lab: labKey, client });
  admin.revokeKey(admin.listKeys(client.clientId)[0].id);
  expect(listedKeys()).toEqual({ lab: labKey });
});
