import { UserError } from '../../basics/errors.ts';
import { type Block, findBlocks } from '../table/blocks.ts';
import { type Cell, describeCell, type Row, textAt, withText } from '../table/cells.ts';
import { columnGroups } from '../table/column-groups.ts';
import {
  type Columns,
  fieldsOf,
  filledUnder,
  findColumns,
  type Heading,
  headingsOf,
  missingColumn,
} from '../table/columns.ts';
import type { Details, DraftInjection, Format, Warn } from '../table/draft.ts';
import { allOf, hasRow, rowWith, rowWithText } from '../table/row-tests.ts';
import { type AmountColumn, readWide } from '../table/wide.ts';
import { saysYes } from '../table/yes-or-no.ts';

const INJECTION = {
  sample: ['Name', 'Sample Name'],
  dataFile: ['Data File'],
  type: ['Type'],
  date: ['Acq. Date-Time'],
  dilution: ['Dil.'],
  sampleAmount: ['Amt.'],
};
const COMPOUND = {
  final: ['Final Conc.'],
  calculated: ['Calc. Conc.'],
  nominal: ['Exp. Conc.'],
  unit: ['Units'],
  response: ['Resp.', 'Area', 'Height'],
  time: ['RT'],
  manual: ['MI'],
};
type Field = keyof typeof COMPOUND;

