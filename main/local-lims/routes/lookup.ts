import { ORDER_STATUS } from '../../../shared/lims/order-status.ts';
import { notFound, wrongOrderStatus } from '../api-error.ts';
import { findOwnOrder, type OrderRow } from '../database/orders.ts';
import { findSample, type SampleRow } from '../database/samples.ts';
import type { ApiCall } from '../http/route.ts';

export function orderToRead({ database, caller, id }: ApiCall): OrderRow {
  const order = findOwnOrder(database, caller, id);
  if (!order) throw notFound('order');
  return order;
}

export function orderToChange(call: ApiCall): OrderRow {
  const order = orderToRead(call);
  refuseIfCanceled(order.id, order.status_id);
  return order;
}

export function sampleToRead({ database, caller, id }: ApiCall): SampleRow {
  const sample =
    findSample(database, caller, 'id', id) ??
    findSample(database, caller, 'public_key', id) ??
    findSample(database, caller, 'regulator_sample_id', id);
  if (!sample) throw notFound('sample');
  return sample;
}

/** By its own ID only, since two samples can share a regulator's. */
export function sampleToChange({ database, caller, id }: ApiCall): SampleRow {
  const sample = findSample(database, caller, 'id', id);
  if (!sample) throw notFound('sample');
  refuseIfCanceled(sample.order_id, sample.order_status_id);
  return sample;
}

function refuseIfCanceled(orderId: string, statusId: number): void {
  if (statusId === ORDER_STATUS.canceled)
    throw wrongOrderStatus(`Order ${orderId} is Canceled. Uncancel it first.`);
}
