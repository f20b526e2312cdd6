import { expect, test } from 'vitest';
import { expectAccessible } from '../support/axe.ts';
import { PINS, startBench, startLims } from '../support/bench.ts';
import { openBrowser } from '../support/browser.ts';
import { approveWithPin, button, CALM, expectText, giveName, openResult, urlAt } from './steps.ts';

const METHOD = {
  category: 'cannabinoids',
  basis: 'vial',
  release: 'two-person',
  volume: 40,
  suffixes: 'usual',
  ranges: { unit: 'µg/mL', analytes: { '*': { lod: '0.15', loq: '0.50', top: '100' } } },
  dryWeight: true,
  qc: { criteria: { '*': { ccvAmount: '10' } } },
};

/** The vials, in µg/mL: THCA at 20×, and the others undiluted. */
const FLOWERS = [
  { mass: 0.2013, moisture: 11.2, thca: 52.4, d9_thc: 31.7, cbg: 4.1 },
  { mass: 0.1987, moisture: 9.8, thca: 44.15, d9_thc: 18.25, cbg: 0.31 },
];

/** Percent of dry weight, in plain floating point, which shares nothing with the bridge's decimals. */
function dryPercent(inVial, dilution, { mass, moisture }) {
  return (inVial * 40 * dilution) / mass / 10_000 / (1 - moisture / 100);
}

function sequenceOf(ids) {
  const dilutions = ids.map((id, index) => {
    const { thca, d9_thc, cbg } = FLOWERS[index];
    return [
      [id, 911, d9_thc, cbg],
      [`${id}_20x`, thca, (d9_thc / 20).toFixed(2), 'ND'],
    ];
  });
  const injections = [
    ['Blank', 'ND', 'ND', 'ND'],
    ['CCV-1', 10.1, 9.9, 10],
    ...dilutions[0],
    ['CCV-2', 9.8, 10.2, 9.7],
    ...dilutions[1],
    ['CCV-3', 9.9, 10, 7.8],
  ];
  return injections.flatMap(([name, ...amounts], index) =>
    ['THCA-A', 'Δ9-THC', 'CBG'].map(
      (analyte, column) => `${name},${analyte},${amounts[column]},µg/mL,2026-12-01 09:${10 + 5 * index}`,
    ),
  );
}

test('a potency batch goes from its folder to the LIMS under two-person review', {
  timeout: 120_000,
}, async (context) => {
  const page = await openBrowser(context, { expectedErrors: [/status of 428/] });
  const lims = await startLims();
  const bench = await startBench(lims, CALM);
  const tests = ['Cannabinoids', 'Moisture'];
  const ids = [(await lims.order({ tests })).id, (await lims.order({ tests })).id];
  const balance = await bench.addInstrument('Balance', { category: 'moisture' });
  const hplc = await bench.addInstrument('HPLC', METHOD);
  for (const name of ['Analyst A', 'Analyst B']) await bench.addAnalyst(name);
  await page.goto(urlAt(bench.url, '/review/attention'));
  const result = openResult(page);
  const hold = (name) => result.getByRole('region', { name });
  async function open(id) {
    await page.getByRole('navigation', { name: 'Results' }).getByRole('link').filter({ hasText: id }).click();
    await expectText(result.getByRole('heading').first(), id);
  }

  hplc.write('batch.csv', sequenceOf(ids), 'Sample,Analyte,Result,Unit,Date');
  await open(ids[0]);
  await expectText(hold('Prep needed'), 'no usable sample mass');

  hplc.write(
    'weights.csv',
    ids.map((id, index) => `${id},${FLOWERS[index].mass}`),
    'Sample,Mass (g)',
  );
  await hold('Prep needed').waitFor({ state: 'detached' });
  await expectText(result, 'From weights.csv');
  expect(await hold('QC failed').count()).toBe(0);

  await open(ids[1]);
  await expectText(
    hold('QC failed'),
    'CCV "CCV-3" (batch.csv, 2026-12-01 09:45:00) failed for CBG (78%, outside 80–120%).',
  );
  await expectAccessible(page);
  await button(hold('QC failed'), 'Accept…').click();
  await page.getByLabel('Reason').fill('CBG is under its LOQ either way');
  await button(page.getByRole('dialog'), 'Accept').click();
  await giveName(page, 'Analyst A', PINS['Analyst A']);
  await hold('QC failed').waitFor({ state: 'detached' });
  await expectText(hold('Overrides and corrections'), 'Accepted by Analyst A: CBG is under its LOQ');
  await expectText(hold('Awaiting moisture'), 'dry weight');
  expect(await button(result, 'Approve').isDisabled()).toBe(true);

  balance.write(
    'moisture.csv',
    ids.map((id, index) => `${id},Moisture,${FLOWERS[index].moisture},%`),
  );
  for (const id of ids)
    await expect.poll(async () => Object.keys(await lims.draft(id))).toEqual(['moisture']);

  for (const [index, id] of ids.entries()) {
    await open(id);
    await expectText(hold('Awaiting approval'), 'Two people');
    await approveWithPin(page, 'Analyst A');
    await expectText(hold('Awaiting approval'), 'A second person');
    expect((await lims.draft(id)).cannabinoids).toBeUndefined();
    await approveWithPin(page, 'Analyst B');
    await expectText(result.getByRole('status'), 'In the LIMS as draft');

    const flower = FLOWERS[index];
    const near = (inVial, dilution) => expect.closeTo(dryPercent(inVial, dilution, flower), 9);
    const entry = (name, dilution) => ({
      name,
      value: near(flower[name], dilution),
      lod: near(0.15, dilution),
      loq: near(0.5, dilution),
    });
    const { categories, thc_total } = (await lims.sample(id)).lab_data_draft;
    const compounds = categories.cannabinoids.compounds.toSorted((a, b) => a.name.localeCompare(b.name));
    expect(compounds).toMatchObject([entry('cbg', 1), entry('d9_thc', 1), entry('thca', 20)]);
    expect(thc_total).toEqual(near(flower.d9_thc + 0.877 * 20 * flower.thca, 1));
    expect(categories.cannabinoids.info_fields).toMatchObject({
      reported_as_wet: false,
      qc_blank_id: 'Blank',
    });
    expect(categories.moisture.compounds).toMatchObject([{ value: flower.moisture }]);
  }
});
