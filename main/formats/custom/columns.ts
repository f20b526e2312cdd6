import type { HeadingRole, LayoutDraft } from '../../../shared/layout.ts';
import { UserError } from '../../basics/errors.ts';
import { isBlank } from '../table/amounts.ts';
import type { Block } from '../table/blocks.ts';
import { addressOf, type Cell, cellAt, describeCell, filledCells, type Row } from '../table/cells.ts';
import { type Columns, type Heading, labelKey, rivalColumns } from '../table/columns.ts';
import type { Warn } from '../table/draft.ts';
import { sameUnit, withoutBrackets } from '../table/units.ts';
import type { AmountColumn } from '../table/wide.ts';
import { factorUnit, looksLikeUnit, splitHeading } from './heading-units.ts';
import type { Match } from './match.ts';
import type { View } from './views.ts';
import { changesMeaning, isAboutAmount, isAmount, isFigure, usualRole } from './words.ts';

/** One table of a file, with the headings that its layout knows. */
export interface TaughtBlock extends Block {
  layout: LayoutDraft;
  view: View;
  matches: Match[];
}

/** The headings that the layout has never seen. Those of a transposed table start under its titles. */
export function newHeadings({ header, matches, layout }: TaughtBlock): Cell[] {
  const known = new Set(matches.map(({ cell }) => cell.column));
  const first = matches.find(({ role }) => role !== 'ignored')?.cell.column ?? 0;
  const start = layout.shape === 'transposed' ? first : 0;
  return filledCells(header).filter(({ column }) => column >= start && !known.has(column));
}

/** Where a column is an analyte, a new one that holds amounts is a new analyte. */
export function newAnalytes(block: TaughtBlock): Cell[] {
  const { shape, analyte, analytesAbove } = block.layout;
  if (shape === 'long' || analyte || analytesAbove) return [];
  return newHeadings(block).filter(
    ({ text, column }) =>
      !usualRole(text) && !changesMeaning(text) && !isAboutAmount(text) && holdsAmounts(block, column),
  );
}

function holdsAmounts({ rows }: Block, column: number): boolean {
  return rows.some((row) => isAmount(cellAt(row, column)));
}

export function checkNewHeadings(block: TaughtBlock, warn: Warn): void {
  const { layout, view, header } = block;
  const known = new Set(block.matches.map(({ cell }) => cell.column));
  const unknown = filledCells(header).filter(({ column }) => !known.has(column));
  const telling = unknown.find(
    ({ text }) => changesMeaning(text) || (usualRole(text) === 'analyte' && !layout.headings.analyte),
  );
  if (telling) {
    throw new UserError(
      `The heading ${describeCell(view.inFile(telling))} is new, and could change what the amounts mean. Edit the layout, and say whether it is read.`,
    );
  }
  const accounted = new Set(newAnalytes(block).map(({ column }) => column));
  for (const cell of unknown) {
    if (accounted.has(cell.column) || layout.shape === 'long' || !holdsAmounts(block, cell.column)) continue;
    warn(`The figures headed ${describeCell(view.inFile(cell))} are not in the layout, and were not read.`);
  }
}

/** The column of each role, with the unit that its heading or the row of units gives. */
export function roleColumns(block: TaughtBlock, units?: Row): Columns<HeadingRole> {
  const columns: Columns<HeadingRole> = new Map();
  for (const { role, cell } of block.matches) {
    if (role === 'amount' || role === 'ignored') continue;
    const twin = columns.get(role);
    if (twin) throw rivalColumns(block.view.inFile(twin), block.view.inFile(cell));
    const isLimit = role === 'lod' || role === 'loq';
    const own = isLimit ? splitHeading(cell.text).unit : factorUnit(cell.text);
    columns.set(role, headingOf(cell, unitOf(block, cell.column, own, units)));
  }
  if (block.layout.headings.sample === '') columns.set('sample', headingOf(unheadedSamples(block)));
  return columns;
}

export function headingOf(cell: Cell, headingUnit?: string): Heading {
  return { ...cell, key: labelKey(cell.text), headingUnit };
}

