import { UserError } from '../../basics/errors.ts';
import { type Block, findBlocks } from '../table/blocks.ts';
import { describeRow, type Row, type Table, textAt } from '../table/cells.ts';
import { columnGroups } from '../table/column-groups.ts';
import { fieldsOf, findColumns, headingsOf, isLabel } from '../table/columns.ts';
import type { DraftInjection, Warn } from '../table/draft.ts';
import { mergeViews } from '../table/repeats.ts';
import { rowWith } from '../table/row-tests.ts';
import { type AmountColumn, readWide } from '../table/wide.ts';
import { injectionColumns, isInternalStandard } from './qtegra-columns.ts';

const AVERAGE = 'Concentration average';
const INCLUDES_DILUTION = /^dilution( factors?)? (included|applied|corrected)$/i;

export const isListHeader = rowWith(['Index'], ['Category'], ['Label'], ['Value']);
const isCaption = (_: Row, next: Row | undefined) => next !== undefined && isListHeader(next);

/** Several rows a solution, told apart by "Category", and a value and a unit under each analyte. */
export function readSampleLists(table: Table, warn: Warn): DraftInjection[] {
  const keys = new Map(findBlocks(table, { isHeader: isListHeader, isCaption }, warn).flatMap(readList));
  if (keys.size === 0) {
    throw new UserError(
      `This Qtegra sample list has no "${AVERAGE}" rows, so it holds no results. Export it again with them.`,
    );
  }
  // Sheets repeat the solutions, and the one that is named as including the dilution wins.
  const views = [...keys.keys()];
  const diluted = new Set(views.filter(({ applied }) => applied.dilution).map((view) => keys.get(view)));
  const wanted = views.filter((view) => view.applied.dilution || !diluted.has(keys.get(view)));
  return mergeViews(wanted, (view) => keys.get(view) ?? '');
}

function readList(block: Block): [DraftInjection, key: string][] {
  const { header, above } = block;
  const headings = headingsOf(header);
  const own = findColumns(headings, { index: ['Index'], category: ['Category'] });
  const rows = block.rows.filter((row) => isLabel(fieldsOf(row, own).category?.text ?? '', AVERAGE));

  const groups = above[0] ? columnGroups(above[0], header) : [];
  const amounts = groups.flatMap(({ label, headings: group }): AmountColumn[] => {
    const [value, second] = group.filter(({ key }) => key === 'value');
    if (!value || second || isLabel(label.text, 'Sample List')) return [];
    const others = findColumns(group, { unit: ['Unit'] });
    const units = rows.map((row) => textAt(row, others.get('unit')?.column ?? -1)).filter(Boolean);
    const internalStandard = units.length > 0 && units.every((unit) => isInternalStandard(label.text, unit));
    return [
      { analyte: label.text, column: value.column, labelColumn: label.column, internalStandard, others },
    ];
  });
  if (amounts.length < headings.filter(({ key }) => key === 'value').length) {
    throw new UserError(
      `A "Value" in ${describeRow(header)} has no analyte above it. Export the file again.`,
    );
  }

  const applied = INCLUDES_DILUTION.test(header.sheet ?? '') ? { dilution: true } : {};
  const views = readWide({ ...block, rows }, { injection: injectionColumns(headings), amounts, applied });
  return views.map((view) => [view, `${fieldsOf(view.row, own).index?.text} ${view.fields.sample?.text}`]);
}
