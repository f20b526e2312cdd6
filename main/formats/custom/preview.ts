import type { Grid, LayoutPreview, Mark } from '../../../shared/contract/layouts.ts';
import { faultOfLayout, type LayoutDraft, LONGEST_LABEL, labelsTaught } from '../../../shared/layout.ts';
import type { ParsedExport, ParseOptions } from '../../../shared/readings.ts';
import { UserError } from '../../basics/errors.ts';
import { type Cell, filledCells, type Sheet, type Table } from '../table/cells.ts';
import { openTables } from '../table/open.ts';
import { newAnalytes, newHeadings, type TaughtBlock, unheadedColumn } from './columns.ts';
import { bestFit, type Fit, misfitOf, tablesFor } from './fit.ts';
import { readFit } from './index.ts';
import { findLabels } from './labels.ts';
import { sheetsFor } from './views.ts';
import { changesMeaning } from './words.ts';

export interface PreviewOptions extends Omit<ParseOptions, 'layouts'> {
  draft: LayoutDraft;
}

const MOST_GRID_ROWS = 200;
const MOST_GRID_COLUMNS = 400;
const MOST_GRID_CELLS = 12_000;
const MOST_READINGS = 200;

/** What the builder shows of a file: its cells, what the layout takes each for, and the readings. */
export function previewLayout(bytes: Uint8Array, { draft, ...options }: PreviewOptions): LayoutPreview {
  const tables = [...openTables(bytes)];
  const found = bestFit(draft, tables);
  const layout = found ? completed(found) : draft;
  const fit = found && bestFit(layout, [found.table]);
  const table = fit?.table ?? fullest(tablesFor(draft, tables));
  const sheet = fit?.sheet ?? sheetsFor(draft, table)[0] ?? table.sheets[0];

  return {
    sheets: table.sheets.flatMap(({ name }) => name ?? []),
    grid: gridOf(sheet),
    marks: marksOf(layout, fit, sheet, table.delimiter),
    layout,
    outcome: outcomeOf(layout, fit, options),
  };
}

/** With nothing taught yet, the split that leaves the fewest rows in one piece. */
function fullest(tables: Table[]): Table {
  const splitRows = ({ sheets }: Table) =>
    sheets[0]?.rows.slice(0, MOST_GRID_ROWS).filter(({ cells }) => cells.length > 1).length ?? 0;
  return tables.reduce((best, table) => (splitRows(table) > splitRows(best) ? table : best));
}

function blockOf({ layout, view, likeness }: Fit): TaughtBlock | undefined {
  if (!('row' in likeness)) return undefined;
  const { row: header, matches } = likeness;
  const rows = view.rows.slice(view.rows.indexOf(header) + 1);
  return { above: [], header, rows, delimiter: null, layout, view, matches };
}

/** Adds the file's other headings, so that any which comes later can be told to be new. */
function completed(fit: Fit): LayoutDraft {
  const block = blockOf(fit);
  if (!block) return fit.layout;
  const textsOf = (cells: Cell[]) =>
    cells.map(({ text }) => text).filter((text) => text.length <= LONGEST_LABEL);
  const analytes = textsOf(newAnalytes(block));
  // A factor or a unit is left out only on a person's word.
  const others = textsOf(newHeadings(block)).filter(
    (text) => !analytes.includes(text) && !changesMeaning(text),
  );
  return {
    ...fit.layout,
    amounts: [...new Set([...fit.layout.amounts, ...analytes])],
    ignored: [...new Set([...fit.layout.ignored, ...others])],
  };
}

function gridOf(sheet: Sheet | undefined): Grid {
  const every = sheet?.rows ?? [];
  const top = every.slice(0, MOST_GRID_ROWS);
  const width = Math.max(1, ...top.map((row) => (filledCells(row).at(-1)?.column ?? 0) + 1));
  const columnCount = Math.min(width, MOST_GRID_COLUMNS);
  const rows = top.slice(0, Math.floor(MOST_GRID_CELLS / columnCount)).map(({ number, cells }) => ({
    number,
    cells: Array.from(
      { length: columnCount },
      (_, column) => cells[column]?.text.slice(0, LONGEST_LABEL) ?? '',
    ),
  }));
  return { sheet: sheet?.name ?? null, rows, rowCount: every.length, columnCount: width };
}

function marksOf(
  layout: LayoutDraft,
  fit: Fit | undefined,
  sheet: Sheet | undefined,
  delimiter: string | null,
) {
  const placeOf = ({ row, column }: Cell) => ({ row: row.number, column });
  const block = fit && blockOf(fit);
  const rows = sheet?.rows.slice(0, MOST_GRID_ROWS).filter((row) => row !== block?.header) ?? [];
  const marks: Mark[] = findLabels(rows, labelsTaught(layout), delimiter).matches.map(
    ({ role, text, cell, value }) => ({ role, text, ...placeOf(cell), valueColumn: value.column }),
  );
  if (!block) return marks;

  const unheaded = layout.headings.sample === '' ? unheadedColumn(block) : undefined;
  const headings = [
    ...block.matches,
    ...(unheaded ? [{ role: 'sample', text: '', cell: unheaded } as const] : []),
  ];
  return [
    ...marks,
    ...headings.map(({ role, text, cell }) => ({ role, text, ...placeOf(block.view.inFile(cell)) })),
  ];
}

function outcomeOf(
  layout: LayoutDraft,
  fit: Fit | undefined,
  options: ParseOptions,
): LayoutPreview['outcome'] {
  const fault = faultOfLayout(layout);
  if (fault) return { status: 'incomplete', reason: fault };
  if (!fit) return { status: 'refused', reason: "The file has none of the layout's headings or labels." };
  const misfit = misfitOf(fit);
  if (misfit) return { status: 'refused', reason: misfit };
  try {
    return summaryOf(readFit(fit, 'being taught', options));
  } catch (error) {
    if (error instanceof UserError) return { status: 'refused', reason: error.message };
    throw error;
  }
}

function summaryOf({ injections, warnings }: ParsedExport): LayoutPreview['outcome'] {
  const readings = injections.flatMap((injection) => injection.readings);
  let room = MOST_READINGS;
  const shown = injections.flatMap((injection) => {
    const fitting = injection.readings.slice(0, room);
    room -= fitting.length;
    return fitting.length > 0 ? [{ ...injection, readings: fitting }] : [];
  });
  return {
    status: 'read',
    injections: shown,
    warnings,
    injectionCount: injections.length,
    readingCount: readings.length,
    problemCount: readings.filter(({ problem }) => problem).length,
    withoutUnit: readings.filter(({ unit, state }) => unit === null && state === 'number').length,
  };
}
