import { expect, test } from 'vitest';
import { hiddenFactor } from '../../main/formats/table/hidden-factor.ts';

const cell = (text) => ({ text, column: 0, row: { sheet: null, number: 1, cells: [] } });
const factorOf = (before, after) =>
  hiddenFactor([{ analyte: 'THC', beforeFactors: cell(before), amount: cell(after) }], '25', ({ text }) => ({
    value: text,
  }));

// The rounding of 1.30 explains an amount of up to 32.62605.
test.each([
  ['1.30', '32.5000', false],
  ['1.30', '32.6260', false],
  ['1.30', '32.6261', true],
  ['-1.30', '-65.0000', true],
  ['1.300000000', '32.500030000', false],
  ['1.300000000', '32.500033000', true],
])('%s in the vial and %s after a dilution of 25 show a further factor: %s', (before, after, shows) => {
  expect(factorOf(before, after) !== undefined).toBe(shows);
});
