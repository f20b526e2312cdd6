import { UserError } from '../../basics/errors.ts';
import { type Block, findBlocks } from '../table/blocks.ts';
import { cellAt, describeCell, type Row, textAt } from '../table/cells.ts';
import {
  findColumns,
  type Heading,
  headingsOf,
  labelKey,
  lastColumnOf,
  missingColumn,
  rivalColumns,
} from '../table/columns.ts';
import { dateText } from '../table/dates.ts';
import type { Details, DraftInjection, Format } from '../table/draft.ts';
import { groupRows } from '../table/grouping.ts';
import { readLong } from '../table/long.ts';
import { remembering } from '../table/remember.ts';
import { allOf, hasRow, rowWith, where } from '../table/row-tests.ts';
import { kindOfType } from '../table/sample-type.ts';
import { liftUnits } from '../table/unit-row.ts';
import { isUnit } from '../table/units.ts';

const RESULT = ['Result', 'Results', 'Test Result'];
const OTHER_AMOUNTS = ['Concentration', 'Conc.', 'Amount', 'Value'];
const SAMPLE_ID = [
  'Sample ID',
  'Sample No.',
  'Sample Number',
  'Sample #',
  'Sample Code',
  'Lab ID',
  'LIMS ID',
];

const INJECTION = {
  sample: ['Sample', 'Sample Name', 'Samples'],
  sampleId: SAMPLE_ID,
  type: ['Sample Type', 'Type'],
  date: [
    'Date',
    'Date Time',
    'Analysis Date',
    'Date Analyzed',
    'Date Analysed',
    'Test Date',
    'Date Tested',
    'Run Date',
  ],
  time: ['Time'],
  mass: ['Mass', 'Sample Mass', 'Weight', 'Sample Weight', 'Wt.', 'Sample Wt.'],
  volume: ['Volume', 'Vol.', 'Final Volume', 'Extraction Volume', 'Extract Volume'],
  dilution: ['Dilution', 'Dilution Factor', 'Dil.', 'Dil. Factor', 'DF'],
};
const READING = {
  analyte: [
    'Analyte',
    'Analyte Name',
    'Analytes',
    'Compound',
    'Compound Name',
    'Component',
    'Element',
    'Parameter',
  ],
  amount: [...RESULT, ...OTHER_AMOUNTS],
  unit: ['Unit', 'Units', 'Result Unit', 'Result Units', 'UOM', 'Unit of Measure'],
  lod: ['LOD', 'Limit of Detection', 'Detection Limit', 'MDL'],
  loq: ['LOQ', 'LLOQ', 'Limit of Quantitation', 'Limit of Quantification', 'Quantitation Limit'],
};

const NAMES = [...INJECTION.sample, ...SAMPLE_ID, ...READING.analyte];
const KNOWN = new Set([...Object.values(INJECTION), ...Object.values(READING)].flat().map(labelKey));
const MOST_UNKNOWN_HEADINGS = 2;
const FACTOR_LIKE = /^dil(?!uent)|dilut|multipl|^factor$/;
const QUALIFIER_HEADING = /^(result)?(qual|qualifiers?|flags?|sign|operator|prefix|modifier)$/;
const CENSORING =
  /^([<>≤≥]|(n[./]?d\.?|uj?|bdl|[ab]lo?[qd]|bql|no[nt]e?[ -]?detect(ed)?)$|(below|above|over) )/i;

const isHeader = rowWith([...INJECTION.sample, ...SAMPLE_ID], READING.analyte);
const hasAmount = rowWith(READING.amount);
const hasResult = rowWith(RESULT);
const isResultsHeader = where(allOf(isHeader, hasAmount), isLabsOwn);

/** A lab's own table, one reading a row. */
export const plainTable: Format = {
  id: 'plain-table',
  name: 'a plain table',
  conventions: { typedByHand: true, defaultDilution: '1' },
  recognises: (table) => hasRow(table, isHeader, isLabsOwn),
  read(table, warn) {
    // A sheet of limits or weights can have Sample and Analyte columns too.
    const hasResults = hasRow(table, isResultsHeader);
    const sheets = table.sheets.map(({ name, rows }) => {
      const isOther = hasResults && !rows.some(isResultsHeader);
      return { name, rows: isOther ? rows.filter((row) => !isHeader(row)) : rows };
    });
    return groupRows(findBlocks({ ...table, sheets }, { isHeader }, warn).flatMap(readBlock));
  },
};

