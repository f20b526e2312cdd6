import { isOpen, ORDER_STATUS } from '../../shared/lims/order-status.ts';
import type { SampleKey } from './injections.ts';
import { parseTexts } from './json.ts';
import type { Store } from './store.ts';

export const IS_OPEN = `orders.status_id IN (${ORDER_STATUS.placed}, ${ORDER_STATUS.inProgress})`;

/** What the LIMS's lists leave out of a sample. */
export interface SampleProgress {
  readAt: string;
  dueOn: string | null;
  rush: boolean;
  rushed: string[];
  /** The categories whose draft differs from what is published. */
  draft: string[];
  published: string[];
  /** The published categories whose values the draft changes or drops. */
  outdated: string[];
}

type ProgressRow = Pick<SampleProgress, 'readAt' | 'dueOn'> & {
  rush: number;
  rushed: string;
  draft: string;
  published: string;
  outdated: string;
};

export function getProgress(store: Store, { lims, sampleId }: SampleKey): SampleProgress | null {
  const row = store.get<ProgressRow>(
    `SELECT read_at AS readAt, due_on AS dueOn, rush, rushed, draft, published, outdated
     FROM sample_progress WHERE lims = ? AND id = ?`,
    lims,
    sampleId,
  );
  if (!row) return null;
  return {
    readAt: row.readAt,
    dueOn: row.dueOn,
    rush: row.rush === 1,
    rushed: parseTexts(row.rushed),
    draft: parseTexts(row.draft),
    published: parseTexts(row.published),
    outdated: parseTexts(row.outdated),
  };
}

/** A slow read does not replace one that began after it, unless the PC's clock has been put back. */
export function saveProgress(store: Store, sample: SampleKey, progress: SampleProgress): void {
  const known = getProgress(store, sample)?.readAt;
  if (known && known > progress.readAt && Date.parse(known) <= Date.now()) return;
  const { readAt, dueOn, rush, rushed, draft, published, outdated } = progress;
  store.run(
    'INSERT OR REPLACE INTO sample_progress VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)',
    sample.lims,
    sample.sampleId,
    readAt,
    dueOn,
    Number(rush),
    ...[rushed, draft, published, outdated].map((categories) => JSON.stringify(categories)),
  );
}

/** Samples whose client still has values that the draft no longer has, in a category that this bridge wrote to. */
export function outdatedSamples(store: Store, lims: string): { id: string; categories: string[] }[] {
  const rows = store.all<{ id: string; categories: string }>(
    `SELECT progress.id, json_group_array(category.value) AS categories
     FROM sample_progress AS progress INDEXED BY outdated_samples, json_each(outdated) AS category
     CROSS JOIN samples ON samples.lims = progress.lims AND samples.id = progress.id
     CROSS JOIN orders ON orders.lims = progress.lims AND orders.id = samples.order_id
     WHERE progress.lims = ? AND outdated <> '[]' AND ${IS_OPEN} AND EXISTS (
       SELECT 1 FROM deliveries INDEXED BY deliveries_by_sample
       WHERE lims = progress.lims AND sample_id = progress.id AND deliveries.category = category.value)
     GROUP BY progress.id ORDER BY progress.id`,
    lims,
  );
  return rows.map(({ id, categories }) => ({ id, categories: parseTexts(categories) }));
}

/** A new order comes first, then one whose status has changed, which may have closed it, then the stalest. */
export function nextOrderToRead(store: Store, lims: string, freshMs: number) {
  const next = store.get<{ id: string; turn: number }>(
    `SELECT id, 0 AS turn, ordered_at FROM orders
     WHERE lims = @lims AND ${IS_OPEN} AND id NOT IN (SELECT id FROM order_reads WHERE lims = @lims)
     UNION ALL
     SELECT id, iif(orders.status_id = reads.status_id, tried_at, 1), ordered_at
     FROM order_reads AS reads CROSS JOIN orders USING (lims, id)
     WHERE lims = @lims AND (orders.status_id <> reads.status_id OR abs(@now - tried_at) >= @freshMs)
     ORDER BY turn, ordered_at DESC LIMIT 1`,
    { lims, freshMs, now: Date.now() },
  );
  return next && { id: next.id, isRoutine: next.turn > 1 };
}

/** Only open orders keep a row, so a closed one is not read again. */
export function noteOrderTried(store: Store, lims: string, id: string, statusId: number): void {
  if (isOpen(statusId))
    store.run('INSERT OR REPLACE INTO order_reads VALUES (?, ?, ?, ?)', lims, id, statusId, Date.now());
  else store.run('DELETE FROM order_reads WHERE lims = ? AND id = ?', lims, id);
}
