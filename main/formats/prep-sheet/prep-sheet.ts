import type { PrepSheet } from '../../../shared/prep-sheets.ts';
import type { ParseOptions } from '../../../shared/readings.ts';
import { UserError } from '../../basics/errors.ts';
import { MAX_WARNINGS, tooLarge } from '../limits.ts';
import { unlessBlank } from '../table/amounts.ts';
import { findBlocks } from '../table/blocks.ts';
import type { Cell, Table } from '../table/cells.ts';
import { fieldsOf } from '../table/columns.ts';
import { CutShortError } from '../table/cut-short.ts';
import type { Warn } from '../table/draft.ts';
import { createFigureReader } from '../table/numbers.ts';
import { openTables } from '../table/open.ts';
import { hasRow } from '../table/row-tests.ts';
import { describeBlock } from './block.ts';
import { type FigureField, isPrepHeader } from './headings.ts';
import { NotPrepError, refuseDefaults, refuseResultsElsewhere, strayOneAmong } from './look-alikes.ts';
import { FIGURE_FIELDS, type PrepBlock, readRows } from './rows.ts';

const MAX_PREP_ROWS = 20_000;

export interface PrepOptions extends Pick<ParseOptions, 'decimalMark'> {
  /** A person sees its rows before they count, so a workbook's tabs of results may be passed over. */
  previewed?: boolean;
}

export type PrepOutcome =
  | { status: 'prep'; sheet: PrepSheet; unfinished?: undefined }
  | { status: 'refused'; reason: string; unfinished?: true; resembles?: Resemblance };

/** `prep` is a prep sheet with a fault. `other` has such headings, but is an export or a sequence. */
type Resemblance = 'prep' | 'other';

const NO_HEADINGS =
  'The file has no row of headings with a sample and its prep, such as "Sample ID" and "Mass (g)". The template under Prep has them.';

/** Reads a prep sheet. Bad input is a refusal, or a `problem` on one row. */
export function parsePrepSheet(bytes: Uint8Array, options: PrepOptions = {}): PrepOutcome {
  let table: Table | undefined;
  try {
    table = tableWithHeadings(bytes);
    return table
      ? { status: 'prep', sheet: readSheet(table, options) }
      : { status: 'refused', reason: NO_HEADINGS };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const refusal = { status: 'refused', reason: error.message } as const;
    if (error instanceof CutShortError) return { ...refusal, unfinished: true };
    return { ...refusal, resembles: table && (error instanceof NotPrepError ? 'other' : 'prep') };
  }
}

function tableWithHeadings(bytes: Uint8Array): Table | undefined {
  for (const table of openTables(bytes)) {
    if (hasRow(table, isPrepHeader)) return table;
  }
  return undefined;
}

function readSheet(table: Table, { decimalMark, previewed }: PrepOptions): PrepSheet {
  if (table.damage) throw new UserError(table.damage);
  const warnings = new Set<string>();
  const warn: Warn = (sentence) => warnings.add(sentence);
  const blocks = findBlocks(table, { isHeader: isPrepHeader }, warn).map((block) =>
    describeBlock(block, warn),
  );
  if (blocks.reduce((count, { rows }) => count + rows.length, 0) > MAX_PREP_ROWS) {
    throw new UserError(tooLarge(`${MAX_PREP_ROWS.toLocaleString('en')} rows of prep`));
  }
  if (!previewed) refuseResultsElsewhere(table, blocks);

  const masses = cellsOf(blocks, ['mass']);
  refuseDefaults(masses, cellsOf(blocks, FIGURE_FIELDS));

  const isStrayOne = strayOneAmong(masses);
  const readFigure = createFigureReader(cellsOf(blocks, FIGURE_FIELDS), () => [], decimalMark);
  const rows = blocks.flatMap((block) => readRows(block, readFigure, isStrayOne));

  const tests = new Set(rows.map(({ categories }) => String(categories)));
  return {
    rows,
    warnings: [...warnings].slice(0, MAX_WARNINGS),
    isText: table.delimiter !== null,
    isTitled: tests.size === 1 && !blocks.some(({ columns }) => columns.has('test')),
  };
}

function cellsOf(blocks: PrepBlock[], fields: FigureField[]): Cell[] {
  return blocks.flatMap(({ rows, columns }) =>
    rows.flatMap((row) => {
      const cells = fieldsOf(row, columns);
      return fields.flatMap((field) => unlessBlank(cells[field]) ?? []);
    }),
  );
}
