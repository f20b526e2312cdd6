import { sameOnWire } from '../../shared/decimal.ts';
import type { CategoryResults } from '../../shared/lims/test-results.ts';
import type { Moisture } from '../../shared/workings.ts';
import { listed } from '../basics/listed.ts';
import { deliveriesOfResult, isRetraction, mayBeInLims, RETRACTION_GUARD_MS } from '../store/deliveries.ts';
import type { SampleKey } from '../store/injections.ts';
import { getInstrument } from '../store/instruments.ts';
import { getLimsMoisture } from '../store/lims-moisture.ts';
import { resultsInCategory, type StoredResult } from '../store/results.ts';
import type { Store } from '../store/store.ts';
import type { SampleFacts } from './calculation/input.ts';

const MOISTURE = 'percent_moisture';

/** The sample's moisture, from its released result here or from the LIMS. One that is held corrects nothing. */
export function moistureOf(store: Store, sample: SampleKey): SampleFacts['moisture'] {
  const results = resultsInCategory(store, sample, 'moisture');
  if (results.some(({ verdict }) => verdict === 'held')) return { missing: "The sample's moisture is held." };

  const own = results
    .filter(({ verdict }) => verdict === 'released')
    .flatMap(({ instrumentId, workings }) => {
      const percent = workings.findings.find(({ compound }) => compound.name === MOISTURE)?.value;
      return percent ? [{ percent, source: getInstrument(store, instrumentId).settings.name }] : [];
    });
  const known = [...own, ...othersMoisture(store, sample, results)];
  const [first] = known;
  if (!first) {
    return { missing: "It goes on by itself once the sample's moisture is known, here or in the LIMS." };
  }
  if (known.every(({ percent }) => sameOnWire(percent, first.percent))) return first;
  const values = listed(known.map(({ percent, source }) => `${percent}% from ${source}`));
  return { missing: `The sample's moisture is ${values}. Reject or replace the wrong one.` };
}

export function moistureIn({ compounds }: CategoryResults): string | undefined {
  return compounds.find(({ name }) => name === MOISTURE)?.value;
}

/** What the LIMS holds, unless this PC put it there: its own results already say whether that value stands. */
function othersMoisture(store: Store, sample: SampleKey, results: StoredResult[]): Moisture[] {
  const { percent, readAt = 0 } = getLimsMoisture(store, sample) ?? {};
  if (!percent) return [];

  const isOwn = results.some(({ id }) => {
    const deliveries = deliveriesOfResult(store, id);
    // Long after a value was taken out, the same one is someone's own measurement.
    const lastCleared = deliveries.findLastIndex(
      (delivery) =>
        isRetraction(delivery) && readAt - Date.parse(delivery.deliveredAt ?? '') > RETRACTION_GUARD_MS,
    );
    return deliveries
      .slice(lastCleared + 1)
      .filter(mayBeInLims)
      .flatMap(({ payload }) => moistureIn(payload) ?? [])
      .some((sent) => sameOnWire(sent, percent));
  });
  return isOwn ? [] : [{ percent, source: 'the LIMS' }];
}
