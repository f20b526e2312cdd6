import type { Alert } from '../../shared/contract/overview.ts';
import { categoryLabel } from '../../shared/lims/categories.ts';
import { listed } from '../basics/listed.ts';
import type { Lab } from '../lab.ts';
import { isFlagged } from '../results/release.ts';
import { currentLims } from '../store/connection.ts';
import { countResults } from '../store/counts.ts';
import { samplesLosingValues } from '../store/deliveries.ts';
import { listInstruments } from '../store/instruments.ts';
import { outdatedSamples } from '../store/sample-progress.ts';

export type AlertSources = Pick<Lab, 'store' | 'intake' | 'connection' | 'disk' | 'backups'>;

/** Two PCs erase each other now and then, and the checks mend it. This often, something else is wrong. */
const LOSSES_TO_ALERT = 5;

/** What needs a person now. Each alert follows from the state, so it is raised once and ends by itself. */
export function currentAlerts(sources: AlertSources): Alert[] {
  return [
    ...upkeepAlerts(sources),
    ...connectionAlerts(sources),
    ...folderAlerts(sources),
    ...deliveryAlerts(sources),
    ...flagAlerts(sources),
    ...outdatedAlerts(sources),
  ];
}

function upkeepAlerts({ disk, backups }: AlertSources): Alert[] {
  const problems = [
    ['disk', disk.problem()],
    ['backup', backups.problem()],
  ] as const;
  return problems.flatMap(([kind, message]) => (message ? { kind, about: '', message } : []));
}

function connectionAlerts({ connection }: AlertSources): Alert[] {
  const { state, message } = connection.status;
  if (state !== 'refused') return [];
  return [{ kind: 'connection', about: '', message: `Results are waiting. ${message}` }];
}

function folderAlerts({ store, intake }: AlertSources): Alert[] {
  return listInstruments(store).flatMap(({ id, settings }): Alert[] => {
    const { state, message } = intake.healthOf(id);
    return state === 'unreachable'
      ? [{ kind: 'folder', about: settings.name, message: `${settings.name}: ${message}` }]
      : [];
  });
}

function deliveryAlerts({ store }: AlertSources): Alert[] {
  const alerts = samplesLosingValues(store, currentLims(store), LOSSES_TO_ALERT).map(
    (sampleId): Alert => ({
      kind: 'resending',
      about: sampleId,
      message: `The values of ${sampleId} have gone missing from the LIMS at least ${LOSSES_TO_ALERT} times, and are sent again each time. Check what else writes to this sample.`,
    }),
  );
  const parked = countResults(store, { state: 'parked' });
  if (parked === 0) return alerts;
  const message =
    parked === 1
      ? 'One result is parked. The Outbox says why.'
      : `${parked} results are parked. The Outbox says why.`;
  return [...alerts, { kind: 'parked', about: '', ...countOf(parked), message }];
}

function flagAlerts({ store }: AlertSources): Alert[] {
  const flagged = store
    .all<{ id: number; sampleId: string }>(
      `SELECT id, sample_id AS sampleId FROM results
       WHERE state = 'held' AND EXISTS (SELECT 1 FROM deliveries WHERE result_id = results.id)`,
    )
    .filter(({ id }) => isFlagged(store, { id, state: 'held' }));
  const [first, second] = flagged;
  if (!first) return [];
  const message = second
    ? `${flagged.length} results were sent and are now held. Do not publish their samples, or complete their orders, until Review has settled them.`
    : `A result of ${first.sampleId} was sent and is now held. Do not publish the sample, or complete its order, until Review has settled it.`;
  return [{ kind: 'flagged', about: '', ...countOf(flagged.length), message }];
}

function outdatedAlerts({ store }: AlertSources): Alert[] {
  return outdatedSamples(store, currentLims(store)).map(({ id, categories }) => ({
    kind: 'outdated',
    about: id,
    message: `${listed(categories.map(categoryLabel))} of ${id} changed after publishing, and the client still has the earlier values. Publish the sample again, or complete its order.`,
  }));
}

function countOf(count: number): Pick<Alert, 'count'> {
  return count > 1 ? { count } : {};
}
