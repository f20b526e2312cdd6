import fc from 'fast-check';
import { expect, it } from 'vitest';
import { LimsError } from '../../main/lims/errors.ts';
import { readList } from '../../main/sync/mirror/read-list.ts';

const records = (count, from = 0) => Array.from({ length: count }, (_, index) => ({ id: from + index }));

function listOf(rows, beforePage = () => {}) {
  return {
    async page({ start }) {
      beforePage(start);
      return {
        items: rows.slice(start, start + 100),
        nextStart: start + 100 < rows.length ? start + 100 : null,
      };
    },
  };
}

it('misses no record that was there throughout, however the list shifts between pages', async () => {
  const shift = fc.record({ at: fc.nat(500), remove: fc.nat(150), insert: fc.nat(150) });
  await fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 0, max: 600 }),
      fc.array(shift, { maxLength: 6 }),
      async (count, shifts) => {
        const rows = records(count);
        const pending = [...shifts];
        const list = listOf(rows, (start) => {
          const next = start > 0 && pending.shift();
          if (next) rows.splice(next.at, next.remove, ...records(next.insert, 1000 * (pending.length + 1)));
        });
        const read = new Set((await readList(list)).map(({ id }) => id));
        expect(rows.filter(({ id }) => id < count && !read.has(id))).toEqual([]);
      },
    ),
    { seed: 4, numRuns: 500 },
  );
});

it('keeps the pages that it has when a later one fails once', async () => {
  const starts = [];
  const list = listOf(records(150), (start) => {
    if (starts.push(start) === 2) throw new LimsError('try-later', 'Bad gateway.');
  });
  expect(await readList(list)).toHaveLength(150);
  expect(starts.filter((start) => start === 0)).toHaveLength(1);
});

it('gives up on a LIMS that answers every page with the first', async () => {
  const stuck = { page: async ({ start }) => ({ items: records(100), nextStart: start + 100 }) };
  await expect(readList(stuck)).rejects.toThrow('never ended');
});
