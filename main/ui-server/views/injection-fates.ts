import type { InjectionFate } from '../../../shared/contract/exports.ts';
import { HOLD_TITLES } from '../../../shared/holds.ts';
import { injectionsById, type StoredInjection } from '../../store/injections.ts';
import { resultsOfSample, type StoredResult, unmatchedResultOf } from '../../store/results.ts';
import { anyHoldsSearch } from '../../store/search/conditions.ts';
import type { Store } from '../../store/store.ts';
import { type ListQuery, selectPage } from './paging.ts';

/** What became of each injection of an export, in the file's order. */
export function listFates(store: Store, { id: exportId, ...query }: ListQuery & { id: number }) {
  const { rows, total } = selectPage<{ id: number }>(
    store,
    {
      columns: 'id',
      from: `FROM export_injections link JOIN injections ON id = injection_id
        WHERE link.export_id = @exportId AND ${anyHoldsSearch("data ->> 'sample'", 'sample_id')}`,
      orderBy: 'position',
    },
    query,
    { exportId },
  );
  const injections = rows.flatMap(({ id }) => injectionsById(store, [id]));
  return { total, items: injections.map((injection) => fateOf(store, injection, exportId)) };
}

function fateOf(store: Store, injection: StoredInjection, exportId: number): InjectionFate {
  const { id, data, sample } = injection;
  return {
    id,
    name: data.sample,
    well: data.well ?? null,
    acquiredAt: data.acquiredAt ?? data.acquiredRaw,
    sampleId: sample?.sampleId ?? null,
    elsewhere: otherFilesOf(store, injection, exportId),
    results: resultsOf(store, injection).map((result) => ({
      id: result.id,
      state: result.state,
      category: result.category,
      part: partIn(result, injection),
      detail: detailOf(store, result),
    })),
  };
}

function resultsOf(store: Store, { id, originId, instrumentId, sample }: StoredInjection): StoredResult[] {
  if (!sample) return [unmatchedResultOf(store, originId) ?? []].flat();
  const results = resultsOfSample(store, instrumentId, sample);
  const own = results.filter(({ workings }) => workings.injectionIds.includes(id));
  return own.length > 0 ? own : results;
}

function partIn({ workings, choices }: StoredResult, { id, sample }: StoredInjection) {
  if (choices.rejection?.injectionIds.includes(id)) return 'rejected';
  if (!sample) return 'whole';
  if (workings.qcIds.includes(id)) return 'check';
  // Until a person has chosen among several injections, none is used and none is passed over.
  return workings.usedIds.includes(id) || workings.usedIds.length === 0 ? 'whole' : 'unused';
}

function detailOf(store: Store, { id, state, holds, reason }: StoredResult): string | null {
  if (state === 'held') return [...new Set(holds.map(({ code }) => HOLD_TITLES[code]))].join(', ') || reason;
  if (state !== 'queued' && state !== 'parked') return reason;
  const sql = 'SELECT reason FROM deliveries WHERE result_id = ? ORDER BY id DESC LIMIT 1';
  return store.get<{ reason: string | null }>(sql, id)?.reason ?? null;
}

function otherFilesOf(store: Store, { id, originId, vanishedIn }: StoredInjection, exportId: number) {
  const firstHolding = (injectionId: number | undefined) =>
    store.get<{ id: number | null }>(
      'SELECT min(export_id) AS id FROM export_injections WHERE injection_id = ?',
      injectionId ?? null,
    )?.id ?? null;
  const revision = store.get<{ id: number }>(
    'SELECT id FROM injections WHERE origin_id = ? AND id > ? ORDER BY id LIMIT 1',
    originId,
    id,
  );
  const first = firstHolding(id);
  const relations = [
    ['repeats', first === exportId ? null : first],
    ['revises', originId === id || first !== exportId ? null : firstHolding(originId)],
    ['revised', firstHolding(revision?.id)],
    ['dropped', vanishedIn],
  ] as const;
  return relations.flatMap(([relation, otherId]) => {
    const file = store.get<{ id: number; path: string }>(
      'SELECT id, path FROM exports WHERE id = ?',
      otherId,
    );
    return file ? { relation, ...file } : [];
  });
}
