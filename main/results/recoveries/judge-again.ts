import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { RecoveryPeriod } from '../../../shared/contract/recoveries.ts';
import { UserError } from '../../basics/errors.ts';
import { recordAudit } from '../../store/audit.ts';
import { injectionsById } from '../../store/injections.ts';
import { getInstrument } from '../../store/instruments.ts';
import { boundsOf, INJECTION_TIME } from '../../store/recoveries.ts';
import type { Review } from '../evaluate.ts';
import { judgeControlAgain } from './of-controls.ts';

/** Years of injections are gone through this many at a time, so that the engine is never held up. */
const STRETCH = 500;

/** Returns how many checks the period has. What was done before a cancellation stays. */
export async function judgeAgain(
  review: Review,
  { analyst, ...period }: RecoveryPeriod & { analyst: string },
  signal?: AbortSignal,
): Promise<number> {
  const { store } = review;
  const { instrumentId, from = null, until = null } = period;
  const { settings, version } = getInstrument(store, instrumentId);
  if (!settings.qc) throw new UserError(`QC is off for ${settings.name}. Switch it on in its settings.`);
  recordAudit(store, {
    actor: analyst,
    subject: `instrument:${instrumentId}`,
    summary: `Had the charted checks of ${settings.name} judged again`,
    after: { from, until, settingsVersion: version },
  });

  const lastId = store.count('SELECT max(id) AS count FROM injections');
  let checks = 0;
  for (let first = 1; first <= lastId && !signal?.aborted; first += STRETCH) {
    const rows = store.all<{ id: number }>(
      `SELECT injections.id FROM injections JOIN exports ON exports.id = export_id
       WHERE injections.id BETWEEN @first AND @last AND +injections.instrument_id = @instrumentId
         AND +sample_id IS NULL AND ${INJECTION_TIME} BETWEEN @from AND @until`,
      { ...boundsOf(period), first, last: first + STRETCH - 1 },
    );
    const injections = injectionsById(
      store,
      rows.map(({ id }) => id),
    );
    checks += store.transaction(() => injections.filter((one) => judgeControlAgain(review, one)).length);
    await letOthersRun();
  }
  return checks;
}
