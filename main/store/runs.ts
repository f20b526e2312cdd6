import { now, type Store } from './store.ts';

/** What holds a run's injections together: their times, their file, or their arriving one after another. */
type RunBasis = 'times' | 'file' | 'arrival';

export interface RunHeading {
  basis: RunBasis;
  label: string;
  startedAt: string | null;
}

export interface RunShare {
  runId: number;
  /** How many of the injections that were asked about it has. */
  shared: number;
  size: number;
}

export function insertRun(store: Store, instrumentId: number, heading: RunHeading): number {
  return store.insert(
    `INSERT INTO runs (instrument_id, basis, label, started_at, received_at)
     VALUES (@instrumentId, @basis, @label, @startedAt, @receivedAt)`,
    { instrumentId, ...heading, receivedAt: now() },
  );
}

export function updateRun(store: Store, id: number, heading: RunHeading): void {
  store.run(
    `UPDATE runs SET basis = @basis, label = @label, started_at = @startedAt, received_at = @receivedAt
     WHERE id = @id`,
    { id, ...heading, receivedAt: now() },
  );
}

export function putInRun(store: Store, runId: number, injectionIds: number[]): void {
  store.run(
    `INSERT INTO run_injections (injection_id, run_id) SELECT value, ? FROM json_each(?) WHERE true
     ON CONFLICT DO UPDATE SET run_id = excluded.run_id WHERE run_id <> excluded.run_id`,
    runId,
    JSON.stringify(injectionIds),
  );
}

/** The runs that these injections are in, the one with the most of them first. */
export function runsSharing(store: Store, injectionIds: number[]): RunShare[] {
  return store.all(
    `SELECT run_id AS runId, count(*) AS shared,
       (SELECT count(*) FROM run_injections whole WHERE whole.run_id = part.run_id) AS size
     FROM run_injections part WHERE injection_id IN (SELECT value FROM json_each(?))
     GROUP BY run_id ORDER BY shared DESC, run_id`,
    JSON.stringify(injectionIds),
  );
}

/** Oldest first. */
export function injectionsInRun(store: Store, runId: number): { id: number; path: string }[] {
  return store.all(
    `SELECT injections.id, path FROM run_injections JOIN injections ON injections.id = injection_id
       JOIN exports ON exports.id = export_id
     WHERE run_id = ? ORDER BY injection_id`,
    runId,
  );
}

export function injectionsWithoutRun(store: Store, originIds: number[]): number[] {
  const rows = store.all<{ id: number }>(
    `SELECT id FROM injections WHERE origin_id IN (SELECT value FROM json_each(?))
       AND NOT EXISTS (SELECT 1 FROM run_injections WHERE injection_id = id)
     ORDER BY id`,
    JSON.stringify(originIds),
  );
  return rows.map(({ id }) => id);
}

export function arrivalRunSince(store: Store, instrumentId: number, since: string): number | undefined {
  return store.get<{ id: number }>(
    `SELECT id FROM runs WHERE received_at >= ? AND instrument_id = ? AND basis = 'arrival'
     ORDER BY received_at DESC, id DESC LIMIT 1`,
    since,
    instrumentId,
  )?.id;
}
