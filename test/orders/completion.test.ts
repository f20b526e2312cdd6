import { expect, it } from 'vitest';
import { trailOf } from '../analysts/support.ts';
import { signedApi } from '../support/signed-request.ts';
import { analyst, DOWN, inLims, pdf, startWith } from './support.ts';

const METALS = { metals: inLims('ppm', { lead: '0.12' }) };

/** An order of two samples, each with metals from another PC. */
async function startOrder() {
  const started = await startWith([{ tests: ['Cannabinoids', 'Metals'] }]);
  const { lims, ui, id, orderId } = started;
  const { form } = await ui.orders.readSample({ sampleId: id });
  const add = async (name) => (await ui.orders.addSample({ analyst, orderId, sample: { ...form, name } })).id;
  const second = await add('Second');
  for (const sampleId of [id, second]) await lims.submit(sampleId, METALS);
  const preview = () => ui.completion.preview({ orderId });
  const complete = (shown, coas = {}) =>
    ui.completion.complete({
      analyst,
      orderId,
      samples: shown.samples.map((sample) => ({
        ...sample,
        coa: sample.id in coas ? coas[sample.id] : 'new',
      })),
    });
  const status = async () => (await lims.sample(id)).order_status_name;
  return { ...started, second, add, preview, complete, status };
}

it('is refused while anything is held or undelivered, then makes or keeps each CoA and publishes', async () => {
  const { lims, bench, ui, id, orderId, second, preview, complete, status } = await startOrder();
  const hplc = await bench.addInstrument('HPLC', { category: 'cannabinoids', release: 'review' });
  hplc.write('run.csv', [`${id},THCA,20.5,%`]);
  const held = await bench.held('needs-approval');
  await expect(complete(await preview())).rejects.toThrow(`${id}: Cannabinoids from HPLC is held`);
  expect(lims.submissions).toEqual([]);
  lims.onSubmit = DOWN;
  await bench.decide(held, { kind: 'approve' });
  await expect(complete(await preview())).rejects.toThrow('Cannabinoids from HPLC is not delivered');
  lims.onSubmit = undefined;
  await bench.result({ state: 'delivered' });

  await ui.orders.upload({ analyst, kind: 'coa', ownerId: second, file: pdf('ours.pdf') });
  const shown = await preview();
  expect(shown.samples).toMatchObject([
    { coa: 'new', warnings: [] },
    { coa: 'choose', draftCoa: 'ours.pdf', warnings: [{ message: expect.stringContaining('Cannabinoids') }] },
  ]);
  await expect(complete(shown, { [second]: undefined })).rejects.toThrow('Choose whether to keep it');
  expect(await status()).toBe('In Progress');

  expect(await complete(shown, { [second]: 'keep' })).toEqual({ completed: true });
  expect(await lims.sample(id)).toMatchObject({
    order_status_name: 'Completed',
    coa: { filename: `${id}-coa.pdf` },
    lab_data: {
      categories: {
        cannabinoids: { compounds: [{ value: 20.5 }] },
        metals: { compounds: [{ value: 0.12 }] },
      },
    },
  });
  expect((await lims.sample(second)).coa.filename).toBe('ours.pdf');
  expect(trailOf(bench.dataDir, `order:${orderId}`).at(-1)).toBe('Analyst A: Completed the order');

  await ui.orders.changeStatus({ analyst, orderId, action: 'revise' });
  expect((await preview()).samples).toMatchObject([{ coa: 'published', warnings: [] }, { coa: 'published' }]);
});

it('warns that an uploaded CoA stays with the client, though its results are taken out', async () => {
  const { lims, ui, id, orderId, second, preview, complete } = await startOrder();
  await ui.orders.upload({ analyst, kind: 'coa', ownerId: id, file: pdf('ours.pdf') });
  await complete(await preview(), { [id]: 'keep' });
  await lims.act(orderId, 'revise');
  await signedApi(lims.url, lims.key).post(`/v0/labs/sample/${id}/test_results`, {
    test_results: { categories: {}, skip_coa: true },
  });

  const shown = await preview();
  const warning = { message: expect.stringContaining('the client may keep it') };
  expect(shown.samples).toMatchObject([
    { coa: 'none', warnings: expect.arrayContaining([warning]) },
    { id: second, warnings: expect.not.arrayContaining([warning]) },
  ]);
  await complete(shown);
  expect((await lims.sample(id)).coa.filename).toBe('ours.pdf');
});

