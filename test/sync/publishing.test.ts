import { describe, expect, it } from 'vitest';
import { ANALYST, startBench, startLims } from '../support/bench.ts';
import { signedApi } from '../support/signed-request.ts';

const DELIVERED = { state: 'delivered' };
const away = () => new Response('Away', { status: 503 });
const leadInPpm = (value) => ({
  metals: { info_fields: { input_units: 'ppm', report_units: 'ppm' }, compounds: [{ name: 'lead', value }] },
});
const messagesOf = (concerns) => concerns.map(({ message }) => message);

/** A sample with cannabinoids, terpenes and metals ordered. Unless told otherwise, its potency is delivered. */
async function setUp({ follows = 'report', readBack = follows, measured = true } = {}) {
  const lims = await startLims({ readBack: follows });
  const { id, orderId } = await lims.order();
  // No later checks, so that whatever is found is found by publishing itself.
  const bench = await startBench(lims, { readBack: readBack ?? undefined, sync: { checkAfterMs: [] } });
  const hplc = await bench.addInstrument('HPLC', { category: 'cannabinoids' });
  if (measured) {
    hplc.write('run.csv', [`${id},THCA,20.5,%`]);
    await bench.result(DELIVERED);
  }
  const post = (path, fields) => signedApi(lims.url, lims.key).post(`/v0/labs/sample/${id}/${path}`, fields);
  const submit = (categories) => post('test_results', { test_results: { categories, skip_coa: true } });
  const preview = () => bench.ui.publishing.preview({ sampleId: id });
  const publish = ({ version }, coa) =>
    bench.ui.publishing.publish({ sampleId: id, version, analyst: ANALYST, coa });
  return {
    lims,
    bench,
    hplc,
    id,
    orderId,
    preview,
    publish,
    post,
    submit,
    /** As another PC would: on top of what is there. */
    addMetals: async (lead) =>
      submit({ ...(await lims.sample(id)).lab_data_draft?.categories, ...leadInPpm(lead) }),
    trail: async () =>
      (await bench.ui.audit.list({ search: `Sample ${id}` })).items
        .filter(({ subject }) => subject === `sample:${id}`)
        .reverse(),
  };
}

it.each([
  ['report', '0.505', 'ppm'],
  ['fixed', '505', 'ppb'],
])("publishes every PC's results with a CoA, under the %s rule", async (follows, lead, unit) => {
  const { lims, id, preview, publish, addMetals, trail } = await setUp({ follows });
  await addMetals('0.505');
  const shown = await preview();
  expect(shown).toMatchObject({
    refusals: [],
    draftCoa: null,
    categories: [
      { category: 'cannabinoids', compounds: [{ value: '20.5' }] },
      { category: 'metals', unit, compounds: [{ value: lead }] },
    ],
  });
  expect(messagesOf(shown.warnings)).toEqual([expect.stringContaining('no results in the LIMS: Terpenes.')]);
  expect((await lims.sample(id)).has_lab_data).toBe(false);

  expect(await publish(shown)).toEqual({ hasCoa: true });
  expect(await lims.sample(id)).toMatchObject({
    order_status_name: 'In Progress',
    has_coa: true,
    has_lab_data_draft: false,
    lab_data: {
      categories: {
        cannabinoids: { compounds: [{ value: 20.5 }] },
        metals: { compounds: [{ value: Number(lead) }] },
      },
    },
  });
  expect(lims.submissions.at(-1)).not.toHaveProperty('skip_coa');
  expect(await trail()).toMatchObject([
    { actor: ANALYST, summary: 'Asked to publish, with a new CoA', after: expect.stringContaining('"20.5"') },
    { actor: ANALYST, summary: expect.stringMatching(/^Published/) },
  ]);
  await expect(publish(shown)).rejects.toThrow('published already');
});

