import type { InjectionKind } from '../../shared/readings.ts';
import type { Store } from './store.ts';

/** An injection without its readings, which is enough to find its place in a run. */
export interface InjectionHeading {
  id: number;
  originId: number;
  name: string;
  /** From the export's own column for an ID. */
  idInFile: string | null;
  kind: InjectionKind;
  kindFrom: 'file' | 'name';
  acquiredAt: string | null;
  path: string;
  lims: string | null;
  sampleId: string | null;
}

const SELECT = `SELECT i.id, origin_id AS originId, data ->> 'sample' AS name, data ->> 'sampleId' AS idInFile,
  data ->> 'kind' AS kind, data ->> 'kindFrom' AS kindFrom,
  data ->> 'acquiredAt' AS acquiredAt, path, lims, sample_id AS sampleId
  FROM injections i JOIN exports ON exports.id = i.export_id`;

/** In the order of their times. */
export function headingsBetween(
  store: Store,
  instrumentId: number,
  from: string,
  to: string,
): InjectionHeading[] {
  return store.all(
    `${SELECT} WHERE i.instrument_id = ? AND data ->> 'acquiredAt' BETWEEN ? AND ?
     ORDER BY data ->> 'acquiredAt', i.id`,
    instrumentId,
    from,
    to,
  );
}

/** The first time at which the instrument injected, from `from` on. */
export function firstTimeFrom(store: Store, instrumentId: number, from: string): string | undefined {
  return store.get<{ at: string }>(
    `SELECT data ->> 'acquiredAt' AS at FROM injections
     WHERE instrument_id = ? AND data ->> 'acquiredAt' >= ? AND instr(data ->> 'acquiredAt', 'T')
     ORDER BY data ->> 'acquiredAt' LIMIT 1`,
    instrumentId,
    from,
  )?.at;
}

/** In the file's order. */
export function headingsOfExport(store: Store, exportId: number): InjectionHeading[] {
  return store.all(
    `${SELECT} JOIN export_injections link ON link.injection_id = i.id WHERE link.export_id = ? ORDER BY position`,
    exportId,
  );
}

export function newestExportOf(store: Store, injectionId: number): number {
  return store.count(
    'SELECT max(export_id) AS count FROM export_injections WHERE injection_id = ?',
    injectionId,
  );
}

/** For each injection with no sample that once shared an export with this one, and does not now, the last such export. */
export function exportsWithLostControls(store: Store, originId: number, exportId: number): number[] {
  const rows = store.all<{ id: number }>(
    `SELECT DISTINCT max(beside.export_id) AS id
     FROM injections version JOIN export_injections own ON own.injection_id = version.id
       JOIN export_injections beside ON beside.export_id = own.export_id
       JOIN injections control ON control.id = beside.injection_id
     WHERE version.origin_id = @originId AND own.export_id <> @exportId AND control.sample_id IS NULL
       AND control.id NOT IN (SELECT injection_id FROM export_injections WHERE export_id = @exportId)
     GROUP BY control.id`,
    { originId, exportId },
  );
  return rows.map(({ id }) => id);
}
