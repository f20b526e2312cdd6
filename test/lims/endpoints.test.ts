import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { LimsCustomerClient } from '../../main/lims/customer-client.ts';
import { openLimsAdmin } from '../../main/local-lims/admin/index.ts';
import { FLOWER, resultsOf, startLab } from '../local-lims/lab.ts';
import { ROOT } from '../scripts/checkout.ts';
import { tempDir } from '../support/temp.ts';
import { openClient, PDF } from './scripted.ts';

const PNG = { filename: 'Blüte 1.png', content: readFileSync(join(ROOT, 'main/desktop/icons/app.png')) };
const POTENCY = resultsOf('cannabinoids', '%', { thca: '20', d9_thc: '1' });

/** The embedded LIMS with one order, and a client for each kind of key. */
async function startBoth() {
  const dataDir = tempDir();
  const lab = await startLab({ dataDir });
  const admin = openLimsAdmin(dataDir);
  onTestFinished(() => admin.close());
  const keyOf = (id, fields) => {
    const { apiKey, apiSecret } = admin.addKey(id, { label: 'Script', ...fields });
    return { url: lab.url, apiKey, apiSecret };
  };
  const lims = openClient({ url: lab.url, ...lab.labKey });
  const customer = openClient(keyOf(lab.client.id), LimsCustomerClient);
  const order = await lims.createOrder(lab.orderInput());
  return { lab, admin, keyOf, lims, customer, order, sampleId: order.samples[0].id };
}

const idsOf = async (list) => (await list.all()).map(({ id }) => id);

test('either kind of key reads the reference lists, and neither makes the calls of the other', async () => {
  const { lab, keyOf, lims, customer } = await startBoth();
  for (const client of [lims, customer]) {
    await client.signingTest();
    expect((await client.orderStatuses()).map(({ id }) => id)).toEqual([0, 2, 3, 4]);
    expect(await client.sampleIndustries()).toContainEqual({ id: 1, name: 'Cannabis & Hemp' });
    expect((await client.sampleCategories())[0]).toMatchObject({ id: 1, name: 'Plant', industry_id: 1 });
    expect(await client.sampleClassifications()).toContainEqual({ id: 4, name: 'Hybrid' });
    expect(await client.testTypes()).toContainEqual({ id: 7, name: 'Heavy Metals', abbreviation: 'HVY' });
  }
  const refusal = { kind: 'credentials', status: 403, message: expect.stringContaining("need a lab's key") };
  await expect(openClient(keyOf(lab.client.id)).lab()).rejects.toMatchObject(refusal);
  await expect(
    openClient({ url: lab.url, ...lab.labKey }, LimsCustomerClient).client(),
  ).rejects.toMatchObject(refusal);

  const unsigned = { ...keyOf(lab.client.id, { signing: false }), apiSecret: undefined };
  expect((await openClient(unsigned, LimsCustomerClient).client()).id).toBe(lab.client.id);
});

test('each status action moves the order, and takes its message and date', async () => {
  const { lims, order } = await startBoth();
  const date = new Date(Math.ceil(Date.now() / 1000) * 1000);
  const dated = expect.stringContaining(date.toISOString().slice(0, 19));
  const steps = [
    [
      'verifyOrder',
      { message: '~5 g & sealed', date },
      { status_id: 3, verified_message: '~5 g & sealed', verified_date: dated },
    ],
    [
      'completeOrder',
      { message: 'Done', date, sendClientEmail: false },
      { status_id: 4, completed_message: 'Done', completed_date: dated },
    ],
    ['reviseOrder', undefined, { status_id: 3 }],
    ['unverifyOrder', undefined, { status_id: 2 }],
    ['cancelOrder', { message: 'Mouldy' }, { status_id: 0, rejected_message: 'Mouldy' }],
    ['uncancelOrder', undefined, { status_id: 2 }],
  ];
  for (const [method, options, expected] of steps) {
    await lims[method](order.id, options);
    expect(await lims.order(order.id), method).toMatchObject(expected);
  }
  await expect(lims.completeOrder(order.id)).rejects.toMatchObject({ kind: 'rejected' });
});

test('orders and samples are edited, added to and weighed, and a user is invited', async () => {
  const { lab, lims, order, sampleId } = await startBoth();
  expect(await lims.updateOrder(order.id, { lims_id: 'J-1' })).toMatchObject({
    id: order.id,
    lims_id: 'J-1',
  });
  expect(await lims.updateSample(sampleId, { name: 'Blüte ~1', lot_size: 2.5 })).toMatchObject({
    sample_name: 'Blüte ~1',
    lot_size: 2.5,
  });
  const added = await lims.addSample(order.id, { ...FLOWER, regulator_sample_id: 'TAG 1/2+3' });
  expect((await lims.order(order.id)).samples.map(({ id }) => id)).toEqual([sampleId, added.id]);
  expect((await lims.sample('TAG 1/2+3')).id).toBe(added.id);

  await lims.adjustWeightOnHand(sampleId, { amount: 5.3, unit: 'g', reason: 'initial' });
  expect(await lims.adjustWeightOnHand(sampleId, { amount: -0.2, unit: 'g', reason: 'used' })).toEqual({
    weight: 5.1,
    unit: 'g',
  });

  await lims.inviteUser(lab.client.id, { email: 'a@example.com', role: 'viewer', firstName: 'Analyst' });
  expect((await lims.client(lab.client.id)).invitations).toMatchObject([
    { email: 'a@example.com', first_name: 'Analyst' },
  ]);
  await expect(lims.inviteUser(lab.client.id, { email: 'a', role: 'viewer' })).rejects.toMatchObject({
    details: { email: [expect.any(String)] },
  });
});