it('raises one alert for flagged results, and refuses for each cause, also one that came after the preview', async () => {
  const { lims, bench, hplc, id, preview, publish } = await setUp();
  const [icp, gc] = [
    await bench.addInstrument('ICP', { category: 'metals' }),
    await bench.addInstrument('GC', { category: 'terpenes', release: 'review' }),
  ];
  const alerts = async () => (await bench.ui.overview.get()).alerts;
  const shown = await preview();

  hplc.write('rerun.csv', [`${id},THCA,22,%`]);
  const flagged = await bench.held('several-injections');
  const flag = 'Cannabinoids from HPLC was sent, and is now flagged: Several injections.';
  await expect(publish(shown)).rejects.toThrow(flag);

  lims.onSubmit = away;
  icp.write('run.csv', [`${id},Pb,505,ppb`]);
  gc.write('run.csv', [`${id},Limonene,0.4,%`]);
  await expect.poll(bench.counts).toMatchObject({ results: { held: 2, queued: 1 } });
  expect(messagesOf((await preview()).refusals)).toEqual([
    flag,
    'Terpenes from GC is held: Awaiting approval.',
    expect.stringContaining('Metals from ICP is not delivered.'),
  ]);
  expect(await alerts()).toMatchObject([{ kind: 'flagged', message: expect.stringContaining(id) }]);
  expect(await bench.ui.publishing.flagged({ sampleId: id })).toEqual([
    { message: flag, result: { id: flagged.id, queued: false } },
  ]);

  lims.onSubmit = undefined;
  await bench.result({ category: 'metals', ...DELIVERED });
  icp.write('rerun.csv', [`${id},Pb,490,ppb`]);
  await expect
    .poll(alerts)
    .toMatchObject([{ kind: 'flagged', message: expect.stringMatching(/^2 results/) }]);
  for (const result of await bench.results(['held']))
    await bench.decide(await bench.ui.results.get(result), { kind: 'reject', reason: 'Mixed up' });
  expect(await alerts()).toEqual([]);
  await expect
    .poll(async () => messagesOf((await preview()).refusals))
    .toEqual(['The LIMS has no results for this sample.']);
  expect((await lims.sample(id)).has_lab_data).toBe(false);
});

it('raises an alert while the client has values that were rejected or replaced, and none for an added test', async () => {
  const { lims, bench, hplc, id, orderId, preview, publish } = await setUp();
  const alerts = async () => (await bench.ui.overview.get()).alerts;
  const outdated = [{ kind: 'outdated', about: id, message: expect.stringMatching(/^Cannabinoids of /) }];
  await publish(await preview());
  const icp = await bench.addInstrument('ICP', { category: 'metals' });
  icp.write('run.csv', [`${id},Pb,505,ppb`]);
  await bench.result({ category: 'metals', ...DELIVERED });
  expect(await alerts()).toEqual([]);

  const potency = { category: 'cannabinoids', ...DELIVERED };
  await bench.decide(await bench.result(potency), { kind: 'reject', reason: 'Mixed up' });
  await expect.poll(alerts).toMatchObject(outdated);
  hplc.write('retest.csv', [`${id},THCA,21.5,%`]);
  await bench.result(potency);
  expect(await alerts()).toMatchObject(outdated);
  await publish(await preview());
  expect(await alerts()).toEqual([]);

  await bench.decide(await bench.result(potency), { kind: 'reject', reason: 'Mixed up again' });
  await expect.poll(alerts).toMatchObject(outdated);
  await lims.act(orderId, 'complete');
  await expect.poll(alerts).toEqual([]);
});

it('refuses what changed since it was shown, what has gone from the LIMS, and an order that is not In Progress', async () => {
  const { lims, bench, id, orderId, preview, publish, submit, addMetals } = await setUp();
  const shown = await preview();
  await addMetals('0.505');
  await expect(publish(shown)).rejects.toThrow('has changed since it was shown');

  const both = await preview();
  await submit(leadInPpm('0.505'));
  await expect(publish(both)).rejects.toThrow('Cannabinoids from HPLC is not delivered');
  await bench.result(DELIVERED);

  await lims.act(orderId, 'unverify');
  await expect(publish(await preview())).rejects.toThrow('Its order is Placed');
  expect((await lims.sample(id)).has_lab_data).toBe(false);
});

it('refuses a change to what the CoA prints, though the dialog has no column for it', async () => {
  const { lims, id, preview, publish, submit, addMetals } = await setUp();
  await addMetals('0.505');
  const shown = await preview();
  const { categories } = (await lims.sample(id)).lab_data_draft;
  // With this top of the range, the CoA reads ">0.4".
  categories.metals.compounds[0].max = '0.4';
  await submit(categories);
  await expect(publish(shown)).rejects.toThrow('has changed since it was shown');
  expect((await lims.sample(id)).has_lab_data).toBe(false);
});

it.each([
  ['keep', 'signed.pdf'],
  ['new', expect.stringMatching(/-coa\.pdf$/)],
])('asks about an uploaded CoA, and follows the choice "%s"', async (coa, filename) => {
  const { lims, id, preview, publish, post } = await setUp();
  const before = await preview();
  await expect(publish(before, 'keep')).rejects.toThrow('no draft CoA to keep');
  const upload = { coa: new File(['%PDF-1.4\n%%EOF\n'], 'signed.pdf', { type: 'application/pdf' }) };
  await post('coa', upload);
  await expect(publish(before, coa)).rejects.toThrow('has changed since it was shown');

  const shown = await preview();
  expect(shown.draftCoa).toBe('signed.pdf');
  await expect(publish(shown)).rejects.toThrow('Choose whether to keep it');
  await publish(shown, coa);
  expect(await lims.sample(id)).toMatchObject({ has_lab_data: true, coa: { filename } });
});

