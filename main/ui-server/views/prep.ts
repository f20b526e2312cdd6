import type { ListedRow, RowFilter, SheetSummary } from '../../../shared/contract/prep.ts';
import { missingWeights } from '../../../shared/lims/units.ts';
import type { InstrumentSettings } from '../../../shared/settings.ts';
import { currentLims } from '../../store/connection.ts';
import { distinctValues } from '../../store/distinct.ts';
import { listInstruments } from '../../store/instruments.ts';
import { parseTexts } from '../../store/json.ts';
import {
  CATEGORIES_OF_ROW,
  IN_FORCE,
  parseCategories,
  parseContent,
  ROWS_WITH_SHEETS,
  sampleOfStems,
} from '../../store/prep-rows.ts';
import { fewCandidates } from '../../store/search/candidates.ts';
import { allOf, anyHoldsSearch, CANDIDATES, patternOf } from '../../store/search/conditions.ts';
import type { Store } from '../../store/store.ts';
import { sortedFirst } from './narrowing.ts';
import { type ListQuery, pageOfLongList } from './paging.ts';

const FILTERS: Record<RowFilter, string> = {
  'in-force': IN_FORCE,
  problems: `${IN_FORCE} AND (standing = 'cut-off' OR data ->> 'problem' IS NOT NULL)`,
  unmatched: `${IN_FORCE} AND NOT is_qc AND ${sampleOfStems('stems')} IS NULL`,
  'out-of-force': `NOT ${IN_FORCE}`,
};

/** Few rows pass these filters, so they are found by an index of their own, and not sheet by sheet. */
const FEW_ROWS: Partial<Record<RowFilter, string>> = {
  problems: 'prep_rows INDEXED BY prep_rows_with_problems',
  unmatched: 'unmatched_prep_rows CROSS JOIN prep_rows ON prep_rows.id = row_id',
  'out-of-force': 'prep_rows INDEXED BY prep_rows_out_of_force',
};

const NEWEST_SHEET_FIRST = 'received_at DESC, prep_sheets.id DESC';
const AMONG_CANDIDATES = sortedFirst(
  'prep_sheets',
  `prep_sheets WHERE id IN ${CANDIDATES}`,
  NEWEST_SHEET_FIRST,
);
const INSTRUMENT = 'LEFT JOIN instruments ON instruments.id = instrument_id';

export function usesPrep(store: Store): boolean {
  const needsPrep = (settings: InstrumentSettings) => {
    const units = [settings, ...(settings.bySampleKind ?? [])].flatMap(({ reportUnit, secondaryUnit }) =>
      [reportUnit ?? [], secondaryUnit ?? []].flat(),
    );
    return settings.basis === 'vial' || missingWeights(units, {}).length > 0;
  };
  return (
    store.get('SELECT 1 FROM prep_sheets') !== undefined ||
    listInstruments(store).some(({ settings }) => needsPrep(settings))
  );
}

export function listSheets(store: Store, query: ListQuery) {
  const candidates = fewCandidates(store, 'sheets', query.search);
  const { keys, size } = pageOfLongList(query, (most) =>
    store.column<number>(
      `SELECT prep_sheets.id FROM ${candidates ? AMONG_CANDIDATES : 'prep_sheets'} ${INSTRUMENT}
       WHERE ${anyHoldsSearch('path', "settings ->> 'name'")} ORDER BY ${NEWEST_SHEET_FIRST} LIMIT @most`,
      { most, search: patternOf(query), candidates: JSON.stringify(candidates) },
    ),
  );
  const lims = currentLims(store);
  return { ...size, items: keys.flatMap((id) => sheetSummary(store, lims, id) ?? []) };
}

function sheetSummary(store: Store, lims: string, id: number): SheetSummary | undefined {
  const sheet = store.get<Omit<SheetSummary, 'warnings' | 'counts'> & { warnings: string }>(
    `SELECT prep_sheets.id, path, settings ->> 'name' AS instrumentName, imported_by AS importedBy,
       received_at AS receivedAt, warnings,
       (SELECT withdrawn_for FROM prep_rows WHERE sheet_id = prep_sheets.id AND withdrawn_for IS NOT NULL
        ORDER BY id DESC LIMIT 1) AS withdrawnFor,
       (SELECT reason FROM exports WHERE (exports.instrument_id, exports.folder, exports.path) =
          (prep_sheets.instrument_id, prep_sheets.folder, prep_sheets.path) ORDER BY id DESC LIMIT 1) AS refusal
     FROM prep_sheets ${INSTRUMENT} WHERE prep_sheets.id = ?`,
    id,
  );
  if (!sheet) return undefined;
  const count = (filter: RowFilter) =>
    store.count(`SELECT count(*) AS count FROM prep_rows WHERE sheet_id = @id AND ${FILTERS[filter]}`, {
      id,
      lims,
    });
  const counts = { rows: count('in-force'), problems: count('problems'), unmatched: count('unmatched') };
  const warnings = parseTexts(sheet.warnings);
  return { ...sheet, counts, warnings, withdrawnFor: counts.rows === 0 ? sheet.withdrawnFor : null };
}

type RowRecord = Pick<ListedRow, 'id' | 'sheet' | 'at' | 'sampleId' | 'standing' | 'withdrawnFor'> & {
  data: string;
  categories: string;
  isQc: number;
};

export function listRows(store: Store, query: ListQuery & { sheetId?: number; filter?: RowFilter }) {
  const { sheetId, filter, search } = query;
  const lims = currentLims(store);
  const candidates = sheetId === undefined ? fewCandidates(store, 'sheets', search) : [sheetId];
  const fewRows = filter && sheetId === undefined && fewRowsFor(store, lims, filter);
  const from = fewRows
    ? `${fewRows} CROSS JOIN prep_sheets`
    : `${candidates ? AMONG_CANDIDATES : 'prep_sheets'} CROSS JOIN prep_rows`;
  const conditions = allOf(search && anyHoldsSearch("data ->> 'name'", 'path'), filter && FILTERS[filter]);
  const { keys, size } = pageOfLongList(query, (most) =>
    store.column<number>(
      `SELECT prep_rows.id FROM ${from} ON prep_sheets.id = sheet_id WHERE ${conditions}
       ORDER BY ${NEWEST_SHEET_FIRST}, standing <> 'current', prep_rows.id LIMIT @most`,
      { lims, most, search: patternOf(query), candidates: JSON.stringify(candidates) },
    ),
  );
  return { ...size, items: keys.flatMap((id) => listedRow(store, lims, id) ?? []) };
}

function fewRowsFor(store: Store, lims: string, filter: RowFilter): string | undefined {
  // A row that names a sample of another LIMS is not among those known to be unmatched.
  const knowsOtherLims = store.column(distinctValues('samples', 'lims')).some((known) => known !== lims);
  return filter === 'unmatched' && knowsOtherLims ? undefined : FEW_ROWS[filter];
}

function listedRow(store: Store, lims: string, id: number): ListedRow | undefined {
  const record = store.get<RowRecord>(
    `SELECT prep_rows.id, path AS sheet, last_at AS at, data, ${CATEGORIES_OF_ROW} AS categories, standing,
       withdrawn_for AS withdrawnFor, is_qc AS isQc, ${sampleOfStems('stems')} AS sampleId
     FROM ${ROWS_WITH_SHEETS} WHERE prep_rows.id = @id`,
    { lims, id },
  );
  if (!record) return undefined;
  const { data, categories, isQc, ...row } = record;
  return { ...row, ...parseContent(data), categories: parseCategories(categories), isQc: isQc === 1 };
}
