import { expect, onTestFinished, test } from 'vitest';
import { UserError } from '../../main/basics/errors.ts';
import { LimsClient } from '../../main/lims/client.ts';
import { FLOWER, resultsOf, startLab } from '../local-lims/lab.ts';

async function startPair(options = {}) {
  const lab = await startLab();
  const client = new LimsClient({ url: lab.url, ...lab.labKey, ...options });
  onTestFinished(() => client.close());
  return { lab, client };
}

test('reads what an order needs, creates one, and pages through it', async () => {
  const { lab, client } = await startPair();
  await client.signingTest();
  expect(await client.compounds()).toContainEqual({
    category: 'cannabinoids',
    name: 'cannabidiol',
    displayName: 'Cannabidiol',
    synonymFor: 'cbd',
  });
  expect((await client.lab()).licenses).toHaveLength(1);
  expect((await client.testPackages())[0].test_types).toEqual([
    { id: 1, name: 'Cannabinoids', abbreviation: 'CAN' },
  ]);
  expect((await client.sampleTypes())[0]).toMatchObject({ id: 1, category_id: 1 });
  expect(await client.productionMethods()).toContainEqual(expect.objectContaining({ id: 99, name: '' }));
  expect([await client.client(lab.client.id)]).toMatchObject(await client.clients().all());

  const order = await client.createOrder(lab.orderInput({ samples: Array(205).fill(FLOWER) }));
  await client.changeOrderStatus(order.id, 'verify');
  expect((await client.order(order.id)).status_id).toBe(3);
  expect((await client.samples().all()).map(({ id }) => id)).toEqual(order.samples.map(({ id }) => id));
  expect(await client.orders({ modifiedSince: new Date(Date.now() - 600_000) }).all()).toHaveLength(1);
  expect(await client.samples({ modifiedSince: new Date(Date.now() + 600_000) }).all()).toEqual([]);
});

test('submits a draft with the timestamp of its read, and publishes only when told to', async () => {
  const { lab, client } = await startPair();
  const [{ id }] = (await lab.order()).samples;
  const results = resultsOf('metals', 'ppm', { lead: '0.25' }, { notes: '~5 µL \\~ & "more"' });
  const { signedAt } = await client.readSample(id);
  await expect(client.submitTestResults(id, results, { signedAt: signedAt - 60 })).rejects.toMatchObject({
    kind: 'try-later',
    code: 'request_too_old',
  });
  expect((await lab.sample(id)).has_lab_data_draft).toBe(false);

  await client.submitTestResults(id, results, { signedAt, publish: false });
  const { sample, raw } = await client.readSample(id);
  expect(sample.has_lab_data).toBe(false);
  expect(sample.lab_data_draft.categories.metals.info_fields.notes).toBe('~5 µL \\~ & "more"');
  expect(JSON.parse(raw).sample).toEqual(await lab.sample(id));

  await client.submitTestResults(id, results, { publish: true });
  expect((await lab.sample(id)).has_lab_data).toBe(true);
  const byPublicKey = client.readSample(sample.public_url.split('/').at(-1));
  await expect(byPublicKey).rejects.toThrow('has results, but leaves them out');
});

test("a refusal carries the LIMS's code, place and words", async () => {
  const { lab, client } = await startPair();
  const [{ id }] = (await lab.order()).samples;
  await expect(client.submitTestResults(id, resultsOf('metals', '%', {}))).rejects.toMatchObject({
    kind: 'rejected',
    code: 'invalid_unit',
    category: 'metals',
    field: 'input_units',
    message: expect.stringContaining('must be one of mg/g, ppm, ppb'),
  });
  await expect(client.createOrder(lab.orderInput({ client_id: 99 }))).rejects.toThrow(
    'client_id: Not one of',
  );
  await expect(client.readSample('a/b ?#~é')).rejects.toMatchObject({ kind: 'rejected', code: 'not_found' });
});

test.each([
  [{ apiSecret: 'wrong' }, 'invalid_signature'],
  [{ headerPrefix: 'X-Other' }, 'missing_api_key'],
])('%o is a matter of credentials', async (options, code) => {
  const { client } = await startPair(options);
  await expect(client.signingTest()).rejects.toMatchObject({ kind: 'credentials', code });
});

test('plain HTTP is for this PC only, unless it is allowed', () => {
  // Making a client connects to nothing.
  const make = (url, allowHttp) => () => new LimsClient({ url, apiKey: 'k', apiSecret: 's', allowHttp });
  for (const url of [
    'http://lims.example.com',
    'http://127.example.com',
    'https://a:b@example.com',
    'lims',
  ]) {
    expect(make(url), url).toThrow(UserError);
  }
  for (const url of ['http://localhost:1', 'http://127.0.0.1', 'http://[::1]', 'https://lims.example.com']) {
    expect(make(url), url).not.toThrow();
  }
  expect(make('http://lims.example.com', true)).not.toThrow();
});