/**
 * Vendors' tables also have a sample, a compound and a concentration, but with the factors already in it.
 * So any heading but "Result" counts only where the table has little else.
 */
function isLabsOwn(header: Row): boolean {
  if (hasResult(header)) return true;
  const unknown = headingsOf(header).filter(({ key }) => !KNOWN.has(key));
  const amounts = headingsAmong(header, OTHER_AMOUNTS);
  const inUnits = amounts.every(({ headingUnit }) => !headingUnit || isUnit(headingUnit));
  return inUnits && unknown.length <= MOST_UNKNOWN_HEADINGS;
}

function headingsAmong(header: Row, labels: string[]): Heading[] {
  return headingsOf(header).filter(({ key }) => labels.map(labelKey).includes(key));
}

function readBlock(whole: Block): DraftInjection[] {
  checkHeadings(whole.header);
  const [block, headings] = liftUnits(whole, NAMES);
  const injection = findColumns(headings, INJECTION);
  const id = injection.get('sampleId');
  if (id && !injection.has('sample')) injection.set('sample', id).delete('sampleId');
  const reading = findColumns(headings, READING);
  checkNoIsotopes(block.rows, injection.get('mass'), reading.get('analyte'));
  const qualifiers = headings.filter(({ key }) => QUALIFIER_HEADING.test(key));

  const lastRead = lastColumnOf([...injection.values(), ...reading.values(), ...qualifiers]);
  const typed = { ...block, lastRead, resultColumn: reading.get('amount')?.column };
  const rows = readLong(typed, {
    injection,
    reading,
    applied: { mass: false, volume: false, dilution: false },
    details: qualifiers.length > 0 ? (_, row) => qualifierProblem(row, qualifiers) : undefined,
  });
  // In a lab's table a type is as often "Flower" as "Blank", and a time may be a retention time.
  const isKnownType = remembering((type: string) => kindOfType(type) !== undefined);
  for (const { fields } of rows) {
    if (fields.type && !isKnownType(fields.type.text)) fields.type = undefined;
    if (fields.time && !dateText(fields.time).includes(':')) fields.time = undefined;
  }
  return rows;
}

function qualifierProblem(row: Row, qualifiers: Heading[]): Details {
  const mark = qualifiers.map(({ column }) => cellAt(row, column)).find(({ text }) => CENSORING.test(text));
  return {
    problem:
      mark && `${describeCell(mark)} qualifies the result. Write it in the Result cell, as <0.05 or ND.`,
  };
}

/** In a table of elements, a bare "Mass" that goes with the element is the isotope's. */
function checkNoIsotopes(rows: Row[], mass: Heading | undefined, analyte: Heading | undefined): void {
  if (!mass || !analyte || mass.key !== 'mass' || mass.headingUnit) return;
  const weighed = rows.filter((row) => textAt(row, mass.column));
  const analyteAt = new Map(weighed.map((row) => [textAt(row, mass.column), textAt(row, analyte.column)]));
  const isIsotope = (row: Row) => {
    const figure = textAt(row, mass.column);
    const name = textAt(row, analyte.column);
    return /^\d{1,3}$/.test(figure) && /^[a-z]{1,2}$/i.test(name) && analyteAt.get(figure) === name;
  };
  if (weighed.length > 0 && weighed.every(isIsotope)) {
    throw new UserError(
      `The heading ${describeCell(mass)} looks like the isotope's mass. Rename it "Isotope", or "Mass (g)" if it is the sample's.`,
    );
  }
}

function checkHeadings(header: Row): void {
  if (!hasAmount(header)) throw missingColumn(header, 'Result');
  const amounts = hasResult(header) ? RESULT : OTHER_AMOUNTS;
  for (const labels of [amounts, INJECTION.mass, INJECTION.volume, INJECTION.dilution]) {
    const [first, second] = headingsAmong(header, labels);
    if (first && second) throw rivalColumns(first, second);
  }
  // Passing over such a column would make the dilution 1.
  const factor = headingsOf(header).find(({ key }) => FACTOR_LIKE.test(key) && !KNOWN.has(key));
  if (factor) {
    throw new UserError(
      `The heading ${describeCell(factor)} looks like a factor. Give the whole factor in one column named "Dilution", or remove this one.`,
    );
  }
}
