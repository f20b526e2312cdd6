import { readLimitsFile } from '../../main/formats/limit-table/read-file.ts';
import { previewOf } from '../../main/limits/preview-import.ts';
import { COMPOUNDS } from '../../main/local-lims/reference/compounds.ts';
import { createAnalyteMapper } from '../../main/results/analytes/mapper.ts';
import { settleRows } from '../../shared/limit-import.ts';
import { limitTableSchema } from '../../shared/limits.ts';

export const mapAnalyte = createAnalyteMapper(COMPOUNDS);
export const NO_CHOICES = { analytes: new Map(), leftOut: new Set() };

/** Takes bytes, or the lines of a text file. */
export function preview(content, answers = {}) {
  const bytes = Array.isArray(content) ? Buffer.from(`${content.join('\r\n')}\r\n`) : content;
  return previewOf(readLimitsFile(bytes, answers), mapAnalyte);
}

/** Each table's rows, as `lead 0.5 ppm`, or with the reason why a person is needed. */
export function rowsOf({ tables }, choices = NO_CHOICES) {
  return tables.map(({ head, rows }) =>
    settleRows(head.category, rows, choices).map(({ state, row, limit, reason }) =>
      state === 'ready'
        ? `${limit.analyte} ${limit.limit} ${limit.unit}`
        : `${row.label}: ${reason ?? state}`,
    ),
  );
}

export function table(fields = {}) {
  return limitTableSchema.parse({
    name: 'Metals',
    category: 'metals',
    limits: [{ analyte: 'lead', limit: '0.50', unit: 'ppm' }],
    ...fields,
  });
}
