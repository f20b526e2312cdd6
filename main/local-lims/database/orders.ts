import type { NewOrderInput } from '../../../shared/lims/new-order.ts';
import { ORDER_STATUS } from '../../../shared/lims/order-status.ts';
import type { Database } from '../../data-folder/sqlite.ts';
import { addLog, type Stamp } from './logs.ts';
import { reserveNextOrderNumber } from './order-numbers.ts';
import { getOrganization, type OrganizationKind } from './organizations.ts';
import { type Conditions, insert, type Page, type Paging, present, selectPage, update } from './rows.ts';

/** What a status action can change. */
export interface OrderProgress {
  status_id: number;
  verified_date: string | null;
  completed_date: string | null;
  verified_message: string | null;
  completed_message: string | null;
  rejected_message: string | null;
  last_modified: string;
}

export interface OrderRow extends OrderProgress {
  number: number;
  id: string;
  lab_id: number;
  client_id: number;
  lab_license_id: number;
  client_license_id: number;
  address_id: number;
  industry_id: number;
  lims_id: string | null;
  lab_license_number: string;
  client_license_number: string;
  ordered_date: string;
  details: string;
}

/** A lab or a client, which sees its own orders and no others. */
export interface Owner {
  kind: OrganizationKind;
  id: number;
}

type OrderInput = Omit<NewOrderInput, 'samples'>;

export interface OrderFilter {
  owner: Owner;
  clientId?: number;
  statusId?: number;
  modifiedSince?: string;
}

/** So few orders are quicker to sort than to pick out of all those of the years. */
const FEW_ORDERS = 1000;

const SELECT = `
  SELECT o.*,
    (SELECT license_number FROM licenses WHERE id = lab_license_id) AS lab_license_number,
    (SELECT license_number FROM licenses WHERE id = client_license_id) AS client_license_number`;
const ORDERS = `${SELECT} FROM orders o`;

function splitOrder(input: OrderInput) {
  const { client_id, client_license_id, lab_license_id, address_id, lims_id, status_id, ...details } = input;
  const columns = {
    client_id,
    client_license_id,
    lab_license_id,
    address_id,
    lims_id: lims_id ?? null,
    status_id: status_id ?? ORDER_STATUS.placed,
  };
  return { columns, details };
}

export function detailsOfOrder(order: OrderRow): ReturnType<typeof splitOrder>['details'] {
  return JSON.parse(order.details);
}

/** Its ID is the year, the month, the lab's code and a counter that never restarts: `2603LAB0142`. */
export function addOrder(
  database: Database,
  input: OrderInput,
  { labId, industryId, time }: { labId: number; industryId: number; time: string },
): OrderRow {
  const number = reserveNextOrderNumber(database);
  const yearAndMonth = time.slice(2, 7).replace('-', '');
  const id = `${yearAndMonth}${getOrganization(database, labId).order_code}${String(number).padStart(4, '0')}`;
  const { columns, details } = splitOrder(input);
  const completed = columns.status_id === ORDER_STATUS.completed;
  insert(database, 'orders', {
    ...columns,
    number,
    id,
    lab_id: labId,
    industry_id: industryId,
    ordered_date: time,
    verified_date: completed || columns.status_id === ORDER_STATUS.inProgress ? time : null,
    completed_date: completed ? time : null,
    last_modified: time,
    details: JSON.stringify(details),
  });
  return getOrder(database, number);
}

export function findOwnOrder(database: Database, owner: Owner, id: string): OrderRow | undefined {
  return database
    .prepare<[string, number], OrderRow>(`${ORDERS} WHERE id = ? AND ${ownedBy(owner)}`)
    .get(id, owner.id);
}

export function getOrder(database: Database, number: number): OrderRow {
  return present(database.prepare<[number], OrderRow>(`${ORDERS} WHERE number = ?`).get(number));
}

/** For a query that calls the orders table `o`, as is `orderConditions`. */
export function ownedBy({ kind }: Owner): string {
  // Written unlike any filter, so that none can take its place among the conditions.
  return `? = o.${kind}_id`;
}

export function orderConditions(filter: OrderFilter): Conditions {
  return {
    [ownedBy(filter.owner)]: filter.owner.id,
    'o.client_id = ?': filter.clientId,
    'o.status_id = ?': filter.statusId,
    'o.last_modified > ?': filter.modifiedSince,
  };
}

/** The orders table as `o`, with the index of a filter that leaves few of them, if there is one. */
export function ordersFor(database: Database, { modifiedSince, statusId }: OrderFilter): string {
  const narrowings = [
    { index: 'orders_by_change', condition: 'last_modified > ?', value: modifiedSince },
    { index: 'orders_by_status', condition: 'status_id = ?', value: statusId },
  ];
  const narrow = narrowings.find(({ condition, value }) => {
    const beyondFew = `SELECT 1 FROM orders WHERE ${condition} LIMIT 1 OFFSET ${FEW_ORDERS}`;
    return value !== undefined && database.prepare(beyondFew).get(value) === undefined;
  });
  return narrow ? `orders o INDEXED BY ${narrow.index}` : 'orders o';
}

/** Newest first, by number rather than by date, which a corrected clock could put out of order. */
export function listOrders(database: Database, filter: OrderFilter, paging: Paging): Page<OrderRow> {
  const select = `${SELECT} FROM ${ordersFor(database, filter)}`;
  const query = { select, where: orderConditions(filter), orderBy: 'o.number DESC' };
  return selectPage(database, query, paging);
}

export function updateOrder(database: Database, number: number, changes: Partial<OrderProgress>): void {
  update(database, 'orders', { number }, changes);
}

/** The input that would make the order as it is now. */
export function inputOfOrder(order: OrderRow): OrderInput {
  const { client_id, client_license_id, lab_license_id, address_id, lims_id } = order;
  return { ...detailsOfOrder(order), client_id, client_license_id, lab_license_id, address_id, lims_id };
}

export function rewriteOrder(database: Database, order: OrderRow, input: OrderInput): void {
  const { columns, details } = splitOrder(input);
  const changes = { ...columns, status_id: order.status_id, details: JSON.stringify(details) };
  update(database, 'orders', { number: order.number }, changes);
}

/** Logs a change that the client can see. Clients find news by the order's `last_modified`. */
export function noteOrderChange(database: Database, order: OrderRow, message: string, stamp: Stamp): void {
  updateOrder(database, order.number, { last_modified: stamp.time });
  addLog(database, { orderNumber: order.number }, message, stamp);
}
