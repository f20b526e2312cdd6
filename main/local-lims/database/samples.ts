import { randomUUID } from 'node:crypto';
import type { NewSampleInput } from '../../../shared/lims/new-order.ts';
import type { Database } from '../../data-folder/sqlite.ts';
import { addLog, type Stamp, type Subject } from './logs.ts';
import {
  type OrderFilter,
  type OrderRow,
  type Owner,
  orderConditions,
  ordersFor,
  ownedBy,
  updateOrder,
} from './orders.ts';
import {
  insert,
  type Page,
  type Paging,
  present,
  rowsOf,
  selectPage,
  selectPageFromEnd,
  update,
} from './rows.ts';
import { orderPackage, packagesOfSample } from './test-packages.ts';

/** What changes as a sample is worked on. Weights are plain decimals. */
interface SampleProgress {
  cover_image_id: number | null;
  initial_weight: string | null;
  initial_weight_unit: string | null;
  weight_on_hand: string | null;
  weight_on_hand_unit: string | null;
  date_published: string | null;
  last_modified: string;
  last_visibly_modified: string;
}

export interface SampleRow extends SampleProgress {
  number: number;
  id: string;
  public_key: string;
  regulator_sample_id: string | null;
  regulator_batch_id: string | null;
  harvest_id: string | null;
  details: string;
  order_number: number;
  order_id: string;
  order_status_id: number;
  order_lims_id: string | null;
  client_id: number;
  lab_id: number;
  lab_name: string;
}

export interface SampleFilter extends OrderFilter {
  regulatorBatchId?: string;
  harvestId?: string;
}

const SAMPLES = `
  SELECT s.*, o.id AS order_id, o.status_id AS order_status_id, o.lims_id AS order_lims_id,
    o.client_id, o.lab_id,
    (SELECT name FROM organizations WHERE id = o.lab_id) AS lab_name
  FROM samples s JOIN orders o ON o.number = s.order_number`;

const NEWEST_FIRST = 'o.ordered_date DESC, o.number, s.number';
const OLDEST_FIRST = 'o.ordered_date, o.number DESC, s.number DESC';

function splitSample(input: NewSampleInput) {
  const { regulator_sample_id, regulator_batch_id, harvest_id, test_package_ids, ...details } = input;
  const columns = {
    regulator_sample_id: regulator_sample_id ?? null,
    regulator_batch_id: regulator_batch_id ?? null,
    harvest_id: harvest_id ?? null,
  };
  return { columns, packageIds: new Set(test_package_ids), details };
}

export function detailsOfSample(sample: SampleRow): ReturnType<typeof splitSample>['details'] {
  return JSON.parse(sample.details);
}

/** Its ID is the order's, a dot and its place in the order: `2603LAB0142.0001`. */
export function addSample(database: Database, order: OrderRow, input: NewSampleInput, stamp: Stamp): void {
  const count = database.prepare<[number], number>('SELECT count(*) FROM samples WHERE order_number = ?');
  const place = present(count.pluck().get(order.number)) + 1;
  const { columns, packageIds, details } = splitSample(input);
  const sampleNumber = insert(database, 'samples', {
    ...columns,
    id: `${order.id}.${String(place).padStart(4, '0')}`,
    order_number: order.number,
    public_key: randomUUID(),
    last_modified: stamp.time,
    last_visibly_modified: stamp.time,
    details: JSON.stringify(details),
  });
  for (const packageId of packageIds) orderPackage(database, sampleNumber, packageId);
  addLog(database, { orderNumber: order.number, sampleNumber }, 'Created Sample', stamp);
}

/** The input that would make the sample as it is now. */
export function inputOfSample(database: Database, sample: SampleRow): NewSampleInput {
  const { regulator_sample_id, regulator_batch_id, harvest_id } = sample;
  const test_package_ids = packagesOfSample(database, sample.number).map(({ id }) => id);
  return {
    ...detailsOfSample(sample),
    regulator_sample_id,
    regulator_batch_id,
    harvest_id,
    test_package_ids,
  };
}

/** A package that stays keeps the price at which it was ordered. */
export function rewriteSample(database: Database, sample: SampleRow, input: NewSampleInput): void {
  const { columns, packageIds, details } = splitSample(input);
  update(database, 'samples', { number: sample.number }, { ...columns, details: JSON.stringify(details) });
  const before = new Set(packagesOfSample(database, sample.number).map(({ id }) => id));
  const remove = database.prepare('DELETE FROM sample_packages WHERE sample_number = ? AND package_id = ?');
  for (const id of before) if (!packageIds.has(id)) remove.run(sample.number, id);
  for (const id of packageIds) if (!before.has(id)) orderPackage(database, sample.number, id);
}

