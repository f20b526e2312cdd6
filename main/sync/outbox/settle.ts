import { ORDER_STATUS, orderStatusName } from '../../../shared/lims/order-status.ts';
import { BRIDGE, recordAudit } from '../../store/audit.ts';
import {
  changeDelivery,
  countLoss,
  type Delivery,
  type DeliveryChange,
  isRetraction,
  mayBeInLims,
} from '../../store/deliveries.ts';
import type { Store } from '../../store/store.ts';
import type { Merge } from '../merging/merge.ts';
import type { Overlay } from '../merging/overlay.ts';

export interface OrderStanding {
  statusId: number;
  /** It was completed a moment ago, so its published data may not be whole yet. */
  publishing: boolean;
}

/** A value that comes back this often after it was taken out is someone's own, and not a stale copy. */
const MOST_REMOVALS = 2;

/** Records where each delivery stands after a read, and returns those that need a write and may have one. */
export function settle(store: Store, outcomes: Merge['outcomes'], order: OrderStanding): Delivery[] {
  const toWrite: Delivery[] = [];
  for (const { delivery, overlay } of outcomes) {
    const next = nextState(delivery, overlay, order);
    if (next.state === 'queued') toWrite.push(delivery);
    if (next.state === 'queued' && delivery.state === 'delivered') countLoss(store, delivery);
    if (next.state !== delivery.state) move(store, delivery, next);
  }
  return toWrite;
}

export function park(store: Store, delivery: Delivery, reason: string): void {
  move(store, delivery, parked(reason));
}

function nextState(delivery: Delivery, overlay: Overlay, order: OrderStanding): DeliveryChange {
  if (overlay.kind === 'present') return { state: 'delivered' };
  if (order.publishing) return delivery.state === 'delivered' ? { state: 'delivered' } : waitingFor(order);
  if (overlay.kind === 'blocked') return { ...parked(overlay.reason), awaitsRule: overlay.awaitsRule };
  if (overlay.kind === 'conflict') {
    const reason = 'The LIMS holds other values, which this result did not write. Choose which stay.';
    return { state: 'conflict', reason, conflicts: overlay.conflicts };
  }

  if (order.statusId !== ORDER_STATUS.inProgress) return outsideProgress(delivery, order);
  if (delivery.doubted) {
    return parked(
      'The database was restored from a backup, and this result may have been rejected since. Check it, then send it again.',
    );
  }
  if (delivery.state === 'delivered' && overlay.removes && delivery.losses >= MOST_REMOVALS) {
    return parked(
      'Values that were taken out of the LIMS keep coming back. Another PC may have measured the same ones.',
    );
  }
  return { state: 'queued' };
}

function outsideProgress(delivery: Delivery, order: OrderStanding): DeliveryChange {
  const status = orderStatusName(order.statusId);
  if (isRetraction(delivery) && order.statusId !== ORDER_STATUS.placed) {
    return parked(
      `Its order is ${status}, and still has the values. Put the order In Progress in the LIMS, then send it again.`,
    );
  }
  if (order.statusId === ORDER_STATUS.completed && mayBeInLims(delivery)) {
    return parked(
      'The order was completed without these values. Revise the order in the LIMS, then send it again.',
    );
  }
  return waitingFor(order);
}

function waitingFor({ statusId }: OrderStanding): DeliveryChange {
  const reason = `Its order is ${orderStatusName(statusId)}. It goes by itself once the order is In Progress.`;
  return { state: 'waiting', reason };
}

function parked(reason: string): DeliveryChange {
  return { state: 'parked', reason };
}

function move(store: Store, delivery: Delivery, change: DeliveryChange): void {
  changeDelivery(store, delivery, change);
  recordAudit(store, {
    actor: BRIDGE,
    subject: `result:${delivery.resultId}`,
    summary: summaryOf(delivery, change),
  });
}

function summaryOf(delivery: Delivery, { state, reason }: DeliveryChange): string {
  if (state === 'delivered') {
    return isRetraction(delivery)
      ? 'Taken out of the LIMS draft'
      : 'Read back from the LIMS with the same values';
  }
  if (state === 'queued')
    return delivery.state === 'delivered' ? 'Gone from the LIMS; sending it again' : 'Resumed';
  return `${state === 'waiting' ? 'Waiting' : 'Parked'}: ${reason}`;
}
