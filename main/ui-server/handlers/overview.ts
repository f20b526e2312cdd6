import { version } from '../../../package.json';
import { currentAlerts } from '../../alerts/current-alerts.ts';
import { foldersOf } from '../../intake/folders.ts';
import { countWork } from '../../store/counts.ts';
import { listInstruments } from '../../store/instruments.ts';
import { usesPrep } from '../views/prep.ts';
import { procedures } from './procedures.ts';

export const overviewHandlers = {
  get: procedures.overview.get.handler(({ context: { lab, host } }) => ({
    version,
    demo: lab.demo,
    dataDir: lab.dataDir,
    canPickFolder: host.pickFolder !== undefined,
    usesPrep: usesPrep(lab.store),
    connection: lab.connection.status,
    counts: countWork(lab.store),
    alerts: currentAlerts(lab),
    instruments: listInstruments(lab.store)
      .filter(({ settings }) => foldersOf(settings).length > 0)
      .map(({ id, settings }) => ({
        id,
        name: settings.name,
        health: lab.intake.healthOf(id),
      })),
  })),
  changes: procedures.overview.changes.handler(({ context, signal }) => context.lab.changes.follow(signal)),
  syncNow: procedures.overview.syncNow.handler(({ context }) => context.lab.syncNow()),
};
