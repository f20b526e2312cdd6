import type { OrderHead, OrderInLims, OrderQuery, OrderSummary } from '../../../shared/contract/orders.ts';
import { UserError } from '../../basics/errors.ts';
import { filesOfOrder, withoutRecord } from '../../orders/files.ts';
import { licenceChoices, logOf, orderFormOf } from '../../orders/forms.ts';
import { withTests } from '../../orders/sample-tests.ts';
import { currentLims } from '../../store/connection.ts';
import { standingOfSample, standingsInOrder } from '../../store/sample-standing.ts';
import type { Store } from '../../store/store.ts';
import type { Link } from '../../sync/link.ts';
import { readOrderProgress } from '../../sync/mirror/progress.ts';
import { firstOrders } from './find-orders.ts';
import { pageOfLongList } from './paging.ts';

export function listOrders(store: Store, query: OrderQuery) {
  const lims = currentLims(store);
  const { keys, size } = pageOfLongList(query, firstOrders(store, lims, query));
  return { ...size, items: keys.map((id) => withSamples(store, lims, orderHead(store, lims, id))) };
}

export function orderSummary(store: Store, orderId: string): OrderSummary {
  const lims = currentLims(store);
  return withSamples(store, lims, orderHead(store, lims, orderId));
}

export function sampleWithOrder(store: Store, sampleId: string) {
  const lims = currentLims(store);
  const standing = standingOfSample(store, { lims, sampleId });
  if (!standing) throw new UserError(`This PC’s copy of the orders has no sample ${sampleId}.`);
  const order = orderHead(store, lims, standing.orderId);
  return { order, sample: withTests(standing, order.statusId) };
}

export async function orderInLims(store: Store, link: Link, orderId: string): Promise<OrderInLims> {
  const order = await readOrderProgress(store, link, orderId);
  return {
    form: orderFormOf(order),
    clientEmail: order.client?.email || null,
    licences: licenceChoices(order.client?.licenses ?? []),
    files: filesOfOrder(order).map(withoutRecord),
    log: logOf(order),
  };
}

function orderHead(store: Store, lims: string, id: string): OrderHead {
  const order = store.get<OrderHead>(
    `SELECT orders.id, lims_id AS limsId, clients.name AS clientName, status_id AS statusId, ordered_at AS orderedAt
     FROM orders LEFT JOIN clients ON clients.lims = orders.lims AND clients.id = client_id
     WHERE orders.lims = ? AND orders.id = ?`,
    lims,
    id,
  );
  if (!order) throw new UserError(`This PC’s copy of the orders has no order ${id}.`);
  return order;
}

function withSamples(store: Store, lims: string, order: OrderHead): OrderSummary {
  const standings = standingsInOrder(store, lims, order.id);
  return { ...order, samples: standings.map((standing) => withTests(standing, order.statusId)) };
}
