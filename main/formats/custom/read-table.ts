import {
  type HeadingRole,
  headingsTaught,
  INJECTION_ROLES,
  type LayoutDraft,
} from '../../../shared/layout.ts';
import { UserError } from '../../basics/errors.ts';
import { alignmentProblem } from '../table/alignment.ts';
import { isBlank } from '../table/amounts.ts';
import { findBlocks } from '../table/blocks.ts';
import { addressOf, cellAt, describeCell, filledCells, type Row, type Table } from '../table/cells.ts';
import { type Columns, type Fields, fieldsOf } from '../table/columns.ts';
import type { DraftInjection, InjectionField, Warn } from '../table/draft.ts';
import { readLong } from '../table/long.ts';
import { type AmountColumn, readWide } from '../table/wide.ts';
import { findCaptions } from './captions.ts';
import {
  amountColumns,
  checkNewHeadings,
  headingOf,
  roleColumns,
  type TaughtBlock,
  unitRow,
} from './columns.ts';
import { withUnit } from './heading-units.ts';
import type { Labelled } from './labels.ts';
import { createMatcher, isNear, isWhole, type Likeness, type Matcher, quoted } from './match.ts';
import { gather, peakDetails, peakRows } from './peaks.ts';
import { fieldsBeside } from './read-report.ts';
import { sheetsFor, type View, viewsOf } from './views.ts';
import { isAmount, isFigure } from './words.ts';

interface Reader {
  layout: LayoutDraft;
  match: Matcher;
  delimiter: string | null;
  resultIds: Map<Row, string>;
  warn: Warn;
}

/** Reads a long, wide or transposed table. The last is a wide one on its side. */
export function readTable(layout: LayoutDraft, table: Table, warn: Warn): DraftInjection[] {
  const match = createMatcher(headingsTaught(layout));
  const reader: Reader = { layout, match, delimiter: table.delimiter, resultIds: new Map(), warn };
  const drafts = sheetsFor(layout, table).flatMap((sheet) => {
    const views = viewsOf(layout, sheet, match);
    return views.flatMap((view) => readView(view, views.length > 1, reader));
  });
  return layout.shape === 'long' ? gather(drafts, reader.resultIds) : drafts;
}

export function missingHeadings({ matches, missing }: Likeness, view: View): string {
  const at = matches[0] ? ` from cell ${addressOf(view.inFile(matches[0].cell))}` : '';
  return `The headings${at} lack ${quoted(missing)}. Export the file again with them all, or edit the layout.`;
}

function readView(view: View, isOneOfSeveral: boolean, reader: Reader): DraftInjection[] {
  const { layout, match, delimiter, warn } = reader;
  const headers = new Map<Row, Likeness>();
  for (const row of view.rows) {
    const likeness = match(filledCells(row));
    const isSurelyHeader = isNear(likeness) || (isOneOfSeveral && headers.size === 0 && likeness.count > 0);
    if (isWhole(likeness)) headers.set(row, likeness);
    else if (isSurelyHeader) throw new UserError(missingHeadings(likeness, view));
  }

  const isTransposed = layout.shape === 'transposed';
  const captions = findCaptions(layout, view.rows, [...headers.keys()], delimiter);
  const blocks = findBlocks(
    { sheets: [{ name: null, rows: view.rows }], delimiter: isTransposed ? null : delimiter },
    {
      isHeader: (row) => headers.has(row),
      isCaption: (row, next) =>
        captions.rows.has(row) || Boolean(layout.analytesAbove && next && headers.has(next)),
    },
    isTransposed ? () => {} : warn,
  );
  return blocks.flatMap((block) => {
    const matches = headers.get(block.header)?.matches ?? [];
    return readBlock({ ...block, layout, view, matches }, captions.byHeader.get(block.header) ?? [], reader);
  });
}

function readBlock(whole: TaughtBlock, caption: Labelled[], reader: Reader): DraftInjection[] {
  checkNewHeadings(whole, reader.warn);
  const units = unitRow(whole);
  const block = { ...whole, rows: whole.rows.filter((row) => row !== units) };
  const columns = roleColumns(block, units);
  const amounts = amountColumns(block, units);
  checkNoOtherTable(block, columns, amounts);

  const parts = { block, columns, amounts, caption };
  const drafts = block.layout.shape === 'long' ? readLongBlock(parts, reader) : readWideBlock(parts);
  const problem = caption.find((label) => label.problem)?.problem;
  return drafts.map((draft) => {
    const placed = block.layout.shape === 'transposed' ? turnedBack(draft, block, reader.delimiter) : draft;
    return problem ? { ...placed, readings: placed.readings.map((one) => ({ ...one, problem })) } : placed;
  });
}

