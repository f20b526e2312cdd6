import type { Alert } from '../../shared/contract/overview.ts';
import type { Changes } from '../basics/changes.ts';
import type { Log } from '../data-folder/log.ts';
import { PREFERENCES, setPreference } from '../store/preferences.ts';
import type { Store } from '../store/store.ts';

interface AlertRecordOptions {
  store: Store;
  changes: Changes;
  log: Log;
  currentAlerts(): Alert[];
}

/** Logs each alert when it begins and ends, and stores the list for `status`. Returns what stops it. */
export function recordAlerts({
  store,
  changes,
  log,
  currentAlerts,
}: AlertRecordOptions): () => Promise<void> {
  const stopping = new AbortController();
  let known: Alert[] = [];

  function record(): void {
    const alerts = currentAlerts();
    for (const { kind, message } of without(alerts, known)) log.warn({ alert: kind }, message);
    for (const { kind, about } of without(known, alerts))
      log.info({ alert: kind, about }, 'The alert has ended');
    known = alerts;
    setPreference(store, PREFERENCES.alerts, alerts);
  }

  async function follow(): Promise<void> {
    for await (const _change of changes.follow(stopping.signal)) {
      try {
        record();
      } catch (error) {
        log.error({ err: error }, 'The alerts could not be recorded');
      }
    }
  }

  const followed = follow();
  return () => {
    stopping.abort();
    return followed;
  };
}

function without(alerts: Alert[], others: Alert[]): Alert[] {
  return alerts.filter(
    ({ kind, about }) => !others.some((other) => other.kind === kind && other.about === about),
  );
}
