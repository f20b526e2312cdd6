import type { PrepSheet, ReadRow } from '../../../shared/prep-sheets.ts';

const UNITS: Record<string, string> = { mass: ' g', volume: ' mL', unit_weight: ' g', ml_weight: ' g' };

/** A prep sheet as text for a terminal, a line to a row. */
export function printPrepSheet({ rows, warnings }: PrepSheet): string {
  const lines = [
    `prep-sheet: ${rows.length === 1 ? '1 row' : `${rows.length} rows`}`,
    ...rows.map(lineOf),
    ...warnings.map((warning) => `Warning: ${warning}`),
  ];
  // A control character in a name would otherwise drive the terminal.
  return lines.map((line) => line.replace(/\p{Cc}/gu, ' ')).join('\n');
}

function lineOf({ at, name, categories, preparation, prep, weights, problem }: ReadRow): string {
  const figures = Object.entries({ ...prep, ...weights }).map(
    ([field, value]) => `${field.replaceAll('_', ' ')} ${value}${UNITS[field] ?? ''}`,
  );
  const facts = [categories?.join(' and '), preparation && `preparation ${preparation}`, ...figures, problem];
  return `${at}  ${name}: ${facts.filter(Boolean).join(', ')}`;
}
