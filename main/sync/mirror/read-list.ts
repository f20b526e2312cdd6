import { setTimeout as sleep } from 'node:timers/promises';
import { LimsError } from '../../lims/errors.ts';
import type { Page, PagedList } from '../../lims/paging.ts';

/** Each page begins this far back in the one before, which shows whether anything slipped between them. */
const OVERLAP = 10;
const STEP_BACK = 90;
const MOST_STEPS_WITHOUT_GAIN = 50;

/** One bad answer must not throw away the many pages before it. */
const RETRY_AFTER_MS = [100, 400];

/**
 * Reads a whole list that may change while it is paged. A record that joins it pushes the others along,
 * which only repeats some. One that leaves it pulls them back, and pages that merely touch would skip one.
 */
export async function readList<Item extends { id: string | number }>(
  list: Pick<PagedList<Item>, 'page'>,
): Promise<Item[]> {
  const items = new Map<Item['id'], Item>();
  let start = 0;
  let stepsWithoutGain = 0;

  while (stepsWithoutGain < MOST_STEPS_WITHOUT_GAIN) {
    const page = await fetchPage(list, start);
    const sizeBefore = items.size;
    const followsOn = start === 0 || page.items.some(({ id }) => items.has(id));
    if (followsOn) {
      for (const item of page.items) items.set(item.id, item);
      if (page.nextStart === null) return [...items.values()];
      start = Math.max(page.nextStart - OVERLAP, start + 1);
    } else {
      start = Math.max(start - STEP_BACK, 0);
    }
    stepsWithoutGain = items.size > sizeBefore ? 0 : stepsWithoutGain + 1;
  }
  throw new LimsError('try-later', 'A list in the LIMS kept changing, or never ended, while it was read.');
}

async function fetchPage<Item>(list: Pick<PagedList<Item>, 'page'>, start: number): Promise<Page<Item>> {
  // A first page has nothing to lose, and its failure should tell at once that the LIMS is away.
  for (const delayMs of start === 0 ? [] : RETRY_AFTER_MS) {
    try {
      return await list.page({ start });
    } catch (error) {
      if (!(error instanceof LimsError) || error.kind !== 'try-later') throw error;
      await sleep(delayMs);
    }
  }
  return list.page({ start });
}
