import { type Block, findBlocks } from '../table/blocks.ts';
import type { Cell, Table } from '../table/cells.ts';
import { fieldsOf, findColumns, headingsOf } from '../table/columns.ts';
import { type Description, readDescribed } from '../table/described.ts';
import type { DraftInjection, Warn } from '../table/draft.ts';
import { groupRows } from '../table/grouping.ts';
import { rowWith } from '../table/row-tests.ts';

const INJECTION = {
  sample: ['Sample Name'],
  dataFile: ['Data File Name'],
  type: ['Sample Type'],
  date: ['Date and Time Acquired'],
};
const TOTAL = { dilution: ['Dilution Factor'] };
const PARTS = {
  mass: ['Sample Weight or Volume'],
  volume: ['Final Weight or Volume'],
  dilution: ['Dilution Multiplier'],
};
const ISOTOPE = { mass: ['Mass'], tune: ['Tune Step'], standard: ['ISTD Ref Mass'], counts: ['CPS Mean'] };
const READING: Description['reading'] = { analyte: ['Analyte'], amount: ['Concentration'], unit: ['Units'] };

/** A lab's own table may have the first three headings too. */
export const isLimsHeader = rowWith(
  INJECTION.sample,
  ['Analyte'],
  ISOTOPE.mass,
  [
    INJECTION.date,
    INJECTION.dataFile,
    ISOTOPE.tune,
    ISOTOPE.standard,
    ISOTOPE.counts,
    ...Object.values(PARTS),
  ].flat(),
);

/** The export for a LIMS: a row for each sample and isotope. Its "Mass" is the isotope's. */
export function readLimsExport(table: Table, warn: Warn): DraftInjection[] {
  return findBlocks(table, { isHeader: isLimsHeader }, warn).flatMap((block) => groupRows(readRows(block)));
}

/** A spreadsheet may have saved 75 as 75.0. */
const whole = (cell: Cell | undefined) => cell?.text.replace(/[.,]0+$/, '');

function readRows(block: Block): DraftInjection[] {
  const columns = findColumns(headingsOf(block.header), ISOTOPE);
  const standards = new Set(block.rows.map((row) => whole(fieldsOf(row, columns).standard)).filter(Boolean));
  // The total has the weight and the volume in it, so they serve only where it is absent.
  const factors = rowWith(TOTAL.dilution)(block.header) ? TOTAL : PARTS;
  const description = { injection: { ...INJECTION, ...factors }, reading: READING, applied: {} };

  return readDescribed(block, description).map((draft) => {
    const { mass, tune, standard, counts } = fieldsOf(draft.row, columns);
    const internalStandard = standards.has(whole(mass)) && !/[1-9]/.test(standard?.text ?? '');
    const readings = draft.readings.map((reading) => ({
      ...reading,
      analyte: [whole(mass), reading.analyte, whole(tune) && `[ Tune ${whole(tune)} ]`]
        .filter(Boolean)
        .join(' '),
      ...(internalStandard && { internalStandard, response: counts }),
    }));
    return { ...draft, readings };
  });
}
