import type { TraceQuery, TraceVersion } from '../../shared/contract/trace.ts';
import type { DeliveryState } from '../../shared/results.ts';
import { UserError } from '../basics/errors.ts';
import { entryVouchingFor } from '../results/record/keep-record.ts';
import { recordOf, recordSchema, type TraceRecord } from '../results/record/record.ts';
import { type Delivery, deliveriesOfResult, isRetraction, mayBeInLims } from '../store/deliveries.ts';
import { releaseRecordOf } from '../store/release-records.ts';
import { getResult, type StoredResult } from '../store/results.ts';
import type { Store } from '../store/store.ts';
import { type ReadBack, readBacksOf } from './read-back.ts';
import { time } from './words.ts';

/** One version of a result, with all that its trace is made from. */
export interface Traced {
  result: StoredResult;
  version: TraceVersion;
  label: string;
  record: TraceRecord;
  /** Absent from `now`. */
  delivery?: Delivery;
  readBacks: ReadBack[];
  /** The entry of the audit trail that holds the record's hash. */
  vouchedBy?: number;
}

const STANDINGS: Record<Exclude<DeliveryState, 'superseded'>, string> = {
  queued: 'on its way',
  waiting: 'waiting for its order',
  delivered: 'delivered',
  withdrawn: 'withdrawn',
  parked: 'parked',
  conflict: 'in conflict with the LIMS',
};

/** The version that was asked for, and the others that could be. */
export function findVersion(store: Store, { id, version }: TraceQuery): { traced: Traced; all: Traced[] } {
  const result = getResult(store, id);
  if (!result) throw new UserError('This result has moved to its sample. Open it from the list again.');
  const released = releasedVersions(store, result).reverse();
  const isReleased = result.verdict !== 'held' && released[0]?.record.resultVersion === result.version;
  const all = isReleased ? released : [unreleasedVersion(store, result), ...released];

  // What was `now` a moment ago may have been released since.
  const traced = typeof version === 'number' ? all.find((one) => one.version === version) : all[0];
  if (!traced) throw new UserError('This result has no such version.');
  return {
    traced: { ...traced, readBacks: traced.delivery ? readBacksOf(store, traced.delivery) : [] },
    all,
  };
}

/** A retraction has no record, and nor has a version that was only assumed to be in the LIMS after a restore. */
function releasedVersions(store: Store, result: StoredResult): Traced[] {
  const deliveries = deliveriesOfResult(store, result.id);
  const recorded = deliveries.flatMap((delivery, index) => {
    const text = releaseRecordOf(store, delivery.id);
    return text ? [{ delivery, text, next: deliveries[index + 1] }] : [];
  });
  return recorded.map(({ delivery, text, next }, index) => {
    const record = recordSchema.parse(JSON.parse(text));
    return {
      result,
      version: delivery.id,
      label: `Version ${index + 1}, released ${time(record.at)}: ${standingOf(delivery, next)}`,
      record,
      delivery,
      readBacks: [],
      vouchedBy: entryVouchingFor(store, result.id, text),
    };
  });
}

function standingOf(delivery: Delivery, next: Delivery | undefined): string {
  if (delivery.state !== 'superseded') return STANDINGS[delivery.state];
  if (!mayBeInLims(delivery)) return 'stopped before it was sent';
  if (!next) return 'sent, and since held';
  return isRetraction(next) ? 'sent, and since retracted' : 'sent, and since superseded';
}

function unreleasedVersion(store: Store, result: StoredResult): Traced {
  const record = recordOf(store, result);
  const followsSettings = result.verdict === 'held';
  return {
    result,
    version: 'now',
    label:
      result.verdict === 'released'
        ? 'As calculated now, with the values already released'
        : 'As it stands now: not released',
    record: { ...record, versions: followsSettings ? record.versions : null },
    readBacks: [],
  };
}
