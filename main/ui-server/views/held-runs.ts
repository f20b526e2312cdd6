import type { HeldRun } from '../../../shared/contract/runs.ts';
import { HOLDS_THAT_WAIT } from '../../../shared/holds.ts';
import type { Store } from '../../store/store.ts';

/** Older ones have been announced long ago, and this is asked every few seconds. */
const NEWEST_RESULTS = 1000;

/** The runs with held results that only a person can release, oldest first. */
export function heldRuns(store: Store): HeldRun[] {
  return store.all(
    `SELECT runs.id, settings ->> 'name' AS instrument, label, received_at AS receivedAt, count(*) AS held,
       sum(holds ->> '$[0].code' = 'needs-approval') AS awaitingApproval
     FROM (SELECT injection_id, holds FROM results WHERE state = 'held' ORDER BY id DESC LIMIT ?)
       JOIN run_injections USING (injection_id)
       JOIN runs ON runs.id = run_id
       JOIN instruments ON instruments.id = instrument_id
     WHERE EXISTS (SELECT 1 FROM json_each(holds) WHERE value ->> 'code' NOT IN (SELECT value FROM json_each(?)))
     GROUP BY runs.id ORDER BY runs.id`,
    NEWEST_RESULTS,
    JSON.stringify(HOLDS_THAT_WAIT),
  );
}
