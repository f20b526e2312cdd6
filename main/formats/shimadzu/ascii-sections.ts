import { type Cell, cellAt, firstText, type Row, type Table } from '../table/cells.ts';
import { type Fields, isLabel, type Labels, labelKey } from '../table/columns.ts';
import { allOf, rowLabelled, rowOpening } from '../table/row-tests.ts';
import { cutAt, cutIntoParts, lostOpening, type Parts, rejoinedAt } from '../table/sections.ts';

/** The rows under a title in square brackets. */
export interface Section {
  /** The title folded by `labelKey`, so `[Compound Results (Ch1)]` is `compoundresultsch1`. */
  key: string;
  title: Row;
  rows: Row[];
  delimiter: string | null;
}

const isTitle = rowOpening(/^\[.+\]$/);
export const isFirstTitle = allOf(isTitle, rowLabelled('Header'));
const DATA_FILES: Parts = {
  opens: isFirstTitle,
  label: '[Header]',
  onceInEach: [rowLabelled('Data File Name')],
};

/** The sections of each data file. Several files' exports are often joined, and each opens with `[Header]`. */
export function sectionsByDataFile(table: Table): Section[][] {
  // A sheet that a lab has added has no titles, though it may have a column of data files.
  return table.sheets
    .filter(({ rows }) => rows.some(isTitle))
    .flatMap(({ rows }) => cutIntoParts(rows, DATA_FILES))
    .map((rows) =>
      cutAt(rows, isTitle).flatMap(([title, ...rest]) =>
        title ? [{ key: labelKey(firstText(title)), title, rows: rest, delimiter: table.delimiter }] : [],
      ),
    );
}

/** The values in a section that has a label and a value on each row. */
export function valuesIn<Field extends string>(
  sections: Section[],
  name: string,
  labels: Labels<Field>,
): Fields<Field> {
  const [section, twin] = sections.filter(({ key }) => key === labelKey(name));
  if (twin) throw lostOpening(twin.title, DATA_FILES.label);
  const fields: Fields<Field> = {};
  for (const field in labels) {
    const row = section?.rows.find((candidate) => isLabel(firstText(candidate), ...(labels[field] ?? [])));
    if (row) fields[field] = valueIn(row, section?.delimiter === ',');
  }
  return fields;
}

/** The comma-separated form does not quote, so `Haze, lot 2` and `2,5` arrive as two cells. */
function valueIn(row: Row, mayBeSplit: boolean): Cell {
  const column = row.cells.findIndex(Boolean) + 1;
  return mayBeSplit ? rejoinedAt(row, column) : cellAt(row, column);
}
