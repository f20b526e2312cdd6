import { isDeepStrictEqual } from 'node:util';
import { orderChangesSchema, sampleChangesSchema } from '../../shared/lims/new-order.ts';
import {
  ORDER_LABELS,
  type OrderForm,
  SAMPLE_LABELS,
  type SampleDraft,
  type SampleForm,
} from '../../shared/order-forms.ts';
import { UserError } from '../basics/errors.ts';
import type { Lab } from '../lab.ts';
import { LimsError } from '../lims/errors.ts';
import { type AuditEntry, recordAudit } from '../store/audit.ts';
import type { Store } from '../store/store.ts';
import { readSampleProgress } from '../sync/mirror/progress.ts';
import { mirrorEditedSample } from '../sync/mirror/refresh-mirror.ts';
import { withBlanks } from './choices.ts';
import { keysOf, limsFields, ORDER_FIELDS, orderFormOf, SAMPLE_FIELDS, sampleFormOf } from './forms.ts';

interface Edit<Key extends string> {
  labels: Record<Key, string>;
  /** What the person was shown, what they want, and what the LIMS has at this moment. */
  before: Record<Key, unknown>;
  after: Record<Key, unknown>;
  current: Record<Key, unknown>;
  send(keys: Key[]): Promise<unknown>;
  readBack(): Promise<Record<Key, unknown>>;
  entry: AuditEntry;
  /** Fields that a LIMS may take without ever returning them. */
  unreadable?: Key[];
}

export async function editOrder(
  { store, connection }: Lab,
  input: { analyst: string; orderId: string; before: OrderForm; after: OrderForm },
): Promise<void> {
  const { analyst, orderId, before, after } = input;
  const { client } = connection.link;
  const read = async () => orderFormOf(await client.order(orderId));
  if (after.clientLicenceId === null && before.clientLicenceId !== null)
    throw new UserError('Choose the client’s licence.');
  await applyEdit<keyof OrderForm>(store, {
    labels: ORDER_LABELS,
    before,
    after,
    current: await read(),
    send: (keys) =>
      client.updateOrder(orderId, orderChangesSchema.parse(limsFields(ORDER_FIELDS, after, keys))),
    readBack: read,
    entry: { actor: analyst, subject: `order:${orderId}`, summary: 'Edited the order' },
  });
}

export async function editSample(
  { store, review, connection }: Lab,
  input: { analyst: string; sampleId: string; before: SampleDraft; after: SampleForm },
): Promise<void> {
  const { analyst, sampleId, before } = input;
  const { link } = connection;
  const filled = (await withBlanks(link.client))(input.after);
  // A blank that the person left alone is no change of theirs.
  const after = {
    ...filled,
    ...(input.after.methodId === before.methodId && { methodId: before.methodId }),
    ...(input.after.classificationId === before.classificationId && {
      classificationId: before.classificationId,
    }),
  };
  const sample = await link.client.sample(sampleId);
  await applyEdit<keyof SampleForm>(store, {
    labels: SAMPLE_LABELS,
    before,
    after,
    current: sampleFormOf(sample),
    send: (keys) =>
      link.client.updateSample(sample.id, sampleChangesSchema.parse(limsFields(SAMPLE_FIELDS, after, keys))),
    async readBack() {
      const edited = await readSampleProgress(store, link, sample.id);
      mirrorEditedSample(review, link.lims, edited);
      return sampleFormOf(edited);
    },
    entry: { actor: analyst, subject: `sample:${sample.id}`, summary: 'Edited the sample' },
    unreadable: sample.unit_weight === undefined ? ['unitWeight'] : [],
  });
  // A package may be newer than the mirror's list of them.
  if (!isSame(before.testPackageIds, after.testPackageIds)) connection.syncNow();
}

/** Sends only what this person changed, and never over a change that someone else made meanwhile. */
async function applyEdit<Key extends string>(store: Store, edit: Edit<Key>): Promise<void> {
  const { labels, before, after, current, entry, unreadable = [] } = edit;
  const named = (keys: Key[]) => keys.map((key) => labels[key]).join(', ');
  const changed = keysOf(labels).filter(
    (key) => !isSame(before[key], after[key]) && !isSame(current[key], after[key]),
  );
  const contested = changed.filter((key) => !isSame(current[key], before[key]));
  if (contested.length > 0) {
    throw new UserError(
      `Nothing was saved, because someone else has meanwhile changed: ${named(contested)}. Close this and edit again.`,
    );
  }

  function audit(keys: Key[], note = ''): void {
    if (keys.length === 0) return;
    const part = (form: Record<Key, unknown>) => Object.fromEntries(keys.map((key) => [key, form[key]]));
    recordAudit(store, {
      ...entry,
      summary: entry.summary + note,
      before: part(current),
      after: part(after),
    });
  }

  let saved: Record<Key, unknown>;
  let accepted = false;
  try {
    if (changed.length > 0) await edit.send(changed);
    accepted = true;
    saved = await edit.readBack();
  } catch (error) {
    if (!(error instanceof LimsError) || (error.kind !== 'try-later' && !accepted)) throw error;
    audit(changed, ' (the LIMS did not confirm it)');
    throw new UserError(`${error.message} The change may have been saved. It is safe to save again.`);
  }

  const ignored = changed.filter((key) => !unreadable.includes(key) && !isSame(saved[key], after[key]));
  audit(changed.filter((key) => !ignored.includes(key)));
  if (ignored.length > 0)
    throw new UserError(
      `The LIMS did not take the change to: ${named(ignored)}. Make it in the LIMS itself.`,
    );
}

/** The order of a list means nothing here. */
function isSame(first: unknown, second: unknown): boolean {
  const unordered = (value: unknown) => (Array.isArray(value) ? new Set(value) : value);
  return isDeepStrictEqual(unordered(first), unordered(second));
}
