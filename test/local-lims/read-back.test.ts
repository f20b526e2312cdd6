import fc from 'fast-check';
import { expect, test } from 'vitest';
import { labDataRecord } from '../../main/local-lims/records/lab-data.ts';
import { COMPOUNDS } from '../../main/local-lims/reference/compounds.ts';
import { carryOver } from '../../main/sync/merging/carry-over.ts';
import { CATEGORIES, CATEGORY_NAMES } from '../../shared/lims/categories.ts';
import { validateTestResults } from '../../shared/lims/validate-results.ts';
import { FLOWER, refusal, resultsOf, startLab, startLabWithSample } from './lab.ts';

const amount = fc.oneof(
  fc.constantFrom('0', '100', '1000', '1000000'),
  fc
    .tuple(fc.bigInt(1n, 10n ** 20n), fc.integer({ min: -60, max: 30 }))
    .map(([digits, power]) => `${digits}e${power}`),
);
const weight = fc.bigInt(1n, 10n ** 21n).map((digits) => `${digits}e-20`);

const submission = fc.constantFrom(...CATEGORY_NAMES).chain((category) => {
  const unit = fc.constantFrom(...CATEGORIES[category].units);
  const { name } = COMPOUNDS.find((compound) => compound.category === category);
  const weights = {
    unit_weight: weight,
    ml_weight: weight,
    units_per_serving: weight,
    servings_per_container: weight,
  };
  const units = { report_units: unit, secondary_report_units: unit };
  return fc
    .tuple(
      unit,
      fc.record({ value: amount, limit: amount }),
      fc.record({ ...units, ...weights }, { requiredKeys: [] }),
    )
    .map(([input, entry, info]) => resultsOf(category, input, { [name]: entry }, info));
});

test.each(['report', 'fixed'])('whatever is read back by the %s rule can be sent again', (rule) => {
  const property = fc.property(submission, (input) => {
    const first = validateTestResults(input, COMPOUNDS);
    fc.pre(first.ok);
    const read = JSON.parse(JSON.stringify(labDataRecord({ createdAt: '', results: first.results }, rule)));
    const categories = Object.fromEntries(carryOver(read, rule).categories);
    expect(validateTestResults({ categories }, COMPOUNDS).error).toBeUndefined();
  });
  fc.assert(property, { seed: 3, numRuns: 2000 });
});

test('info fields come back in the types that the specification gives', async () => {
  const { lab, id } = await startLabWithSample();
  const info = {
    dry_weight: 0.5,
    qc_blank_id: 17,
    reported_as_wet: 'True',
    tracker_mi_potency_value: '1.50',
  };
  const { categories } = resultsOf('cannabinoids', '%', { cbd: '1' }, info);
  const general = {
    compounds: [
      { name: 'color', value: 'amber', lod: '1' },
      { name: 'odor', value: '3' },
    ],
  };
  await lab.submit(id, { categories: { ...categories, general } });
  const read = (await lab.sample(id)).lab_data_draft.categories;
  expect(read.cannabinoids.info_fields).toMatchObject({
    dry_weight: '0.5',
    qc_blank_id: '17',
    reported_as_wet: true,
    tracker_mi_potency_value: 1.5,
  });
  expect(read.general.compounds).toEqual([
    { name: 'color', value: 'amber' },
    { name: 'odor', value: 3 },
  ]);
});

test("servings that the results leave out are the order's, and mg/unit still needs its own weight", async () => {
  const lab = await startLab();
  const gummy = { ...FLOWER, unit_weight: 4, units_per_serving: 2, servings_per_container: 10 };
  const [{ id }] = (await lab.order({ samples: [gummy] })).samples;
  const submit = (info) => lab.submit(id, resultsOf('cannabinoids', 'mg/g', { d9_thc: '1.25' }, info));
  const read = async () => (await lab.sample(id)).lab_data_draft.categories.cannabinoids;

  await submit({ report_units: 'mg/container' });
  expect(await read()).toMatchObject({
    info_fields: { unit_weight: 4 },
    compounds: [{ value: 1.25 * 4 * 2 * 10 }],
  });
  await submit({ report_units: 'mg/container', unit_weight: 3 });
  expect((await read()).compounds[0].value).toBe(1.25 * 3 * 2 * 10);
  expect(await submit({ report_units: 'mg/unit', secondary_report_units: 'mg/serving' })).toMatchObject(
    refusal(400, 'missing_required_field', { error_field: 'unit_weight' }),
  );
});
