import { z } from 'zod';
import type { Category } from '../../shared/lims/categories.ts';
import { type ReadRow, type RowContent, rowContentSchema, type Standing } from '../../shared/prep-sheets.ts';
import { categorySchema } from '../../shared/setting-fields.ts';
import { kindFromName } from '../formats/kind.ts';
import type { SampleKey } from './injections.ts';
import { foldName } from './mirror.ts';
import type { Store } from './store.ts';

export interface StoredRow {
  id: number;
  sheetId: number;
  /** Its cell in the last version that held it. */
  at: string;
  /** Null follows the sheet's instrument. */
  categories: Category[] | null;
  content: RowContent;
  standing: Standing;
  withdrawnFor: string | null;
}

export const IN_FORCE = `(standing IN ('current', 'kept', 'cut-off') AND withdrawn_for IS NULL)`;
export const ROWS_WITH_SHEETS = `prep_rows JOIN prep_sheets ON prep_sheets.id = sheet_id
  LEFT JOIN instruments ON instruments.id = prep_sheets.instrument_id`;
/** JSON, for a query on `ROWS_WITH_SHEETS`: a list, or one category. */
export const CATEGORIES_OF_ROW = `coalesce(prep_rows.categories, instruments.settings -> 'category')`;

const categoriesSchema = z.array(categorySchema);

/** Where a suffix may begin: before a separator, or at a letter that follows a digit. */
const SUFFIX_START = /(?<=[\p{L}\p{N}])[\s_+(-]|(?<=\d)\p{L}/gu;

/** The IDs that a name could be, with or without a suffix. */
function stemsOf(name: string): string[] {
  const folded = foldName(name);
  return [folded, ...[...folded.matchAll(SUFFIX_START)].map(({ index }) => folded.slice(0, index))];
}

export function parseContent(data: string): RowContent {
  return rowContentSchema.parse(JSON.parse(data));
}

export function parseCategories(json: string): Category[] {
  return categoriesSchema.parse([JSON.parse(json)].flat());
}

function select(store: Store, condition: string, ...parameters: unknown[]): StoredRow[] {
  const rows = store.all<
    Omit<StoredRow, 'categories' | 'content'> & { categories: string | null; data: string }
  >(
    `SELECT id, sheet_id AS sheetId, last_at AS at, categories, data, standing, withdrawn_for AS withdrawnFor
     FROM prep_rows WHERE ${condition} ORDER BY id`,
    ...parameters,
  );
  return rows.map(({ categories, data, ...row }) => ({
    ...row,
    categories: categories === null ? null : parseCategories(categories),
    content: parseContent(data),
  }));
}

/** Those that a new version of the sheet is compared with, whether or not they are withdrawn. */
export function standingRowsOf(store: Store, sheetId: number): StoredRow[] {
  return select(store, `sheet_id = ? AND standing IN ('current', 'kept', 'cut-off')`, sheetId);
}

export function rowsById(store: Store, ids: number[]): StoredRow[] {
  return select(store, 'id IN (SELECT value FROM json_each(?))', JSON.stringify(ids));
}

export function insertRow(store: Store, sheetId: number, { at, categories, ...content }: ReadRow): number {
  return store.insert(
    `INSERT INTO prep_rows (sheet_id, hash, at, last_at, folded_name, stems, is_qc, categories, data, standing)
     SELECT id, hash, @at, @at, @name, @stems, @isQc, @categories, @data, 'current' FROM prep_sheets WHERE id = @sheetId`,
    {
      sheetId,
      at,
      name: foldName(content.name),
      stems: JSON.stringify(stemsOf(content.name)),
      isQc: Number(kindFromName(content.name) !== 'sample'),
      categories: categories && JSON.stringify(categories),
      data: JSON.stringify(content),
    },
  );
}

export function updateRow(store: Store, { id, at, standing, withdrawnFor }: StoredRow): void {
  const sql = 'UPDATE prep_rows SET last_at = ?, standing = ?, withdrawn_for = ? WHERE id = ?';
  store.run(sql, at, standing, withdrawnFor, id);
}

/** Each instrument and sample that has a result which these rows may bear on. */
export function workConcerning(
  store: Store,
  rowIds: number[],
): { instrumentId: number; sample: SampleKey }[] {
  const found = store.all<SampleKey & { instrumentId: number }>(
    `SELECT DISTINCT results.instrument_id AS instrumentId, results.lims, results.sample_id AS sampleId
     FROM ${ROWS_WITH_SHEETS} CROSS JOIN json_each(stems) AS stem
     CROSS JOIN sample_aliases ON alias = stem.value
     CROSS JOIN results ON results.lims = sample_aliases.lims AND results.sample_id = sample_aliases.sample_id
     WHERE prep_rows.id IN (SELECT value FROM json_each(?))
       AND results.category IN (SELECT value FROM json_each(${CATEGORIES_OF_ROW}))`,
    JSON.stringify(rowIds),
  );
  return found.map(({ instrumentId, ...sample }) => ({ instrumentId, sample }));
}

/** SQL for the sample in the LIMS `@lims` whose ID is the longest of the stems, given as JSON. */
export function sampleOfStems(stems: string): string {
  return `(SELECT sample_id FROM json_each(${stems}) AS stem CROSS JOIN sample_aliases ON alias = stem.value
    WHERE lims = @lims ORDER BY length(alias) DESC LIMIT 1)`;
}

export function sampleOfName(store: Store, lims: string, name: string): string | null {
  const stems = JSON.stringify(stemsOf(name));
  return (
    store.get<{ id: string | null }>(`SELECT ${sampleOfStems('@stems')} AS id`, { lims, stems })?.id ?? null
  );
}
