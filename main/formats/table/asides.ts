import { firstText, type Row } from './cells.ts';
import { type Columns, type Fields, filledUnder } from './columns.ts';
import { type InjectionField, NAME_FIELDS } from './draft.ts';

// What tells a table's notes and statistics from its results.

export const STATISTIC =
  /^(average|mean|%? ?rsd|max(imum)?|min(imum)?|std\.? ?dev\.?|sd|sum|(grand |sub)?totals?):?$/i;

export function hasName({ sample, sampleId, dataFile }: Fields<InjectionField>): boolean {
  return Boolean(sample?.text || sampleId?.text || dataFile?.text);
}

/** A row such as "Average" has that word first, and no other name. */
export function isStatistic(row: Row, injection: Columns<InjectionField>, analyte = ''): boolean {
  const first = firstText(row);
  if (!STATISTIC.test(first)) return false;
  const names = [...NAME_FIELDS.map((field) => filledUnder(row, injection.get(field))?.text), analyte];
  return names.every((name) => !name || name === first);
}
