import { UserError } from '../../basics/errors.ts';
import { type Block, findBlocks } from '../table/blocks.ts';
import { type Cell, cellAt, filledCells, type Row, type Table, textAt } from '../table/cells.ts';
import { fieldsOf, headingsOf, missingColumn } from '../table/columns.ts';
import type { Details, DraftInjection, Warn } from '../table/draft.ts';
import { allOf, rowWith, rowWithText } from '../table/row-tests.ts';
import { type AmountColumn, readWide } from '../table/wide.ts';
import { injectionColumns, isInternalStandard } from './qtegra-columns.ts';

/** `208Pb (KED) [µg/l]`, or `Pb 220.353 {453} (Axial) [ppm]`. */
const ANALYTE = /^((?:\d{1,3}[a-z]{1,2}\b|[a-z]{1,2} \d{3}[.,]\d+ ).*?) ?(?:\[(.*)\])?$/i;
/** A standard has its nominal value after the result, and a check its recovery. */
const WITH_REMARK = /^(.*\d) ?\((.*)\)$/;

const hasLabels = rowWith(['Label'], ['No', 'Sample Type']);
export const isGridHeader = allOf(hasLabels, rowWithText(ANALYTE));

/** A row for each solution, with its replicates and statistics under it, and the headings over and over. */
export function readGrids(table: Table, warn: Warn): DraftInjection[] {
  return findBlocks(table, { isHeader: isGridHeader }, warn).flatMap(readGrid);
}

function readGrid(block: Block): DraftInjection[] {
  const injection = injectionColumns(headingsOf(block.header));
  if (!injection.has('date') && !injection.has('type')) throw missingColumn(block.header, 'Time');
  const amounts = amountColumns(block);
  const hasValues = (row: Row) => amounts.some(({ labelColumn }) => textAt(row, labelColumn));

  // Replicates and statistics have no time or type.
  const solutions = block.rows.filter((row) => {
    const { date, type } = fieldsOf(row, injection);
    return date?.text || type?.text;
  });
  const views = readWide({ ...block, rows: solutions }, { injection, amounts, applied: {}, details });
  return views.flatMap((view, index) => {
    const { sample, type } = view.fields;
    if (!sample?.text && /^(blk|std)$/i.test(type?.text ?? '')) return [];
    // A calibration blank's values are on the row that heads its group, which has no label.
    const group = views[index - 1];
    const isInGroup =
      group && !group.fields.sample?.text && group.fields.date?.text === view.fields.date?.text;
    return [isInGroup && !hasValues(view.row) ? { ...view, readings: group.readings } : view];
  });
}

function amountColumns({ header, rows }: Block): AmountColumn[] {
  const columns = filledCells(header).flatMap(({ text, column }) => {
    const [, analyte, unit] = ANALYTE.exec(text) ?? [];
    if (!analyte || /^cps$/i.test(unit ?? '')) return [];
    const inPercent = rows.some((row) => cellAt(row, column).text.endsWith('%'));
    const internalStandard = isInternalStandard(analyte, unit ?? (inPercent ? '%' : undefined));
    return [{ analyte, column, labelColumn: column, unit, internalStandard }];
  });
  if (!columns.some(({ unit, internalStandard }) => unit && !internalStandard)) {
    throw new UserError(
      'This Qtegra table has no column with a unit of concentration. Export the Concentrations view instead.',
    );
  }
  return columns;
}

function details(cell: Cell): Details {
  const [, figure, remark] = WITH_REMARK.exec(cell.text) ?? [];
  if (figure === undefined || remark === undefined) return {};
  const nominal = remark.endsWith('%') ? undefined : { ...cell, text: remark };
  return { amount: { ...cell, text: figure }, raw: cell.text, nominal };
}
