import type { OutboxCounts, OutboxEntry, OutboxState } from '../../../shared/contract/outbox.ts';
import { currentLims, describeLims } from '../../store/connection.ts';
import { anyHoldsSearch } from '../../store/search/conditions.ts';
import type { Store } from '../../store/store.ts';
import { type ListQuery, selectPage } from './paging.ts';

type EntryRow = Omit<OutboxEntry, 'retraction' | 'heldSince' | 'otherLims' | 'nextAttemptAt'> & {
  retraction: number;
  heldSince: number;
  lims: string;
  dueAt: number;
};

export function listOutbox(store: Store, query: ListQuery & { states: OutboxState[] }) {
  const { rows, total } = selectPage<EntryRow>(
    store,
    {
      columns: `d.id, result_id AS resultId, d.state, d.sample_id AS sampleId, samples.name AS sampleName,
        order_id AS orderId, d.category, settings ->> 'name' AS instrumentName, d.reason, d.lims, attempts,
        json_array_length(payload, '$.compounds') = 0 AS retraction, results.state = 'held' AS heldSince,
        next_attempt_at AS dueAt, created_at AS queuedAt`,
      from: `FROM deliveries d CROSS JOIN results ON results.id = result_id
        JOIN instruments ON instruments.id = instrument_id
        LEFT JOIN samples ON samples.lims = d.lims AND samples.id = d.sample_id
        WHERE d.state IN (SELECT value FROM json_each(@states))
          AND ${anyHoldsSearch('d.sample_id', 'samples.name', 'order_id', 'd.category', "settings ->> 'name'")}`,
      orderBy: "d.state IN ('queued', 'waiting'), d.id",
    },
    query,
    { states: JSON.stringify(query.states) },
  );
  const connected = currentLims(store);
  const items = rows.map(({ lims, dueAt, ...row }): OutboxEntry => {
    const isPutOff = row.state === 'queued' && lims === connected && dueAt > 0;
    return {
      ...row,
      retraction: row.retraction === 1,
      heldSince: row.heldSince === 1,
      otherLims: lims === connected ? null : describeLims(lims),
      nextAttemptAt: isPutOff ? new Date(dueAt).toISOString() : null,
    };
  });
  return { total, items };
}

export function countOutbox(store: Store): OutboxCounts {
  const count = (state: OutboxState) =>
    store.count('SELECT count(*) AS count FROM deliveries WHERE state = ?', state);
  return {
    conflict: count('conflict'),
    parked: count('parked'),
    queued: count('queued'),
    waiting: count('waiting'),
  };
}