interface Parts {
  block: TaughtBlock;
  columns: Columns<HeadingRole>;
  amounts: AmountColumn[];
  caption: Labelled[];
}

function among<Chosen extends HeadingRole>(columns: Columns<HeadingRole>, roles: readonly Chosen[]) {
  const chosen: Columns<Chosen> = new Map();
  for (const role of roles) {
    const heading = columns.get(role);
    if (heading) chosen.set(role, heading);
  }
  return chosen;
}

function valueIn(caption: Labelled[], role: HeadingRole) {
  return caption.find((label) => label.role === role)?.value;
}

function readLongBlock({ block, columns, amounts, caption }: Parts, { resultIds, warn }: Reader) {
  const { layout, header } = block;
  const [{ labelColumn: column = 0, unit } = {}] = amounts;
  const rows = peakRows(block, columns, warn);
  for (const row of rows) resultIds.set(row, fieldsOf(row, columns).resultId?.text ?? '');

  return readLong(
    { ...block, rows },
    {
      injection: among(columns, INJECTION_ROLES),
      reading: new Map([
        ...among(columns, ['analyte', 'lod', 'loq']),
        ['amount', headingOf(cellAt(header, column), unit)] as const,
      ]),
      applied: layout.applied,
      analyte: layout.analyte ?? valueIn(caption, 'analyte')?.text,
      fields: fieldsBeside(caption),
      details(_, row) {
        const cells = fieldsOf(row, columns);
        const measured = withUnit(
          cellAt(row, column, unit),
          cells.unit ?? valueIn(caption, 'unit'),
          layout.unit,
        );
        return { ...measured, ...peakDetails({ ...cells, amount: measured.amount }) };
      },
    },
  );
}

function readWideBlock({ block, columns, amounts, caption }: Parts): DraftInjection[] {
  const { layout } = block;
  const unitColumn = among(columns, ['unit']);
  const drafts = readWide(block, {
    injection: among(columns, INJECTION_ROLES),
    amounts,
    applied: layout.applied,
    details: (amount) =>
      withUnit(amount, fieldsOf(amount.row, unitColumn).unit ?? valueIn(caption, 'unit'), layout.unit),
  });
  // A footer such as "End of report" stands where a sample's name would.
  const isNote = ({ row, readings }: DraftInjection) =>
    filledCells(row).length === 1 && readings.every(({ amount }) => isBlank(amount));
  return drafts
    .filter((draft) => !isNote(draft))
    .map((draft) => ({ ...draft, fields: { ...fieldsBeside(caption), ...draft.fields } }));
}

/** Under other headings, figures would be taken for the analytes above them. */
function checkNoOtherTable(
  { rows, view }: TaughtBlock,
  columns: Columns<HeadingRole>,
  amounts: AmountColumn[],
) {
  const amountsIn = (row: Row) => amounts.map(({ column }) => cellAt(row, column ?? 0));
  const lastOfFigures = rows.findLastIndex((row) => amountsIn(row).some(isFigure));
  for (const row of rows.slice(0, Math.max(0, lastOfFigures))) {
    const words = amountsIn(row).filter((cell) => !isBlank(cell));
    const [first] = words;
    if (!first || words.some(isAmount) || filledCells(row).some(isFigure)) continue;
    // A remark in a sample's row holds that sample alone.
    if (/\d/.test(fieldsOf(row, columns).sample?.text ?? '') || /^\W*\d/.test(first.text)) continue;
    throw new UserError(
      `${describeCell(view.inFile(first))} looks like a heading of another table, whose figures could be taken for amounts. Correct the cell, or move that table to a sheet of its own.`,
    );
  }
}

/** Gives each cell its address in the file, and checks the file's own rows, which the turned table cannot. */
function turnedBack(draft: DraftInjection, { view }: TaughtBlock, delimiter: string | null): DraftInjection {
  const fields: Fields<InjectionField> = {};
  for (const role of INJECTION_ROLES) {
    const cell = draft.fields[role];
    if (cell) fields[role] = view.inFile(cell);
  }
  const { sample } = fields;
  if (!sample?.text) {
    const at = addressOf(sample ?? view.inFile(cellAt(draft.row, 0)));
    throw new UserError(`There are results with no sample name in cell ${at}. Fill it in.`);
  }

  const block = { above: [], header: sample.row, rows: view.source, delimiter };
  const problemAt = (index: number) => alignmentProblem(block, index);
  const inFields = Object.values(draft.fields)
    .map(({ column }) => problemAt(column))
    .find(Boolean);
  const readings = draft.readings.map(({ amount, unit, ...reading }) => ({
    ...reading,
    amount: view.inFile(amount),
    unit: unit && view.inFile(unit),
    problem: inFields ?? problemAt(amount.column),
  }));
  return { ...draft, row: sample.row, fields, readings };
}
