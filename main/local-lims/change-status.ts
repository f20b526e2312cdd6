import { ORDER_TRANSITIONS, type OrderAction } from '../../shared/lims/order-actions.ts';
import { orderStatusName } from '../../shared/lims/order-status.ts';
import type { Database } from '../data-folder/sqlite.ts';
import { wrongOrderStatus } from './api-error.ts';
import type { Stamp } from './database/logs.ts';
import { noteOrderChange, type OrderProgress, type OrderRow, updateOrder } from './database/orders.ts';
import { samplesOfOrder } from './database/samples.ts';
import { publishOrder } from './drafts.ts';
import { recordInitialWeight } from './weight-on-hand.ts';

interface StatusChange {
  action: OrderAction;
  message?: string;
  /** When the order was verified or completed, if not now. */
  dated?: string;
}

const LOG_MESSAGES: Record<OrderAction, string> = {
  verify: 'Received Order',
  unverify: 'Unverified Order',
  complete: 'Completed Order',
  revise: 'Revised Order',
  cancel: 'Canceled Order',
  uncancel: 'Uncanceled Order',
};

const NOT_VERIFIED = { verified_date: null, verified_message: null };
const NOT_COMPLETED = { completed_date: null, completed_message: null };

/** Call it in a transaction. */
export function changeStatus(database: Database, order: OrderRow, change: StatusChange, stamp: Stamp): void {
  const { action, message, dated = stamp.time } = change;
  const { from, to } = ORDER_TRANSITIONS[action];
  if (!from.includes(order.status_id)) {
    const state = `Order ${order.id} is ${orderStatusName(order.status_id)}`;
    const needed = from.map(orderStatusName).join(' or ');
    throw wrongOrderStatus(`${state}; to ${action} it, it must be ${needed}.`);
  }

  const progress = progressAfter(action, dated, message ?? null);
  updateOrder(database, order.number, { ...progress, status_id: to });
  const entry = message ? `${LOG_MESSAGES[action]}: ${message}` : LOG_MESSAGES[action];
  noteOrderChange(database, order, entry, stamp);
  if (action === 'complete') publishOrder(database, order, stamp);
  if (action === 'verify') {
    for (const sample of samplesOfOrder(database, order.number)) recordInitialWeight(database, sample);
  }
}

/** A step back clears the dates and messages of the steps that it undoes; the log keeps them. */
function progressAfter(action: OrderAction, date: string, message: string | null): Partial<OrderProgress> {
  switch (action) {
    case 'verify':
      return { verified_date: date, verified_message: message };
    case 'unverify':
      return NOT_VERIFIED;
    case 'complete':
      return { completed_date: date, completed_message: message };
    case 'revise':
      return NOT_COMPLETED;
    case 'cancel':
      return { rejected_message: message };
    case 'uncancel':
      return { ...NOT_VERIFIED, ...NOT_COMPLETED, rejected_message: null };
  }
}
