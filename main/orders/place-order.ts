import type { Written } from '../../shared/contract/orders.ts';
import { newOrderInputSchema, newSampleInputSchema } from '../../shared/lims/new-order.ts';
import { ORDER_STATUS } from '../../shared/lims/order-status.ts';
import type { NewOrder, SampleForm } from '../../shared/order-forms.ts';
import { UserError } from '../basics/errors.ts';
import type { Lab } from '../lab.ts';
import type { LimsClient } from '../lims/client.ts';
import { withBlanks } from './choices.ts';
import { givenFields, ORDER_FIELDS, SAMPLE_FIELDS } from './forms.ts';
import { writeOnce } from './write-once.ts';

/** Creates a drop-off order. */
export async function placeOrder(lab: Lab, order: NewOrder, analyst: string): Promise<Written> {
  const { link } = lab.connection;
  const { client } = link;
  const [ourLab, customer, filled] = await Promise.all([
    client.lab(),
    client.client(order.clientId),
    withBlanks(client),
  ]);
  if (!ourLab.primary_address)
    throw new UserError('The LIMS has no address for the lab. Add one there first.');

  const input = newOrderInputSchema.parse({
    ...givenFields(ORDER_FIELDS, order),
    client_id: customer.id,
    client_license_id: order.clientLicenceId ?? onlyLicenceOf(customer),
    lab_license_id: order.labLicenceId ?? onlyLicenceOf(ourLab),
    address_id: ourLab.primary_address.id,
    status_id: order.received ? ORDER_STATUS.inProgress : ORDER_STATUS.placed,
    send_client_email: order.emailClient,
    samples: order.samples.map((sample) => givenFields(SAMPLE_FIELDS, filled(sample))),
  });
  return writeOnce(lab, link, {
    identity: ['order', order.clientId, order.samples.map(({ name, limsId }) => [name, limsId])],
    find: () => ordersLike(client, order),
    send: async () => (await client.createOrder(input)).id,
    entry: (id) => ({
      actor: analyst,
      subject: id ? `order:${id}` : 'connection',
      summary: 'Created the order',
      after: order,
    }),
  });
}

export async function addSample(lab: Lab, orderId: string, sample: SampleForm, analyst: string) {
  const { link } = lab.connection;
  const filled = await withBlanks(link.client);
  const input = newSampleInputSchema.parse(givenFields(SAMPLE_FIELDS, filled(sample)));
  async function find() {
    const { samples } = await link.client.order(orderId);
    return samples.filter((record) => isLike(record, sample)).map(({ id }) => id);
  }
  return writeOnce(lab, link, {
    identity: ['sample', orderId, sample.name, sample.limsId],
    find,
    send: async () => (await link.client.addSample(orderId, input))?.id ?? '',
    entry: (id) => ({
      actor: analyst,
      subject: `order:${orderId}`,
      summary: `Added sample ${id || `"${sample.name}"`}`,
      after: sample,
    }),
  });
}

/** Among the client's newest samples, the orders that hold nothing but samples like this one's. */
async function ordersLike(client: LimsClient, { clientId, samples }: NewOrder): Promise<string[]> {
  const { items } = await client.samples({ clientId }).page({ start: 0 });
  const others = items.filter((record) => !samples.some((sample) => isLike(record, sample)));
  const orderIds = new Set(items.map(({ order_id }) => order_id));
  return [...orderIds].filter((id) => !others.some(({ order_id }) => order_id === id));
}

function isLike(record: { sample_name?: string | null; lims_id?: string | null }, sample: SampleForm) {
  return record.sample_name === sample.name && (record.lims_id ?? '') === sample.limsId;
}

/** The licence is printed on the certificate, so one is never picked from several. */
function onlyLicenceOf({ name, licenses }: { name: string; licenses: { id: number }[] }): number {
  const [licence, another] = licenses;
  if (licence && !another) return licence.id;
  throw new UserError(
    licence
      ? `${name} has several licences. Choose one.`
      : `${name} has no licence in the LIMS. Add one there.`,
  );
}
