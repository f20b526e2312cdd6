import { type Cell, filledCells, type Row } from './cells.ts';
import { type Heading, headingsOf } from './columns.ts';

export interface ColumnGroup {
  label: Cell;
  headings: Heading[];
}

/** For two rows of headings, where the upper names each group over its first column only. */
export function columnGroups(labelRow: Row, header: Row): ColumnGroup[] {
  const groups = filledCells(labelRow).map((label): ColumnGroup => ({ label, headings: [] }));
  let current = -1;
  for (const heading of headingsOf(header)) {
    while ((groups[current + 1]?.label.column ?? Infinity) <= heading.column) current += 1;
    groups[current]?.headings.push(heading);
  }
  return groups;
}
