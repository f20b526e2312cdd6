import { ANY_DETECTION, type LimitTable } from '../../shared/limits.ts';
import { categoryLabel } from '../../shared/lims/categories.ts';
import { csvFile } from '../spreadsheets/csv.ts';
import { widthsToFit, xlsxFile } from '../spreadsheets/xlsx.ts';

const NOT_IN_FILE_NAMES = /[^\p{L}\p{N}]+/gu;
const COLUMN_WIDTHS = { narrowest: 14, widest: 40 };

/** A row for each limit, with the table's own fields on every one, so that rows can be sorted or copied. */
export async function exportTable(table: LimitTable, format: 'csv' | 'xlsx'): Promise<File> {
  const fields = {
    Table: table.name,
    Category: categoryLabel(table.category),
    'Product class': table.productClass,
    From: table.from,
    Until: table.until,
    Comparator: table.comparator,
    Rounding: table.rounding,
    'Less uncertainty': table.lessUncertainty ? 'yes' : 'no',
    Source: table.source,
    'Source date': table.sourceDate,
    Note: table.note,
  };
  const values = Object.values(fields).map((value) => value ?? null);
  // Limits are written as text, because a spreadsheet would drop the last zero of 0.10.
  const rows = [
    ['Analyte', 'Limit', 'Unit', ...Object.keys(fields)],
    ...table.limits.map(({ analyte, limit, unit }) => [
      analyte,
      limit === ANY_DETECTION ? 'any detection' : limit,
      unit,
      ...values,
    ]),
  ];

  const name = `limits-${table.name.toLowerCase().replace(NOT_IN_FILE_NAMES, '-')}.${format}`;
  if (format === 'csv') return csvFile(name, rows);
  return xlsxFile(name, [{ name: 'Limits', rows, widths: widthsToFit(rows, COLUMN_WIDTHS) }]);
}
