import fc from 'fast-check';
import { expect, it } from 'vitest';
import { plainAmount } from '../../main/sync/merging/amounts.ts';
import { toPlain } from '../../shared/decimal.ts';

it('writes any amount that a LIMS returns as decimal arithmetic would', () => {
  const examples = [-0, 1e-7, 0.000001, 1e21, 0.1 + 0.2, '1.50', '007', '-0.0', '1e3'].map((one) => [one]);
  const amounts = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.double({ min: 1e-3, max: 1e6, noNaN: true }),
  );
  fc.assert(
    fc.property(amounts, (amount) => {
      expect(plainAmount(amount)).toBe(toPlain(amount));
    }),
    { examples },
  );
});
