import type { Block } from '../table/blocks.ts';
import { firstText, type Row, type Table, textAt } from '../table/cells.ts';
import { type Fields, findColumns, headingsOf } from '../table/columns.ts';
import type { Caption } from '../table/described.ts';
import type { Details, Format, ReadingField } from '../table/draft.ts';
import { isNonZero } from '../table/peaks.ts';
import { rowWith } from '../table/row-tests.ts';
import { saysNo } from '../table/yes-or-no.ts';
import { AMOUNT, isNotCalculated, judgeWords, resultsTable } from './results-table.ts';

const INJECTION = {
  sample: ['Sample Name'],
  sampleId: ['Sample ID'],
  dataFile: ['File Name'],
  type: ['Sample Type'],
  date: ['Acquisition Date'],
  dilution: ['Dilution Factor'],
  multiplier: ['Weight To Volume Ratio'],
};
const READING = {
  analyte: ['Analyte Peak Name'],
  unit: ['Analyte Units'],
  response: ['Analyte Peak Area', 'Analyte Peak Height'],
  nominal: ['Analyte Concentration'],
};

const PEAK_NAME = /^peak name: *(.+)$/i;
/** The rows of the calibration that stands above the table. */
const CALIBRATION = /^(peak name:|internal standard:|use as internal|no internal|q1\/q3 masses:)/i;
const isFit = rowWith(['Fit'], ['Weighting']);

/** Analyst's results table, in its full layout. */
export const analyst: Format = {
  id: 'sciex-analyst-txt',
  name: 'SCIEX Analyst results table',
  ...resultsTable<'used'>({
    isHeader: rowWith(
      [...INJECTION.sample, ...INJECTION.sampleId, ...INJECTION.dataFile],
      [...READING.analyte, ...READING.response],
    ),
    isCaption: (row: Row) => CALIBRATION.test(firstText(row)) || isFit(row),
    describe: () => ({
      injection: INJECTION,
      reading: { ...READING, amount: [AMOUNT] },
      extra: { used: ['Use Record'] },
      details: detailsOf,
    }),
    standard: { name: ['IS Peak Name'], area: ['IS Peak Area', 'IS Peak Height'] },
    captionOf,
  }),
};

/** A table of one analyte needs no column for it, since the calibration names it. */
function captionOf(block: Block, table: Table): Caption {
  if (rowWith(READING.analyte)(block.header) || repeatsAnInjection(block)) return {};
  const names = table.sheets.flatMap(({ rows }) =>
    rows.flatMap((row, index) => {
      const isStandard = /^use as internal/i.test(firstText(rows[index + 1]));
      return isStandard ? [] : (PEAK_NAME.exec(firstText(row))?.[1] ?? []);
    }),
  );
  return new Set(names).size === 1 ? { analyte: names[0] } : {};
}

function repeatsAnInjection({ header, rows }: Block): boolean {
  const columns = [...findColumns(headingsOf(header), INJECTION).values()];
  const injections = rows.map((row) => columns.map(({ column }) => textAt(row, column)).join('\t'));
  return new Set(injections).size < rows.length;
}

function detailsOf({ amount, response, used }: Fields<ReadingField | 'used'>): Details {
  if (!amount) return {};
  return {
    rejected: saysNo(used),
    ...(isNotCalculated(amount) && isNonZero(response) && { flag: 'uncalibrated' }),
    ...judgeWords(amount),
  };
}