/** The nearest column before the first that is read, among those with cells but no heading. */
export function unheadedColumn({ header, rows, matches }: TaughtBlock): Cell | undefined {
  const first = matches.find(({ role }) => role === 'amount')?.cell.column ?? 0;
  return Array.from({ length: first }, (_, column) => cellAt(header, column)).findLast(
    ({ text, column }) => text === '' && rows.some((row) => row.cells[column]?.text),
  );
}

function unheadedSamples(block: TaughtBlock): Cell {
  const { header, rows, view } = block;
  const found = unheadedColumn(block);
  if (!found) {
    throw new UserError(
      'The layout finds the sample names by their having no heading, but everything before the amounts has one. Edit the layout.',
    );
  }
  // It could hold the sample names of a second table.
  const rival = rows
    .flatMap(filledCells)
    .find(
      ({ column }) => column > found.column && column < header.cells.length && !header.cells[column]?.text,
    );
  if (rival && !block.layout.analytesAbove) {
    throw new UserError(
      `${describeCell(view.inFile(rival))} has no heading, like the sample names. Give the sample names a heading.`,
    );
  }
  return found;
}

export function amountColumns(block: TaughtBlock, units?: Row): AmountColumn[] {
  const { layout, view } = block;
  const taught = block.matches.filter(({ role }) => role === 'amount').map(({ cell }) => cell);
  const seen = new Map<string, Cell>();

  return [...taught, ...newAnalytes(block)]
    .sort((a, b) => a.column - b.column)
    .map((heading) => {
      const name = layout.analytesAbove ? nameAbove(block, heading) : heading;
      const { label, unit: inName } = splitHeading(name.text);
      const own = splitHeading(heading.text).unit ?? inName;
      const identity = layout.analyte || layout.shape === 'long' ? '' : name.text.toLowerCase();
      const twin = seen.get(identity);
      if (twin) throw rivalColumns(view.inFile(twin), view.inFile(heading));
      seen.set(identity, heading);
      return {
        analyte: layout.analyte ?? label,
        column: heading.column,
        labelColumn: name.column,
        unit: unitOf(block, heading.column, own, units),
        internalStandard: false,
      };
    });
}

/** A name stands over the first of its columns. */
function nameAbove({ above: [names], view }: TaughtBlock, heading: Cell): Cell {
  const name = names && filledCells(names).findLast(({ column }) => column <= heading.column);
  if (name) return name;
  throw new UserError(
    `No analyte is named over ${describeCell(view.inFile(heading))}. Export the file again.`,
  );
}

function unitOf(block: TaughtBlock, column: number, own: string | undefined, units: Row | undefined) {
  const cell = units && cellAt(units, column);
  if (!cell || isBlank(cell)) return own;
  const unit = withoutBrackets(cell.text);
  if (own && !sameUnit(own, unit)) {
    throw new UserError(
      `The unit ${describeCell(block.view.inFile(cell))} is not its heading's. Correct one of them.`,
    );
  }
  return unit;
}

/** The row that has units where the others have amounts. It stands next to the headings, unless it is a column. */
export function unitRow(block: TaughtBlock): Row | undefined {
  const { above, rows, layout, view } = block;
  const columns = block.matches.filter(({ role }) => role === 'amount').map(({ cell }) => cell.column);
  const [first, second] = [...(layout.analytesAbove ? [] : above.slice(0, 1)), ...rows].flatMap((row) => {
    const cells = columns.map((column) => cellAt(row, column));
    const unit = cells.find(({ text }) => text && looksLikeUnit(withoutBrackets(text)));
    return unit && !cells.some(isFigure) ? [unit] : [];
  });
  const isLate = first && layout.shape !== 'transposed' && rows.indexOf(first.row) > 0;
  const stray = isLate ? first : second;
  if (stray) {
    throw new UserError(
      `There are units among the amounts, in cell ${addressOf(view.inFile(stray))}. Give them once, next to the headings.`,
    );
  }
  return first?.row;
}