test('every filter narrows its list, and a page says where the next begins', async () => {
  const { lab, admin, lims, customer, order, sampleId } = await startBoth();
  const samples = [
    { ...FLOWER, harvest_id: 'H 1' },
    { ...FLOWER, regulator_batch_id: 'B&1' },
  ];
  const canceled = await lims.createOrder(lab.orderInput({ samples, status_id: 0 }));
  const [harvested, batched] = canceled.samples.map(({ id }) => id);
  const otherClient = admin.addClient({ name: 'Client B' }).id;

  for (const client of [lims, customer]) {
    expect(await idsOf(client.orders())).toEqual([canceled.id, order.id]);
    expect(await idsOf(client.orders({ statusId: 0 }))).toEqual([canceled.id]);
    expect(await idsOf(client.orders({ modifiedSince: new Date('2100-01-01') }))).toEqual([]);
    expect(await idsOf(client.samples({ statusId: 2, clientId: lab.client.id }))).toEqual([sampleId]);
    expect(await idsOf(client.samples({ clientId: otherClient }))).toEqual([]);
    // On a page of one, only the server's own filtering can find these.
    const only = async (filter) =>
      (await client.samples(filter).page({ limit: 1 })).items.map(({ id }) => id);
    expect(await only({ regulatorBatchId: 'B&1' })).toEqual([batched]);
    expect(await only({ statusId: 2 })).toEqual([sampleId]);
    expect(await client.samples({ harvestId: 'H 1' }).page({ limit: 1 })).toMatchObject({
      items: [{ id: harvested }],
      nextStart: null,
    });
    expect(await client.samples().page({ start: 1, limit: 1 })).toMatchObject({
      items: [{ id: batched }],
      nextStart: 2,
    });
  }
  expect(await idsOf(lims.orders({ clientId: otherClient }))).toEqual([]);
  expect(await idsOf(lims.clients())).toEqual([lab.client.id, otherClient]);
  expect(await idsOf(customer.labs({ state: 'zz' }))).toEqual([]);
});

test('files go up and come down unchanged', async () => {
  const { lims, order, sampleId } = await startBoth();
  const addition = { ...PDF, filename: 'addition.pdf' };
  const manifest = { filename: 'manifest.csv', content: Buffer.from('a,b\r\n1,2\n') };
  await lims.verifyOrder(order.id);
  await lims.uploadCoa(sampleId, PDF);
  await lims.uploadCoaAddition(sampleId, addition);
  await lims.uploadImage(sampleId, { ...PNG, filename: 'first.png' });
  await lims.uploadImage(sampleId, PNG, { cover: true, subtype: 'microscope' });
  await lims.uploadOrderDocument(order.id, manifest);
  await expect(lims.uploadCoa(sampleId, PNG)).rejects.toThrow('must end in .pdf');
  await lims.completeOrder(order.id);

  const { coa, coa_additions, cover_image, images } = await lims.sample(sampleId);
  const { files } = await lims.order(order.id);
  const downloaded = [coa, ...coa_additions, cover_image, ...files].map(async (file) => ({
    filename: file.filename,
    content: await lims.download(file),
  }));
  expect(await Promise.all(downloaded)).toEqual([PDF, addition, PNG, manifest]);
  expect(images).toHaveLength(2);
});

test("a client's key reads its lab and its orders, and results once they are published", async () => {
  const { lab, lims, customer, order, sampleId } = await startBoth();
  const { id: labId, name } = await lims.lab();
  expect((await customer.client()).name).toBe(lab.client.name);
  expect(await idsOf(customer.labs())).toEqual([labId]);
  expect((await customer.lab(labId)).name).toBe(name);
  expect((await customer.order(order.id)).samples).toMatchObject([{ id: sampleId, sample_name: 'Flower A' }]);

  await lims.submitTestResults(sampleId, { ...POTENCY, skip_coa: true });
  expect(await lims.sample(sampleId)).toMatchObject({ has_lab_data_draft: true, has_coa_draft: false });
  expect((await customer.sample(sampleId)).lab_data ?? null).toBeNull();

  await lims.submitTestResults(sampleId, POTENCY, {
    publish: true,
    datePublished: new Date('2026-03-17T12:00:00Z'),
  });
  const { lab_data, date_published, coa, public_url } = await customer.sample(sampleId);
  expect(lab_data.thc_total).toBe(18.54);
  expect(date_published).toMatch(/^2026-03-17T12:00:00/);
  expect(Buffer.from(await customer.download(coa)).toString('latin1', 0, 5)).toBe('%PDF-');
  expect(await lims.sample(public_url.split('/').at(-1))).not.toHaveProperty('lab_data');
});

test('no field of a full order is dropped or changed in reading', async () => {
  const { lab, lims, order, sampleId } = await startBoth();
  await lims.submitTestResults(sampleId, { ...POTENCY, skip_coa: true }, { publish: true });
  expect(await lims.order(order.id)).toEqual((await lab.api.get(`/v0/labs/order/${order.id}`)).body.order);
});

test('a first write succeeds from a PC whose clock is an hour out, and is carried out once', async () => {
  let aheadMs = 0;
  const lab = await startLab({ now: () => new Date(Date.now() + aheadMs) });
  aheadMs = 3_600_000;
  const lims = openClient({ url: lab.url, ...lab.labKey });
  const { id } = await lims.createOrder(lab.orderInput());
  expect(await idsOf(lims.orders())).toEqual([id]);
});
