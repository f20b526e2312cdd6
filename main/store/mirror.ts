import { isDeepStrictEqual } from 'node:util';
import type { SampleSummary } from '../../shared/contract/orders.ts';
import { ORDER_STATUS } from '../../shared/lims/order-status.ts';
import { distinctValues } from './distinct.ts';
import type { SampleKey } from './injections.ts';
import { textsSchema } from './json.ts';
import { parseOnce } from './parse-once.ts';
import type { Store } from './store.ts';

export interface MirroredOrder {
  id: string;
  limsId: string | null;
  clientId: number | null;
  statusId: number;
  orderedAt: string | null;
  completedAt: string | null;
}

export interface MirroredSample extends SampleSummary {
  orderId: string;
  packageIds: number[];
  /** The names of its type, category and industry. */
  kinds: string[];
}

/** Names match whatever their letter case and outer spaces. */
export function foldName(name: string): string {
  return name.normalize('NFC').trim().toLowerCase();
}

export function isMirrored(
  store: Store,
  lims: string,
  table: 'samples' | 'clients' | 'test_packages',
  id: string | number,
): boolean {
  return store.get(`SELECT 1 FROM ${table} WHERE lims = ? AND id = ?`, lims, id) !== undefined;
}

export function getOrder(store: Store, lims: string, id: string): MirroredOrder | undefined {
  return store.get(
    `SELECT id, lims_id AS limsId, client_id AS clientId, status_id AS statusId, ordered_at AS orderedAt,
       completed_at AS completedAt
     FROM orders WHERE lims = ? AND id = ?`,
    lims,
    id,
  );
}

/** By this PC's clock. Null for an order that is not Completed. */
export function seenCompletedAt(store: Store, lims: string, id: string): number | null {
  const sql = 'SELECT seen_completed_at AS seenAt FROM orders WHERE lims = ? AND id = ?';
  return store.get<{ seenAt: number | null }>(sql, lims, id)?.seenAt ?? null;
}

/** Returns whether the order is newly Completed: for the first time, or again after a revision. */
export function saveOrder(store: Store, lims: string, order: MirroredOrder): boolean {
  const known = getOrder(store, lims, order.id);
  if (isDeepStrictEqual(known, order)) return false;

  const completed = order.statusId === ORDER_STATUS.completed;
  const newlyCompleted =
    completed && (known?.statusId !== order.statusId || known.completedAt !== order.completedAt);
  const seenAt = newlyCompleted ? Date.now() : seenCompletedAt(store, lims, order.id);
  store.run(
    'INSERT OR REPLACE INTO orders VALUES (@lims, @id, @limsId, @clientId, @statusId, @orderedAt, @completedAt, @seenAt)',
    { ...order, lims, seenAt: completed ? seenAt : null },
  );
  return newlyCompleted;
}

/** Returns whether it is new or changed. */
export function saveSample(store: Store, lims: string, sample: MirroredSample): boolean {
  const changes = store.run(
    `INSERT INTO samples VALUES (@lims, @id, @orderId, @name, @limsId, @regulatorId, @packageIds, @kinds)
     ON CONFLICT DO UPDATE
     SET (order_id, name, lims_id, regulator_id, package_ids, kinds) = (@orderId, @name, @limsId, @regulatorId, @packageIds, @kinds)
     WHERE (order_id, name, lims_id, regulator_id, package_ids, kinds) IS NOT (@orderId, @name, @limsId, @regulatorId, @packageIds, @kinds)`,
    { ...sample, lims, packageIds: JSON.stringify(sample.packageIds), kinds: JSON.stringify(sample.kinds) },
  );
  if (changes === 0) return false;

  store.run('DELETE FROM sample_aliases WHERE lims = ? AND sample_id = ?', lims, sample.id);
  for (const name of [sample.id, sample.limsId, sample.regulatorId]) {
    const alias = foldName(name ?? '');
    if (alias) store.run('INSERT OR IGNORE INTO sample_aliases VALUES (?, ?, ?)', lims, alias, sample.id);
  }
  return true;
}

export function saveClient(store: Store, lims: string, id: number, name: string): void {
  store.run(
    'INSERT INTO clients VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET name = excluded.name WHERE name <> excluded.name',
    lims,
    id,
    name,
  );
}

/** Returns whether it is new or changed. None is removed: a retired package still describes its samples. */
export function saveTestPackage(store: Store, lims: string, id: number, categories: string[]): boolean {
  const changes = store.run(
    `INSERT INTO test_packages VALUES (?, ?, ?)
     ON CONFLICT DO UPDATE SET categories = excluded.categories WHERE categories <> excluded.categories`,
    lims,
    id,
    JSON.stringify(categories),
  );
  return changes > 0;
}

export const SAMPLE_COLUMNS =
  'samples.id, samples.name, samples.lims_id AS limsId, samples.regulator_id AS regulatorId';

export function getSample(store: Store, { lims, sampleId }: SampleKey): SampleSummary | undefined {
  return store.get(`SELECT ${SAMPLE_COLUMNS} FROM samples WHERE lims = ? AND id = ?`, lims, sampleId);
}

/** The samples that have this name as their ID, internal ID or regulator's ID. */
export function samplesNamed(store: Store, lims: string, name: string): SampleSummary[] {
  return store.all(
    `SELECT ${SAMPLE_COLUMNS} FROM sample_aliases JOIN samples USING (lims)
     WHERE lims = ? AND alias = ? AND samples.id = sample_id`,
    lims,
    foldName(name),
  );
}

/** Narrowest first. */
export function sampleKindsOf(store: Store, { lims, sampleId }: SampleKey): string[] {
  const sql = 'SELECT value FROM samples, json_each(kinds) WHERE lims = ? AND samples.id = ? ORDER BY key';
  return store.all<{ value: string }>(sql, lims, sampleId).map(({ value }) => value);
}

/** The types, categories and industries of the samples so far. */
export function knownSampleKinds(store: Store, lims: string): string[] {
  const lists = distinctValues('samples', 'kinds', 'lims = @lims');
  const sql = `SELECT DISTINCT kind.value FROM (${lists}) AS list, json_each(list.value) AS kind ORDER BY 1`;
  return store.column(sql, { lims });
}

export interface OrderedTests {
  categories: string[];
  /** False where the sample has a test package that the LIMS does not describe. */
  complete: boolean;
}

const parseCategories = parseOnce(textsSchema, 10_000);

export function orderedTestsOf(store: Store, { lims, sampleId }: SampleKey): OrderedTests {
  const packages = store.all<{ categories: string | null }>(
    `SELECT categories FROM samples, json_each(package_ids) AS ordered
     LEFT JOIN test_packages ON test_packages.lims = samples.lims AND test_packages.id = ordered.value
     WHERE samples.lims = ? AND samples.id = ?`,
    lims,
    sampleId,
  );
  const categories = packages.flatMap((row) => parseCategories(row.categories ?? '[]'));
  return { categories: [...new Set(categories)], complete: packages.every((row) => row.categories !== null) };
}
