import { expect, it } from 'vitest';
import { compareCategories } from '../../main/comparison/compare-categories.ts';

it.each([
  [false, true],
  ['False', true],
  [0, true],
  [true, false],
  [undefined, false],
])('shows results whose reported_as_wet is %j with dry weight %s', (reported_as_wet, dryWeight) => {
  const held = { cannabinoids: { info_fields: { input_units: '%', reported_as_wet }, compounds: [] } };
  const own = { category: 'cannabinoids', ownNames: [], conflicts: [], compounds: [] };
  expect(compareCategories({ ...own, before: held, after: held })[0].before.dryWeight).toBe(dryWeight);
});
