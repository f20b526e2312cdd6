import type { OrderRow } from '../database/orders.ts';
import { getOrganization } from '../database/organizations.ts';
import { detailsOfSample, samplesOfOrder } from '../database/samples.ts';
import { packagesOfSample } from '../database/test-packages.ts';
import type { OrderFacts } from '../mail/messages.ts';
import { publicUrlOf } from './samples.ts';
import type { View } from './view.ts';

/** What an email says of an order. */
export function orderFacts(view: View, order: OrderRow, message?: string | null): OrderFacts {
  const { database } = view;
  return {
    lab: getOrganization(database, order.lab_id),
    client: getOrganization(database, order.client_id),
    orderId: order.id,
    samples: samplesOfOrder(database, order.number).map((sample) => ({
      id: sample.id,
      name: detailsOfSample(sample).name,
      publicUrl: publicUrlOf(view, sample),
      tests: packagesOfSample(database, sample.number).map(({ name }) => name),
    })),
    message,
  };
}
