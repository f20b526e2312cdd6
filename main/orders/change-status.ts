import { ORDER_TRANSITIONS, type OrderAction } from '../../shared/lims/order-actions.ts';
import { orderStatusName } from '../../shared/lims/order-status.ts';
import type { FullOrder } from '../../shared/lims/records.ts';
import { UserError } from '../basics/errors.ts';
import type { Lab } from '../lab.ts';
import type { Link } from '../sync/link.ts';
import { writeOnce } from './write-once.ts';

const SUMMARIES: Record<OrderAction, string> = {
  verify: 'Received the order',
  unverify: 'Put the order back to Placed',
  complete: 'Completed the order',
  revise: 'Reopened the order to revise it',
  cancel: 'Canceled the order',
  uncancel: 'Restored the canceled order',
};

interface Change {
  analyst: string;
  orderId: string;
  action: OrderAction;
  message: string;
  /** Runs just before the request, and throws to stop it. */
  lastCheck?(order: FullOrder): void;
}

/** Only completing emails the client. */
export async function changeStatus(
  lab: Lab,
  change: Change,
  link: Link = lab.connection.link,
): Promise<void> {
  const { analyst, orderId, action, message } = change;
  const { to } = ORDER_TRANSITIONS[action];
  const order = await link.client.order(orderId);
  await writeOnce(lab, link, {
    identity: ['status', orderId, action],
    find: async () => ((await link.client.order(orderId)).status_id === to ? [orderId] : []),
    async send() {
      requireStatusFor(action, order);
      change.lastCheck?.(order);
      const options = { message: message || undefined, sendClientEmail: action === 'complete' };
      await link.client.changeOrderStatus(orderId, action, options);
      return orderId;
    },
    entry: () => ({
      actor: analyst,
      subject: `order:${orderId}`,
      summary: SUMMARIES[action] + (message && `: ${message}`),
      before: { status: orderStatusName(order.status_id) },
      after: { status: orderStatusName(to) },
    }),
  });
}

export function requireStatusFor(action: OrderAction, { id, status_id }: FullOrder): void {
  const { from } = ORDER_TRANSITIONS[action];
  if (from.includes(status_id)) return;
  const needed = from.map(orderStatusName).join(' or ');
  throw new UserError(
    `Order ${id} is ${orderStatusName(status_id)} now, not ${needed}. Nothing was changed.`,
  );
}
