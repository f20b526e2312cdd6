const DELIVERY = 'test/sync/delivery.test.ts';
const SOAK = 'test/faults/soak.test.ts';

/** Each takes one safeguard out, by replacing `text` in a copy of `file`. Every one of its guards must then fail. */
export const MUTANTS = [
  {
    name: 'without the merge',
    file: 'main/sync/outbox/sample-cycle.ts',
    text: 'const body = { categories, skip_coa: true };',
    replacement: `
      const own = this.#deliveries().filter(isLive).map(({ category, payload }) => [category, payload]);
      const body = { categories: Object.fromEntries(own), skip_coa: true };`,
    guards: [DELIVERY, SOAK],
  },
  {
    name: 'without the second read',
    file: 'main/sync/outbox/sample-cycle.ts',
    text: 'const isKept = await this.#readAndCommit(verify, { isLast: only === undefined });',
    replacement: `
      const isKept = true;
      for (const delivery of write.deliveries) changeDelivery(this.#context.store, delivery, { state: 'delivered' });`,
    // Not the soak: there, the first of the later checks makes up for it.
    guards: [DELIVERY],
  },
  {
    name: 'without the later checks',
    file: 'main/sync/outbox/later-checks.ts',
    text: 'const delayMs = checkAfterMs[stage];',
    replacement: 'const delayMs = undefined;',
    guards: [DELIVERY, SOAK],
  },
];