it('changes no status if it is stopped, or if anything moves after it was shown', async () => {
  const { lims, ui, id, orderId, second, add, preview, complete, status } = await startOrder();
  await lims.submit(second, { moisture: inLims('%', { percent_moisture: '9' }) });
  const otherValue = (lead) => lims.submit(id, { metals: inLims('ppm', { lead }) });
  /** While the second sample's CoA is being made. */
  function meanwhile(act) {
    lims.onSubmit = async (_forward, { categories }) => void (categories.moisture && (await act()));
  }

  const stale = await preview();
  await otherValue('0.9');
  await expect(complete(stale)).rejects.toThrow(`${id} has changed since it was shown`);

  meanwhile(() => otherValue('0.7'));
  await expect(complete(await preview())).rejects.toThrow(`${id} has changed since it was shown`);
  expect(await lims.draft(id)).toEqual({ metals: { lead: 0.7 } });

  let progress;
  meanwhile(async () => {
    progress = await ui.completion.progress({ orderId });
    await ui.completion.stop({ orderId });
  });
  expect(await complete(await preview())).toEqual({ completed: false });
  expect(progress).toEqual({ stage: 'certificates', done: 1, total: 2 });

  lims.onAny = async (forward, path) => {
    if (!path.endsWith(id)) return;
    const { sample } = await (await forward()).json();
    return Response.json({ success: true, sample: { ...sample, has_coa_draft: false, coa_draft: null } });
  };
  meanwhile(() => {});
  await expect(complete(await preview())).rejects.toThrow(`made no CoA for sample ${id}`);
  lims.onAny = undefined;

  meanwhile(() => add('Late'));
  await expect(complete(await preview())).rejects.toThrow('Its samples have changed');
  expect(await status()).toBe('In Progress');
  expect((await lims.sample(id)).has_lab_data).toBe(false);
});

it('is refused for a file, name, footnote or warning that was not shown', async () => {
  const { lims, bench, ui, id, orderId, second, preview, complete, status } = await startOrder();
  await lims.submit(second, { moisture: inLims('%', { percent_moisture: '9' }) });
  const hplc = await bench.addInstrument('HPLC', { category: 'cannabinoids' });
  const upload = (kind, ownerId, name) => ui.orders.upload({ analyst, kind, ownerId, file: pdf(name) });

  async function rename() {
    const { form } = await ui.orders.readSample({ sampleId: id });
    const after = { ...form, name: `${form.name} 2` };
    await ui.orders.editSample({ analyst, sampleId: id, before: form, after });
  }
  const submitMetals = (metals) =>
    signedApi(lims.url, lims.key).post(`/v0/labs/sample/${id}/test_results`, {
      test_results: { categories: { metals } },
    });
  function addFootnote() {
    const info_fields = { ...METALS.metals.info_fields, footnote: 'Not for compliance.' };
    return submitMetals({ ...METALS.metals, info_fields });
  }
  async function holdStrayInjection() {
    hplc.write('run.csv', [`rerun of ${id} maybe,THCA,20.5,%`]);
    await bench.held('uncertain-sample');
  }

  const refused = (shown) => expect(complete(shown)).rejects.toThrow('has changed since it was shown');
  async function refusedAfterPreview(act) {
    const shown = await preview();
    await act();
    await refused(shown);
  }
  /** Just after the submission that has the CoA made for the sample with this category. */
  function afterCoa(category, act) {
    lims.onSubmit = async (forward, { categories }) => {
      if (!categories[category]) return;
      lims.onSubmit = undefined;
      const answer = await forward();
      await act();
      return answer;
    };
  }
  async function refusedAfterCoa(category, act) {
    afterCoa(category, act);
    await refused(await preview());
  }

  await expect.poll(async () => (await preview()).samples[1].warnings).toHaveLength(1);
  await refusedAfterPreview(rename);
  await refusedAfterPreview(() => upload('document', orderId, 'another client.pdf'));
  await refusedAfterCoa('moisture', () => upload('document', orderId, 'invoice.pdf'));
  await refusedAfterCoa('moisture', () => upload('addition', id, 'chromatogram.pdf'));
  await refusedAfterCoa('moisture', holdStrayInjection);
  await refusedAfterCoa('metals', rename);
  await refusedAfterCoa('metals', addFootnote);
  await lims.submit(id, METALS);
  const overRange = { ...METALS.metals, compounds: [{ name: 'lead', value: '0.12', max: '0.1' }] };
  await refusedAfterCoa('metals', () => submitMetals(overRange));
  expect(await status()).toBe('In Progress');

  // The noise of a LIMS that converts in binary fractions is no change.
  await lims.submit(id, METALS);
  afterCoa('metals', () => submitMetals(inLims('ppm', { lead: '0.12000000000000001' })));
  expect(await complete(await preview())).toEqual({ completed: true });
});