const GROUP = /^(.+) (Results|Method)$/i;
const QUALIFIER = /^Qualifier ?\d* ?\(/i;
const INTERNAL_STANDARD = /[([] ?ISTD ?[)\]]/i;
/** What heads the groups where the compounds are the rows. */
const COMPOUND_TABLE = /^Compound Method$/i;

const isLabelRow = rowWithText(GROUP);
const hasSamples = rowWith([...INJECTION.sample, ...INJECTION.dataFile]);
const hasResults = rowWith([
  ...COMPOUND.final,
  ...COMPOUND.calculated,
  ...COMPOUND.response,
  ...COMPOUND.time,
]);
const isHeader = allOf(hasSamples, hasResults);

/** The batch table of Quantitative Analysis: a row for each sample, and a group of columns for each compound. */
export const massHunterWide: Format = {
  id: 'agilent-masshunter-wide',
  name: 'Agilent MassHunter batch table',
  conventions: { noPeak: /^$/ },
  recognises: (table) => hasRow(table, isLabelRow, (row, index, rows) => opensBlock(row, rows[index + 1])),
  read: (table, warn) =>
    findBlocks(table, { isHeader, isCaption: opensBlock }, warn).flatMap((block) => readBatch(block, warn)),
};

function opensBlock(row: Row, next: Row | undefined): boolean {
  if (!next || !isHeader(next) || !isLabelRow(row)) return false;
  return isCompoundTable(row) || headingsUnderCompounds(row, next).length > 0;
}

const isCompoundTable = rowWithText(COMPOUND_TABLE);

/** A title such as "Quantitation Results" stands over the first column, where the sample's own columns are. */
function headingsUnderCompounds(labels: Row, header: Row): Heading[] {
  const [first] = headingsOf(header);
  return columnGroups(labels, header)
    .filter(({ label }) => GROUP.test(label.text) && label.column > (first?.column ?? 0))
    .flatMap(({ headings }) => headings);
}

interface Compound {
  label: Cell;
  analyte: string;
  columns: Columns<Field>;
}

function readBatch(block: Block, warn: Warn): DraftInjection[] {
  const { header, above } = block;
  const [labels] = above;
  if (!labels || !isLabelRow(labels)) {
    throw new UserError(
      `The headings in row ${header.number} have no compounds above them. Export the file again.`,
    );
  }
  if (isCompoundTable(labels)) {
    throw new UserError(
      'This MassHunter batch table has a row for each compound. Switch to the flat table, with a row for each sample, and export it again.',
    );
  }
  const taken = new Set(headingsUnderCompounds(labels, header).map(({ column }) => column));
  const own = headingsOf(header).filter(({ column }) => !taken.has(column));
  const injection = findColumns(own, INJECTION);
  if (!injection.has('sample') && !injection.has('dataFile')) throw missingColumn(header, 'Name');
  const [orphan] = findColumns(own, { final: COMPOUND.final, calculated: COMPOUND.calculated }).values();
  if (orphan)
    throw new UserError(
      `The heading ${describeCell(orphan)} has no compound above it. Export the file again.`,
    );

  const compounds = compoundsOf(labels, header);
  const field = compounds.some(({ columns }) => columns.has('final')) ? 'final' : 'calculated';
  const described = new Map(compounds.flatMap((compound) => describe(compound, field, block, warn)));
  if (![...described].some(([amount, { isCalibrated }]) => isCalibrated && !amount.internalStandard)) {
    throw new UserError(
      'This MassHunter batch table has no concentrations. Quantitate the batch, and export it again with the "Final Conc." column of each compound.',
    );
  }

  const measured = new Set(
    block.rows.filter((row) => compounds.some((compound) => hasFigure(row, compound))),
  );
  const showsPeaks = compounds.some(({ columns }) => columns.has('response') || columns.has('time'));
  if (!showsPeaks && block.rows.some((row) => !measured.has(row) && row.cells.length > 1)) {
    warn(
      'Some samples have no figure at all, so they count as not tested. To have a clean sample read as not ' +
        'detected, export the "Resp." column of the internal standards too.',
    );
  }
  // Without its column, the dilution may be in the final concentration or may never have been entered.
  const isDilutionUnknown = field === 'final' && !injection.has('dilution');
  return readWide(block, {
    injection,
    amounts: [...described.keys()],
    applied: isDilutionUnknown ? {} : { dilution: field === 'final' },
    details(amount, column) {
      const compound = described.get(column);
      return compound
        ? detailsOf(amount, compound, column.internalStandard || !measured.has(amount.row))
        : {};
    },
  });
}

/** A compound's "Method" group has its unit and nominal concentration, and its "Results" group the rest. */
function compoundsOf(labels: Row, header: Row): Compound[] {
  const compounds: Compound[] = [];
  let method: Compound | undefined;
  for (const { label, headings } of columnGroups(labels, header)) {
    const [, analyte, part] = GROUP.exec(label.text) ?? [];
    if (!analyte || QUALIFIER.test(analyte)) continue;
    const columns = findColumns<Field>(headings, COMPOUND);
    if (part?.toLowerCase() === 'method') {
      method = {
        label,
        analyte,
        columns: findColumns<Field>(headings, { unit: COMPOUND.unit, nominal: COMPOUND.nominal }),
      };
      continue;
    }
    // An internal standard is listed again after each compound that uses it.
    if (INTERNAL_STANDARD.test(analyte) && compounds.some((other) => other.analyte === analyte)) continue;
    const inherited = method?.analyte === analyte ? method.columns : [];
    compounds.push({ label, analyte, columns: new Map([...inherited, ...columns]) });
  }
  return compounds;
}

type Described = Compound & { isCalibrated: boolean };

function describe(
  compound: Compound,
  field: Field,
  { rows }: Block,
  warn: Warn,
): [AmountColumn, Described][] {
  const { label, analyte, columns } = compound;
  const amount = columns.get(field);
  const internalStandard = INTERNAL_STANDARD.test(analyte);
  if (!amount && !internalStandard) {
    warn(`"${analyte}" has no "${COMPOUND[field][0]}" column, and was not read.`);
    return [];
  }
  const isCalibrated = amount !== undefined && rows.some((row) => textAt(row, amount.column) !== '');
  const column = {
    analyte,
    column: amount?.column ?? null,
    labelColumn: label.column,
    unit: amount?.headingUnit,
    internalStandard,
  };
  return [[column, { ...compound, isCalibrated }]];
}

function hasFigure(row: Row, { columns }: Compound): boolean {
  const { final, calculated, response, time } = fieldsOf(row, columns);
  return [final, calculated, response, time].some((cell) => /\d/.test(cell?.text ?? ''));
}

/** An empty cell is a non-detect only if the compound was looked for, and nothing in its group shows a peak. */
function detailsOf(amount: Cell, { columns, isCalibrated }: Described, isUntested: boolean): Details {
  const { row } = amount;
  const manual = filledUnder(row, columns.get('manual'));
  const response = filledUnder(row, columns.get('response'));
  const details: Details = {
    nominal: filledUnder(row, columns.get('nominal')),
    unit: filledUnder(row, columns.get('unit')),
    response,
    beforeFactors: columns.has('final') ? filledUnder(row, columns.get('calculated')) : undefined,
    flags: manual && saysYes(manual) ? withText(manual, 'MI') : undefined,
  };
  if (amount.text !== '') return details;

  const signOfPeak = filledUnder(row, columns.get('response') ?? columns.get('time'));
  const hasPeak = signOfPeak !== undefined && /[1-9]/.test(signOfPeak.text);
  if (isUntested || hasPeak || !(isCalibrated || columns.has('response'))) {
    details.amount = withText(amount, 'N/A');
    details.raw = '';
  }
  if (hasPeak && !isUntested) details.flag = 'uncalibrated';
  return details;
}
