import type { ExportFilter, ExportSummary } from '../../../shared/contract/exports.ts';
import { currentLims } from '../../store/connection.ts';
import { countExports } from '../../store/counts.ts';
import { parseTexts } from '../../store/json.ts';
import { samplesNamed } from '../../store/mirror.ts';
import { newestCandidates, newestOf } from '../../store/search/candidates.ts';
import { allOf, anyHoldsSearch, CANDIDATES, patternOf } from '../../store/search/conditions.ts';
import type { Store } from '../../store/store.ts';
import { newestPassing } from './narrowing.ts';
import { type ListQuery, pageOfLongList } from './paging.ts';

type ExportRow = Omit<ExportSummary, 'warnings'> & { warnings: string };

// Reading a file again can add a row, which is still the file that the same person added.
const COLUMNS = `exports.id, instrument_id AS instrumentId, settings ->> 'name' AS instrumentName, path,
  received_at AS receivedAt, status, format, reason, warnings,
  (SELECT count(*) FROM export_injections WHERE export_id = exports.id) AS injectionCount,
  (SELECT added_by FROM exports earlier WHERE (earlier.instrument_id, earlier.folder, earlier.path) =
     (exports.instrument_id, exports.folder, exports.path) AND earlier.id <= exports.id AND added_by IS NOT NULL
   ORDER BY earlier.id DESC LIMIT 1) AS addedBy`;
const EXPORTS = 'exports CROSS JOIN instruments ON instruments.id = instrument_id';
const HOLDS_SEARCH = `(${anyHoldsSearch('path', "settings ->> 'name'")}
  OR exports.id IN (SELECT value FROM json_each(@holdingSample)))`;
/** A clock can be set back, so the first id only bounds what is read. */
const SINCE = `+received_at >= @since
  AND exports.id >= (SELECT min(id) FROM exports INDEXED BY exports_by_arrival WHERE received_at >= @since)`;

type ExportQuery = ListQuery & ExportFilter;

export function listExports(store: Store, query: ExportQuery) {
  const total = query.search || query.since ? undefined : countExports(store, query);
  const { keys, size } = pageOfLongList(query, (most) => newestExports(store, query, most), total);
  return { ...size, items: keys.flatMap((id) => exportSummary(store, id) ?? []) };
}

function newestExports(store: Store, query: ExportQuery, most: number): number[] {
  const { status, instrumentId, since, search } = query;
  const holdingSample = search ? exportsHolding(store, search) : [];
  // Any status but that of nearly all exports narrows them more than an instrument does.
  const isRare = status !== undefined && status !== 'read';
  const conditions = allOf(
    status && `${isRare || instrumentId === undefined ? '' : '+'}status = @status`,
    instrumentId !== undefined && `${isRare ? '+' : ''}instrument_id = @instrumentId`,
    since && SINCE,
    search && HOLDS_SEARCH,
  );
  const parameters = {
    ...query,
    most,
    search: patternOf(query),
    holdingSample: JSON.stringify(holdingSample),
  };

  function candidatesOf(tried: number): number[] | null {
    const named = newestCandidates(store, 'exports', search, { most: tried });
    return named && newestOf([...named, ...holdingSample], tried);
  }

  return newestPassing({ most, among: countExports(store, query) }, candidatesOf, (candidates) =>
    store.column(
      `SELECT exports.id FROM ${search ? EXPORTS : 'exports'}
       WHERE ${allOf(candidates && `exports.id IN ${CANDIDATES}`, conditions)} ORDER BY exports.id DESC LIMIT @most`,
      { ...parameters, candidates },
    ),
  );
}

function exportsHolding(store: Store, sampleName: string): number[] {
  const lims = currentLims(store);
  return samplesNamed(store, lims, sampleName).flatMap(({ id }) =>
    store.column<number>(
      `SELECT link.export_id FROM injections JOIN export_injections link ON injection_id = injections.id
       WHERE lims = ? AND sample_id = ?`,
      lims,
      id,
    ),
  );
}

export function exportSummary(store: Store, id: number): ExportSummary | null {
  const row = store.get<ExportRow>(`SELECT ${COLUMNS} FROM ${EXPORTS} WHERE exports.id = ?`, id);
  return row ? summaryOf(row) : null;
}

function summaryOf(row: ExportRow): ExportSummary {
  return { ...row, warnings: parseTexts(row.warnings) };
}
