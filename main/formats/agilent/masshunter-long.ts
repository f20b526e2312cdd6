import { checkAlignment } from '../table/alignment.ts';
import { type Block, findBlocks } from '../table/blocks.ts';
import { cellAt, filledCells, type Row, textAt } from '../table/cells.ts';
import { type Columns, fieldsOf, findColumns, headingsOf, isLabel, missingColumn } from '../table/columns.ts';
import type { DraftInjection, DraftReading, Format } from '../table/draft.ts';
import { groupRows } from '../table/grouping.ts';
import { readLong } from '../table/long.ts';
import { isNonZero } from '../table/peaks.ts';
import { anyOf, hasRow, rowLabelled, rowWith } from '../table/row-tests.ts';
import { saysYes } from '../table/yes-or-no.ts';

// "SampleID" is left out: here it is a row number in the batch, not the lab's ID.
const INJECTION = {
  sample: ['SampleName'],
  dataFile: ['DataFileName', 'Data File'],
  type: ['SampleType'],
  date: ['AcqDateTime'],
  dilution: ['Dilution', 'Dil.'],
};
const READING = {
  analyte: ['Compound', 'CompoundName'],
  amount: ['FinalConcentration', 'Final Conc'],
  unit: ['ConcentrationUnits', 'Units', 'Unit'],
  beforeFactors: ['CalculatedConcentration', 'Calc. Conc.'],
  nominal: ['ExpectedConcentration', 'Exp Conc'],
  response: ['TargetResponse', 'Resp', 'Response', 'Area'],
};
const DETAILS = {
  range: ['OutlierOutOfCalibrationRange'],
  slipped: ['CurveFitLimitLow'],
  role: ['CompoundType'],
  ratios: ['Failed Ratios Outlier Flag'],
};

/** A compound's row may name its internal standard, which then has no rows of its own. */
const STANDARD = { name: ['ISTD'], response: ['ISTD Resp', 'ISTDResponse'] };

/** Where reports are joined, the head of one follows the results of another. */
const CAPTIONS = [
  'Sequence Table',
  'Quantitation Results',
  'Batch Info',
  'Batch Data Path',
  'Analysis Time',
  'Report Time',
  'Last Calib Update',
];

const isHeader = rowWith([...INJECTION.sample, ...INJECTION.dataFile]);
const isLongHeader = rowWith(READING.analyte, INJECTION.sample, [
  'DataFileName',
  'AcqDateTime',
  'CompoundID',
]);
const isResultHeader = rowWith(READING.analyte, READING.amount);
const opensCompound = rowLabelled('Target Compound', 'ISTD Compound');
const isCaption = anyOf(opensCompound, rowLabelled(...CAPTIONS));

/** A quantitation report: one row for each sample and compound, or a sequence table and a block per compound. */
export const massHunterLong: Format = {
  id: 'agilent-masshunter-long',
  name: 'Agilent MassHunter quantitation report',
  recognises: (table) =>
    hasRow(table, isLongHeader) ||
    hasRow(table, opensCompound, (_, index, rows) => isHeader(rows[index + 1])) ||
    (hasRow(table, rowLabelled('Batch Data Path')) && hasRow(table, isResultHeader)),
  read(table, warn) {
    // A sequence table describes the blocks that follow it, up to the next one.
    const sequence = new Map<string, DraftInjection['fields']>();
    const standards = new Map<Row, DraftReading>();
    const rows = findBlocks(table, { isHeader, isCaption }, warn).flatMap((block) => {
      if (opensCompound(block.above[0]) || rowWith(READING.analyte)(block.header)) {
        for (const standard of standardsIn(block)) standards.set(standard.amount.row, standard);
        return readResults(block).map((draft) => {
          const listed = sequence.get(draft.fields.dataFile?.text.toLowerCase() ?? '');
          return { ...draft, fields: { ...listed, ...draft.fields } };
        });
      }
      if (rowWith(READING.amount)(block.header)) throw missingColumn(block.header, 'Compound');
      const columns = findColumns(headingsOf(block.header), INJECTION);
      for (const [index, row] of block.rows.entries()) {
        const fields = fieldsOf(row, columns);
        if (!fields.dataFile?.text) continue;
        checkAlignment(block, index);
        sequence.set(fields.dataFile.text.toLowerCase(), fields);
      }
      return [];
    });
    return groupRows(rows).map((draft) => withStandards(draft, standards));
  },
};

function readResults(block: Block): DraftInjection[] {
  const headings = headingsOf(block.header);
  const reading = findColumns(headings, READING);
  if (!reading.has('amount')) throw missingColumn(block.header, 'Final Conc');
  const details = findColumns(headings, DETAILS);
  const flagColumns = rangeColumns(details, block.header);
  const [title, compound] =
    block.above[0] && opensCompound(block.above[0]) ? filledCells(block.above[0]) : [];

  return readLong(block, {
    injection: findColumns(headings, INJECTION),
    reading,
    applied: {},
    analyte: compound?.text,
    extra: details,
    details({ amount, response, role, ratios }, row) {
      const internalStandard = /^ISTD/i.test(role?.text ?? title?.text ?? '');
      const isUncalibrated = amount?.text === '' && isNonZero(response) && !internalStandard;
      const texts = flagColumns.map((column) => textAt(row, column));
      const range = texts.find((text) => isLabel(text, 'High', 'Low'));
      const marks = [range, saysYes(ratios) && 'Failed Ratios'].filter(Boolean);
      return {
        flag: isUncalibrated ? 'uncalibrated' : flagAmong(texts),
        flags: { ...cellAt(row, 0), text: marks.join(', ') },
        internalStandard,
      };
    },
  });
}

function standardsIn({ header, rows }: Block): DraftReading[] {
  const columns = findColumns(headingsOf(header), STANDARD);
  return rows.flatMap((row) => {
    const { name, response } = fieldsOf(row, columns);
    if (!name?.text || !response) return [];
    return [
      {
        analyte: name.text,
        amount: { text: '', row, column: name.column },
        response,
        internalStandard: true,
      },
    ];
  });
}

function withStandards(draft: DraftInjection, standards: Map<Row, DraftReading>): DraftInjection {
  const readings = [...draft.readings];
  for (const { amount } of draft.readings) {
    const standard = standards.get(amount.row);
    if (standard && !readings.some(({ analyte }) => analyte === standard.analyte)) readings.push(standard);
  }
  return { ...draft, readings };
}

/** The report's template writes the range flag one column to the right of its heading. */
function rangeColumns(details: Columns<keyof typeof DETAILS>, header: Row): number[] {
  const range = details.get('range')?.column;
  const next = range === undefined || /outlier/i.test(textAt(header, range + 1)) ? undefined : range + 1;
  return [range, next, details.get('slipped')?.column].filter((column) => column !== undefined);
}

function flagAmong(texts: string[]): DraftReading['flag'] {
  if (texts.some((text) => isLabel(text, 'High'))) return 'over-range';
  return texts.some((text) => isLabel(text, 'Low')) ? 'below-range' : undefined;
}
