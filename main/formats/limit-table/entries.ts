import type { Category } from '../../../shared/lims/categories.ts';
import { type Cell, cellAt, filledCells, type Row } from '../table/cells.ts';
import { type Fields, fieldsOf } from '../table/columns.ts';
import type { Block, Field, LimitColumn } from './layout.ts';
import { unreadable } from './table-head.ts';
import { categoryFrom, meansNoLimit } from './words.ts';

/** One cell that holds a limit or should, with the rest of its row. */
export interface Entry {
  cell: Cell;
  column: LimitColumn;
  fields: Fields<Field>;
  category: Category | undefined;
}

/** A row with no limit at all. It is a title or a footnote, unless it names a compound. */
interface Remark {
  row: Row;
  entries: Entry[];
}

export interface SheetContents {
  entries: Entry[];
  /** Those that say that there is no limit, as "N/A" does. */
  exempt: Entry[];
  remarks: Remark[];
}

/** Accounts for every row of a sheet. A category holds from where it is named until another is. */
export function contentsOf(sheetName: string | null, above: Row[], blocks: Block[]): SheetContents {
  const contents: SheetContents = {
    entries: [],
    exempt: [],
    remarks: above.map((row) => ({ row, entries: [] })),
  };
  let category = above.map(sectionCategory).findLast(Boolean) ?? categoryFrom(sheetName ?? '');

  for (const block of blocks) {
    const analyteHeading = block.fields.get('analyte')?.text ?? '';
    category = categoryFrom(analyteHeading.replace(/^category [iv\d]+ /i, '')) ?? category;
    const columns = new Map([...block.fields].map(([field, cell]) => [field, { ...cell, key: field }]));

    for (const row of block.rows) {
      const section = sectionCategory(row);
      category = section ?? category;
      const fields = fieldsOf(row, columns);
      const cells = block.limits.map((column) => ({ column, cell: cellAt(row, column.heading.column) }));
      const hasLimit = cells.some(({ cell }) => cell.text);
      if (fields.category?.text && (hasLimit || fields.analyte?.text))
        category = namedCategory(fields.category);

      const entries = cells.map((limit) => ({ ...limit, fields, category }));
      if (!hasLimit && (filledCells(row).length === 1 || !fields.analyte?.text || entries.length === 0)) {
        contents.remarks.push({ row, entries: section ? [] : entries });
        continue;
      }
      for (const entry of entries)
        (meansNoLimit(entry.cell.text) ? contents.exempt : contents.entries).push(entry);
    }
  }
  return contents;
}

function sectionCategory(row: Row): Category | undefined {
  const [only, second] = filledCells(row);
  return only && !second ? categoryFrom(only.text) : undefined;
}

function namedCategory(cell: Cell): Category {
  const category = categoryFrom(cell.text);
  if (!category) throw unreadable(cell, 'a test category such as Metals or Pesticides');
  return category;
}
