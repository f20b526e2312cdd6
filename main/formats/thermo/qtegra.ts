import { UserError } from '../../basics/errors.ts';
import { hasFigure } from '../table/amounts.ts';
import { type Block, findBlocks } from '../table/blocks.ts';
import { type Cell, cellAt, describeRow, type Row, textAt } from '../table/cells.ts';
import { findColumns, type Heading, headingsOf, isLabel, wholeHeadings } from '../table/columns.ts';
import type { DraftInjection, Format } from '../table/draft.ts';
import { hasRow, rowWithText } from '../table/row-tests.ts';
import { type AmountColumn, readWide } from '../table/wide.ts';
import { CONVENTIONS, injectionColumns, isInternalStandard } from './qtegra-columns.ts';

const RESULTS = 'ExtCal.Average';
const COUNTS = 'Raw.Average';
const NOMINALS = ['ExtCal.StandardConcentration', 'ExtCal.QC.ReferenceAmount'];
/** What a lab may type over the names. */
const NAME_HEADINGS = ['Label', 'Sample Name', 'Sample ID', 'Sample'];
const ROW_NUMBER = /^\d{1,4}([.,]0+)?$/;
const UNIT = /^Y *\((.*)\)$/i;

const isHeader = rowWithText(/^(ExtCal|Raw)\.[a-z]/i);
const isUnitRow = rowWithText(UNIT);
/** Under the block names come the replicate, the analyte and the unit. */
const MORE_HEADER_ROWS = 3;

/** A Qtegra export scheme: four rows of headings, and blocks of columns side by side. */
export const qtegra: Format = {
  id: 'thermo-qtegra',
  name: 'Thermo Qtegra export',
  conventions: CONVENTIONS,
  recognises: (table) => hasRow(table, isHeader) && hasRow(table, isUnitRow),
  read: (table, warn) => findBlocks(table, { isHeader }, warn).flatMap(readRun),
};

function readRun(block: Block): DraftInjection[] {
  const { header } = block;
  const depth = block.rows.slice(0, MORE_HEADER_ROWS).findIndex(isUnitRow) + 1;
  const [analytes, units] = [block.rows[depth - 2], block.rows[depth - 1]];
  const headingsOfBlock = (names: string[]) =>
    wholeHeadings(header).filter(({ text }) => isLabel(text, ...names));
  const unitAt = (column: number) => UNIT.exec(textAt(units, column))?.[1]?.trim() || undefined;
  const [counts, nominals] = [headingsOfBlock([COUNTS]), headingsOfBlock(NOMINALS)];
  const nominalsOf = new Map<number, Heading[]>();

  const amounts = headingsOfBlock([RESULTS]).map(({ column }): AmountColumn => {
    const [analyte, unit] = [textAt(analytes, column), unitAt(column)];
    const internalStandard = isInternalStandard(analyte, unit);
    const isOwn = (other: Heading) => textAt(analytes, other.column) === analyte;
    const response = internalStandard ? counts.find(isOwn) : undefined;
    const others: AmountColumn['others'] = new Map(response && [['response', response]]);
    const inUnit = nominals.filter((other) => isOwn(other) && unitAt(other.column) === unit);
    nominalsOf.set(column, inUnit);
    return { analyte, column, labelColumn: column, unit, internalStandard, others };
  });
  if (amounts.length === 0) {
    throw new UserError(
      `This Qtegra export has no "${RESULTS}" columns, so it holds no concentrations. Add them to the export scheme.`,
    );
  }

  const headerRows = [header, ...block.rows.slice(0, depth)];
  if (amounts.some(({ analyte }) => analyte === '')) {
    throw new UserError(
      `The four rows of headings from ${describeRow(header)} are not as Qtegra writes them. Export the file again.`,
    );
  }
  const rows = block.rows.slice(depth);
  const headings = headerRows.flatMap(headingsOf);
  const injection = injectionColumns(headings);
  const named = findColumns(headings, { sample: NAME_HEADINGS }).get('sample');
  injection.set('sample', named ?? unheadedNames(header, headerRows, rows));
  const details = ({ row, column }: Cell) => ({
    nominal: nominalsOf
      .get(column)
      ?.map((heading) => cellAt(row, heading.column))
      .find(hasFigure),
  });
  return readWide({ ...block, rows }, { injection, amounts, applied: {}, details });
}

/** Two columns without a heading come first: the row's number, and then the sample's name. */
function unheadedNames(header: Row, headerRows: Row[], rows: Row[]): Heading {
  const firstHeaded = Math.min(...headerRows.map((row) => row.cells.findIndex((cell) => cell?.text)));
  const filled = Array.from({ length: firstHeaded }, (_, column) => column).filter((column) =>
    rows.some((row) => textAt(row, column)),
  );
  const firstCells = rows.map((row) => textAt(row, filled[0] ?? 0)).filter(Boolean);
  const isNumbering = firstCells.filter((text) => ROW_NUMBER.test(text)).length * 2 >= firstCells.length;
  const [names, rival] = isNumbering ? filled.slice(1) : filled;
  if (rows.length > 0 && (names === undefined || rival !== undefined)) {
    throw new UserError(
      `The rows under ${describeRow(header)} do not start with a number and a name, as Qtegra writes them. Head the sample names "Label", or export the file again.`,
    );
  }
  return { ...cellAt(header, names ?? 0), key: '' };
}