it('takes its turn with the outbox, so that a result which comes meanwhile goes into a new draft', async () => {
  const { lims, bench, id, preview, publish } = await setUp();
  const icp = await bench.addInstrument('ICP', { category: 'metals' });
  const shown = await preview();
  let readsMeanwhile;
  lims.onSubmit = async () => {
    lims.onSubmit = undefined;
    const soFar = lims.calls.length;
    icp.write('run.csv', [`${id},Pb,505,ppb`]);
    await bench.result({ category: 'metals', state: 'queued' });
    readsMeanwhile = lims.calls.slice(soFar).filter(({ pathname }) => pathname.includes('/sample/'));
  };
  await publish(shown);
  await expect.poll(() => lims.draft(id)).toEqual({ cannabinoids: { thca: 20.5 }, metals: { lead: 505 } });
  expect(readsMeanwhile).toEqual([]);
  expect(Object.keys((await lims.sample(id)).lab_data.categories)).toEqual(['cannabinoids']);
  await bench.result({ category: 'metals', ...DELIVERED });
  expect(messagesOf((await preview()).warnings)).toContainEqual(
    expect.stringContaining('These replace them'),
  );
});

it('says what happened when a call fails, and never sends it twice', async () => {
  const { lims, id, preview, publish, trail } = await setUp();
  const shown = await preview();
  const soFar = lims.submissions.length;
  const faults = [
    [
      () => Response.json({ success: false, error_code: 'invalid_data' }, { status: 400 }),
      'Nothing was published',
    ],
    [away, 'It is not published so far'],
    [() => Response.json({ success: true }), 'does not show these results as published'],
  ];
  for (const [fault, words] of faults) {
    lims.onSubmit = fault;
    await expect(publish(shown)).rejects.toThrow(words);
    expect((await trail()).at(-1).summary).toContain(words);
  }

  lims.onSubmit = async (forward) => (await forward()) && away();
  expect(await publish(shown)).toEqual({ hasCoa: true });
  expect(lims.submissions).toHaveLength(soFar + 4);
  expect((await lims.sample(id)).has_lab_data).toBe(true);
});

describe('where a value depends on the read-back rule', () => {
  /** The first refresh brings a warning of the tests that are missing, which is a change too. */
  const untilMirrored = (preview) => expect.poll(async () => (await preview()).warnings).toHaveLength(1);

  it('is refused without one', async () => {
    const { submit, preview } = await setUp({ readBack: null, measured: false });
    await submit(leadInPpm('0.505'));
    expect(messagesOf((await preview()).refusals)).toEqual([expect.stringContaining('read-back rule')]);
  });

  it('publishes at once, though its trial write is stamped, reordered and costs the draft its CoA', async () => {
    const { lims, id, preview, publish, post, submit } = await setUp({ follows: 'fixed', measured: false });
    await post('test_results', { test_results: { categories: leadInPpm('0.505') } });
    await untilMirrored(preview);
    lims.onSubmit = async (forward, { categories: { metals } }) => {
      lims.onSubmit = undefined;
      const answer = await forward();
      const reversed = Object.fromEntries(Object.entries(metals.info_fields).reverse());
      await submit({ metals: { ...metals, info_fields: { written_by: 'the LIMS', ...reversed } } });
      return answer;
    };
    expect(await publish(await preview(), 'new')).toEqual({ hasCoa: true });
    expect((await lims.sample(id)).lab_data.categories.metals.compounds).toMatchObject([{ value: 505 }]);
  });

  it('refuses what another writer changed during its trial write', async () => {
    const { lims, id, preview, publish, submit } = await setUp({ follows: 'fixed', measured: false });
    await submit(leadInPpm('0.505'));
    await untilMirrored(preview);
    lims.onSubmit = async (forward, { categories: { metals } }) => {
      lims.onSubmit = undefined;
      const answer = await forward();
      await submit({ metals: { ...metals, compounds: [{ ...metals.compounds[0], max: '400' }] } });
      return answer;
    };
    await expect(publish(await preview())).rejects.toThrow('has changed since it was shown');
    expect((await lims.sample(id)).has_lab_data).toBe(false);
  });

  it('never shows the client a value that a wrong setting has moved', async () => {
    const { lims, id, preview, publish, submit } = await setUp({
      follows: 'fixed',
      readBack: 'report',
      measured: false,
    });
    await submit(leadInPpm('0.505'));
    await untilMirrored(preview);
    await expect(publish(await preview())).rejects.toThrow('had to be put back');
    expect((await lims.sample(id)).has_lab_data).toBe(false);

    await publish(await preview());
    expect((await lims.sample(id)).lab_data.categories.metals.compounds).toMatchObject([{ value: 505 }]);
  });
});
