import { hasFigure, isBlank } from '../table/amounts.ts';
import { type Block, findBlocks } from '../table/blocks.ts';
import type { Table } from '../table/cells.ts';
import { type Fields, fieldsOf, findColumns, headingsOf } from '../table/columns.ts';
import { type Description, readDescribed } from '../table/described.ts';
import type { Details, DraftInjection, Format, Warn } from '../table/draft.ts';
import { groupRows } from '../table/grouping.ts';
import { requireAmounts } from '../table/peaks.ts';
import { allOf, anyOf, hasRow, rowWith } from '../table/row-tests.ts';
import { saysNo, saysYes } from '../table/yes-or-no.ts';
import { ADVICE } from './conventions.ts';
import { namedByFile } from './names.ts';
import { isMatrix, readMatrices } from './tracefinder-matrix.ts';

const CALCULATED: [string, string] = ['Calculated Amt', 'Calculated Amount'];
const FINAL = 'Sample Amt';
const COMPOUND = ['Compound', 'Compound Name'];

const INJECTION = {
  sample: ['Sample Name'],
  sampleId: ['Sample ID'],
  dataFile: ['Filename', 'Sample Raw File Name'],
  type: ['Sample Type'],
  date: ['Sample Acquisition Date', 'Acquisition Date'],
  dilution: ['Dilution Factor'],
  mass: ['Sample Weight'],
};
const READING = {
  analyte: COMPOUND,
  nominal: ['Theoretical Amt'],
  response: ['Area', 'Height'],
  flags: ['Flag Details', 'Flags'],
};
const EXTRA = { role: ['Type', 'Compound Type'], active: ['Active'], excluded: ['Excluded'] };
type Extra = keyof typeof EXTRA;

const AFTER_FACTORS: Description<Extra> = {
  injection: INJECTION,
  reading: { ...READING, amount: [FINAL], unit: ['Final Units'], beforeFactors: CALCULATED },
  applied: { dilution: true },
  extra: EXTRA,
  details,
};
// "Final Units" describes the amount after the factors, so it is not taken for this one.
const BEFORE_FACTORS: Description<Extra> = {
  ...AFTER_FACTORS,
  reading: { ...READING, amount: CALCULATED, unit: ['Units'] },
  applied: { mass: false, volume: false, dilution: false },
};

const hasCalculated = rowWith(COMPOUND, CALCULATED);
const hasOwnColumns = rowWith(
  COMPOUND,
  ['Filename'],
  [FINAL, 'Theoretical Amt', 'Peak Label', 'Batch Order'],
);
const hasShortName = rowWith(['Calculated Amt']);
const hasFile = rowWith(INJECTION.dataFile);
const isHeader = anyOf(hasOwnColumns, allOf(hasCalculated, anyOf(hasShortName, hasFile)));

/** The results grid saved as CSV, or the report with a row for each data file. */
export const traceFinder: Format = {
  id: 'thermo-tracefinder',
  name: 'Thermo TraceFinder export',
  conventions: {
    types: [
      ['qc', /^((chk|qc) std|msd?|mdl|method val|hydrolysis|unextracted)$/i],
      ['blank', /^negative$/i],
      ['sample', /^specimen$/i],
    ],
  },
  recognises: (table) => isMatrix(table) || hasRow(table, isHeader),
  read: (table, warn) =>
    requireAmounts(isMatrix(table) ? readMatrices(table, warn) : readGrids(table, warn), ADVICE),
};

function readGrids(table: Table, warn: Warn): DraftInjection[] {
  const rows = findBlocks(table, { isHeader }, warn).flatMap((block) =>
    readDescribed(
      withoutConfirmingPeaks(block),
      rowWith([FINAL])(block.header) ? AFTER_FACTORS : BEFORE_FACTORS,
    ),
  );
  return groupRows(rows).map(namedByFile);
}

/** A target peak is labelled `T1`, and the ions that confirm it `T1C1` and so on. */
function withoutConfirmingPeaks(block: Block): Block {
  const columns = findColumns(headingsOf(block.header), { peak: ['Peak Label'] });
  return {
    ...block,
    rows: block.rows.filter((row) => !/C\d+$/i.test(fieldsOf(row, columns).peak?.text ?? '')),
  };
}

function details(cells: Fields<Extra | 'amount' | 'response' | 'flags'>): Details {
  const { amount, response, flags, role, active, excluded } = cells;
  const internalStandard = /^internal standard$/i.test(role?.text ?? '');
  const rejected = saysNo(active) || saysYes(excluded);
  if (internalStandard) return { internalStandard, rejected };
  // "N/A" is a peak that could not be calculated, since no peak at all is "N/F".
  const hasPeak = response ? hasFigure(response) : amount?.text !== '';
  if (amount && isBlank(amount) && hasPeak) return { rejected, flag: 'uncalibrated' };
  return {
    rejected,
    flag: hasFigure(amount) && /ULO[LQ]/i.test(flags?.text ?? '') ? 'over-range' : undefined,
  };
}