export function updateSample(database: Database, sample: SampleRow, changes: Partial<SampleProgress>): void {
  update(database, 'samples', { number: sample.number }, changes);
}

export function getSample(database: Database, number: number): SampleRow {
  return present(rowsOf<SampleRow>(database, `${SAMPLES} WHERE s.number = ?`, number)[0]);
}

/** For the page that needs no login, where knowing the key is the permission. */
export function findPublicSample(database: Database, publicKey: string): SampleRow | undefined {
  return database.prepare<[string], SampleRow>(`${SAMPLES} WHERE s.public_key = ?`).get(publicKey);
}

/** In any lab. */
export function sampleExists(database: Database, id: string): boolean {
  return database.prepare('SELECT 1 FROM samples WHERE id = ?').get(id) !== undefined;
}

/** A retest can share a regulator's ID with the first test; the newest is found. */
export function findSample(
  database: Database,
  owner: Owner,
  by: 'id' | 'public_key' | 'regulator_sample_id',
  value: string,
): SampleRow | undefined {
  return database
    .prepare<[string, number], SampleRow>(
      `${SAMPLES} WHERE s.${by} = ? AND ${ownedBy(owner)} ORDER BY s.number DESC`,
    )
    .get(value, owner.id);
}

export function samplesOfOrder(database: Database, orderNumber: number): SampleRow[] {
  return database
    .prepare<[number], SampleRow>(`${SAMPLES} WHERE s.order_number = ? ORDER BY s.number`)
    .all(orderNumber);
}

export function listSamples(database: Database, filter: SampleFilter, paging: Paging): Page<SampleRow> {
  const where = {
    ...orderConditions(filter),
    's.regulator_batch_id = ?': filter.regulatorBatchId,
    's.harvest_id = ?': filter.harvestId,
  };
  const isOfFewSamples = (filter.regulatorBatchId ?? filter.harvestId) !== undefined;
  const tables = isOfFewSamples
    ? 'samples s CROSS JOIN orders o'
    : `${ordersFor(database, filter)} CROSS JOIN samples s`;
  // The page is found from the indexes alone, so a late one does not read every sample before it.
  const query = { select: `SELECT s.number FROM ${tables} ON o.number = s.order_number`, where };
  const total = paging.start > 0 ? totalIfKnown(database, filter) : null;
  const { rows, more } =
    total !== null && paging.start > total / 2
      ? selectPageFromEnd<{ number: number }>(database, { ...query, orderBy: OLDEST_FIRST }, paging, total)
      : selectPage<{ number: number }>(database, { ...query, orderBy: NEWEST_FIRST }, paging);
  return { rows: rows.map(({ number }) => getSample(database, number)), more };
}

/** Only a list of the whole table can be counted without stepping through it. */
function totalIfKnown(database: Database, { owner, ...filters }: SampleFilter): number | null {
  if (owner.kind !== 'lab' || Object.values(filters).some((value) => value !== undefined)) return null;
  const ofOtherLab = database.prepare('SELECT 1 FROM orders WHERE lab_id < @id OR lab_id > @id');
  if (ofOtherLab.get({ id: owner.id })) return null;
  return present(database.prepare<[], number>('SELECT count(*) FROM samples').pluck().get());
}

export function subjectOf(sample: SampleRow): Subject {
  return { orderNumber: sample.order_number, sampleNumber: sample.number };
}

/** Logs a change that only the lab can see. */
export function noteSampleChange(database: Database, sample: SampleRow, message: string, stamp: Stamp): void {
  updateSample(database, sample, { last_modified: stamp.time });
  addLog(database, subjectOf(sample), message, stamp);
}

/** Logs a change that the client can see too. Clients find news by the order's `last_modified`. */
export function noteVisibleChange(
  database: Database,
  sample: SampleRow,
  message: string,
  stamp: Stamp,
): void {
  noteSampleChange(database, sample, message, stamp);
  updateSample(database, sample, { last_visibly_modified: stamp.time });
  updateOrder(database, sample.order_number, { last_modified: stamp.time });
}
