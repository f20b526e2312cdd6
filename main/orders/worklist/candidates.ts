import type { CandidateQuery, WorklistSample } from '../../../shared/contract/worklist.ts';
import { ORDER_STATUS } from '../../../shared/lims/order-status.ts';
import { categoriesOf } from '../../../shared/settings.ts';
import { currentLims } from '../../store/connection.ts';
import { getInstrument } from '../../store/instruments.ts';
import { parseTexts } from '../../store/json.ts';
import { standingOfSample } from '../../store/sample-standing.ts';
import type { Store } from '../../store/store.ts';
import { lacksResult, withTests } from '../sample-tests.ts';

/** Those of the instrument's categories in which it has no result for a sample, as JSON. */
const NOT_MEASURED_HERE = `(SELECT json_group_array(test.value) FROM json_each(@categories) AS test WHERE NOT EXISTS (
  SELECT 1 FROM results WHERE results.lims = @lims AND sample_id = samples.id AND instrument_id = @instrumentId
    AND category = test.value AND verdict NOT IN ('rejected', 'moved')))`;

/** The samples of open orders that the instrument has still to measure, the most pressing first. */
export function samplesToMeasure(store: Store, query: CandidateQuery): WorklistSample[] {
  const { instrumentId, notReceived, measuredElsewhere } = query;
  const lims = currentLims(store);
  const categories = categoriesOf(getInstrument(store, instrumentId).settings);
  const open = store.all<{ sampleId: string; statusId: number; unmeasured: string }>(
    `SELECT samples.id AS sampleId, status_id AS statusId, ${NOT_MEASURED_HERE} AS unmeasured
     FROM orders INDEXED BY orders_by_status
     CROSS JOIN samples INDEXED BY samples_by_order ON samples.lims = orders.lims AND order_id = orders.id
     WHERE orders.lims = @lims AND status_id IN (${ORDER_STATUS.inProgress}, @otherStatus) AND unmeasured <> '[]'
     ORDER BY ordered_at, samples.id`,
    {
      lims,
      instrumentId,
      categories: JSON.stringify(categories),
      otherStatus: notReceived ? ORDER_STATUS.placed : ORDER_STATUS.inProgress,
    },
  );

  return open
    .flatMap(({ sampleId, statusId, unmeasured }) => {
      const standing = standingOfSample(store, { lims, sampleId });
      if (!standing) return [];
      const toMeasure = parseTexts(unmeasured);
      const { tests, ...sample } = withTests(standing, statusId);
      const wanted = tests
        .filter(({ ordered, category }) => ordered && toMeasure.includes(category))
        .filter((test) => measuredElsewhere || lacksResult(test));
      // A rush on another instrument's test is no reason to go first here.
      const rush = tests.some((test) => test.rush) ? wanted.some((test) => test.rush) : sample.rush;
      return wanted.length > 0 ? { ...sample, rush } : [];
    })
    .sort((a, b) => Number(b.rush) - Number(a.rush) || compareDays(a.dueOn, b.dueOn));
}

function compareDays(first: string | null, second: string | null): number {
  return first && second ? first.localeCompare(second) : Number(!first) - Number(!second);
}
