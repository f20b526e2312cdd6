import type { Lab } from '../../lab.ts';
import { changeStatus } from '../../orders/change-status.ts';
import { orderChoices } from '../../orders/choices.ts';
import { editOrder, editSample } from '../../orders/edit.ts';
import { downloadFile, uploadFile } from '../../orders/files.ts';
import { addSample, placeOrder } from '../../orders/place-order.ts';
import { adjustWeight } from '../../orders/weight.ts';
import { readOrderProgress } from '../../sync/mirror/progress.ts';
import { findSamples, lookUp } from '../views/find-samples.ts';
import { listOrders, orderInLims, orderSummary, sampleWithOrder } from '../views/orders.ts';
import { sampleInLims } from '../views/sample-in-lims.ts';
import { announcing, procedures } from './procedures.ts';

const { orders } = procedures;

/** So that the screens show a change to an order as soon as its call returns, even one that failed part way. */
export const mirroring = procedures.middleware(async ({ context: { lab }, next }) => {
  try {
    return await next();
  } finally {
    await lab.connection.caughtUpTo(Date.now());
    lab.changed();
  }
});

/** The write is done, so a failure here is left for the next regular read. */
export async function readAgain({ store, connection }: Lab, orderId: string): Promise<void> {
  await readOrderProgress(store, connection.link, orderId).catch(() => {});
}

export const orderHandlers = {
  list: orders.list.handler(({ context, input }) => listOrders(context.lab.store, input)),
  get: orders.get.handler(({ context, input }) => orderSummary(context.lab.store, input.orderId)),
  getSample: orders.getSample.handler(({ context, input }) =>
    sampleWithOrder(context.lab.store, input.sampleId),
  ),
  findSamples: orders.findSamples.handler(({ context, input }) =>
    findSamples(context.lab.store, input.search),
  ),
  lookUp: orders.lookUp.handler(async ({ context: { lab }, input: { code } }) => {
    const found = lookUp(lab.store, code);
    if (found.sampleIds.length + found.orderIds.length > 0) return found;
    // The label may be newer than the mirror.
    if (lab.connection.status.state === 'online') await lab.connection.caughtUpTo(Date.now());
    return lookUp(lab.store, code);
  }),

  readSample: orders.readSample
    .use(announcing)
    .handler(({ context: { lab }, input }) => sampleInLims(lab.review, lab.connection.link, input.sampleId)),
  readOrder: orders.readOrder
    .use(announcing)
    .handler(({ context: { lab }, input }) => orderInLims(lab.store, lab.connection.link, input.orderId)),
  choices: orders.choices.handler(({ context }) => orderChoices(context.lab.connection.link.client)),

  create: orders.create.use(mirroring).handler(async ({ context: { lab }, input: { analyst, ...order } }) => {
    const created = await placeOrder(lab, order, analyst);
    await readAgain(lab, created.id);
    return created;
  }),
  addSample: orders.addSample.use(mirroring).handler(async ({ context: { lab }, input }) => {
    const added = await addSample(lab, input.orderId, input.sample, input.analyst);
    await readAgain(lab, input.orderId);
    return added;
  }),
  edit: orders.edit.use(mirroring).handler(({ context, input }) => editOrder(context.lab, input)),
  editSample: orders.editSample
    .use(announcing)
    .handler(({ context, input }) => editSample(context.lab, input)),

  receive: orders.receive
    .use(mirroring)
    .handler(({ context, input }) => changeStatus(context.lab, { ...input, action: 'verify', message: '' })),
  changeStatus: orders.changeStatus
    .use(mirroring)
    .handler(({ context, input }) => changeStatus(context.lab, input)),

  adjustWeight: orders.adjustWeight
    .use(announcing)
    .handler(({ context, input: { sampleId, analyst, ...change } }) =>
      adjustWeight(context.lab, sampleId, change, analyst),
    ),
  upload: orders.upload.use(announcing).handler(({ context, input }) => uploadFile(context.lab, input)),
  download: orders.download.handler(({ context, input }) =>
    downloadFile(context.lab.connection.link.client, input),
  ),
};
