import type { PrepFile, PrepImport, PrepPreview } from '../../shared/contract/prep.ts';
import type { PrepSheet } from '../../shared/prep-sheets.ts';
import { UserError } from '../basics/errors.ts';
import { kindFromName } from '../formats/kind.ts';
import type { Lab } from '../lab.ts';
import { evaluatePrepRows, recordSheet } from '../prep/record-sheet.ts';
import { currentLims } from '../store/connection.ts';
import { sampleOfName } from '../store/prep-rows.ts';
import { newestImportNamed } from '../store/prep-sheets.ts';

const ROWS_PREVIEWED = 200;

/** What importing the file would bring. Nothing is stored. */
export async function previewSheet(lab: Lab, request: PrepFile): Promise<PrepPreview> {
  const { store } = lab;
  const { rows, warnings } = (await read(lab, request)).sheet;
  const lims = currentLims(store);
  const namesake = newestImportNamed(store, request.file.name);
  const problemsFirst = rows.toSorted((a, b) => Number(!a.problem) - Number(!b.problem));
  return {
    rows: problemsFirst.slice(0, ROWS_PREVIEWED).map((row) => ({
      ...row,
      sampleId: sampleOfName(store, lims, row.name),
      isQc: kindFromName(row.name) !== 'sample',
    })),
    rowCount: rows.length,
    warnings,
    needsCategories: rows.some(({ categories }) => categories === null),
    namesake: namesake ?? null,
  };
}

export async function importSheet(lab: Lab, request: PrepImport): Promise<void> {
  const { store, review, intake } = lab;
  const { analyst, file, replaces } = request;
  const { bytes, sheet } = await read(lab, request);
  const chosen = [...new Set(request.categories)].sort();
  const rows = sheet.rows.map((row) => ({ ...row, categories: row.categories ?? chosen }));
  if (rows.some(({ categories }) => categories.length === 0)) {
    throw new UserError('The sheet does not say what test every row is for. Choose one.');
  }

  await intake.keep(bytes, (hash) => {
    const earlier = replaces === undefined ? undefined : newestImportNamed(store, file.name);
    if (earlier?.id !== replaces)
      throw new UserError('Another sheet of this name has just been imported. Choose the file again.');
    const source = { instrumentId: null, folder: null, path: file.name, importedBy: analyst, hash };
    evaluatePrepRows(review, recordSheet(store, earlier, source, { ...sheet, rows }));
  });
}

async function read(
  { parser }: Lab,
  { file, decimalMark }: PrepFile,
): Promise<{ bytes: Uint8Array; sheet: PrepSheet }> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const outcome = await parser.run('prep', bytes, { decimalMark, previewed: true });
  if (outcome.status === 'refused') throw new UserError(outcome.reason);
  if (outcome.sheet.rows.length === 0)
    throw new UserError('The sheet has headings, but no row with a mass or another figure.');
  return { bytes, sheet: outcome.sheet };
}
