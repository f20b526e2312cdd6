import { decimal, toPlain } from '../../../shared/decimal.ts';
import { parseInstrumentUnit } from '../../../shared/instrument-units.ts';
import { type Block, findBlocks, findHeadless } from '../table/blocks.ts';
import { type Cell, filledCells, type Row, type Table } from '../table/cells.ts';
import { type Fields, fieldsOf, findColumns, headingsOf, missingColumn } from '../table/columns.ts';
import { endsWithEmptyLine, isLastShort, lastRowOf, stopsInside } from '../table/cut-short.ts';
import { type Caption, type Description, readDescribed } from '../table/described.ts';
import type { Details, DraftInjection, Format, ReadingField, Warn } from '../table/draft.ts';
import { groupRows } from '../table/grouping.ts';
import { standardsIn, withInternalStandards } from '../table/internal-standards.ts';
import { isNonZero, requireAmounts } from '../table/peaks.ts';
import { anyOf, hasRow, rowOpening, rowWith } from '../table/row-tests.ts';
import { rejoinedAt } from '../table/sections.ts';
import { ADVICE, CONVENTIONS, judgePeak } from './peak.ts';

const TITLE = /^quantify (compound|sample) summary report/i;
const COMPOUND_CAPTION = /^compound \d+:(.*)$/i;
const SAMPLE_CAPTION = /^sample name:(.*?)(?:sample id:(.*))?$/i;
/** Beside the units that can be converted: molar ones, masses, and those typed without a slash. */
const OTHER_UNIT = /^([munpfµμ](m|mol|g)(\/?[mµμudk]?[lg])?|ppt)$/i;

const INJECTION = {
  sample: ['Sample Text'],
  sampleId: ['ID', 'Sample ID'],
  type: ['Type', 'Sample Type'],
  date: ['Acq.Date'],
  time: ['Acq.Time'],
};
const READING = {
  amount: ['Conc.'],
  response: ['Area', 'Height'],
  nominal: ['Std. Conc'],
  flags: ['Primary Flags', 'Primary Flag', 'Detection Flags', 'Flags'],
} satisfies Description['reading'];
const EXTRA = {
  time: ['RT'],
  ratio: ['Response'],
  trace: ['Trace', 'Quan Trace'],
  overMaximum: ['Max. Cnc Flag'],
  role: ['Compound Type'],
};
type Extra = keyof typeof EXTRA;
const USER_FACTORS = { first: ['Factor1'], second: ['Factor2'], third: ['Factor3'], divisor: ['Divisor1'] };

const isHeader = rowWith(['Name', 'Sample Text', 'ID']);
const opensBlock = anyOf(rowOpening(COMPOUND_CAPTION), rowOpening(SAMPLE_CAPTION));
const isTitle = rowOpening(TITLE);
const LAYOUT = { isHeader, isCaption: (row: Row) => opensBlock(row) || isTitle(row) };

/** The summary table of TargetLynx and QuanLynx, with a block for each compound or for each sample. */
export const targetLynxText: Format = {
  id: 'waters-targetlynx-txt',
  name: 'Waters TargetLynx summary',
  conventions: CONVENTIONS,
  recognises(table) {
    const hasTitle = hasRow(table, isTitle);
    const opens = hasTitle ? opensBlock : rowOpening(COMPOUND_CAPTION);
    const isHeadings = hasTitle ? (row?: Row) => row !== undefined && headingsOf(row).length > 1 : isHeader;
    return hasRow(table, opens, (_, index, rows) => isHeadings(rows[index + 1]));
  },
  checkEnd,
  read(table, warn) {
    const headless = findHeadless(table, opensBlock, LAYOUT);
    if (headless) throw missingColumn(headless, 'Name');
    const blocks = findBlocks(table, LAYOUT, warn);

    const bySample = blocks.filter((block) => sampleOf(block));
    const byCompound = blocks.filter((block) => !sampleOf(block));
    const injections = [
      ...groupRows(byCompound.flatMap((block) => readCompound(block, warn))),
      ...bySample.flatMap((block) => readSample(block, warn)),
    ];
    return requireAmounts(
      withInternalStandards(injections, standardsIn(blocks, { area: ['IS Area'] })),
      ADVICE,
    );
  },
};

/** Every block ends in an empty line, which a spreadsheet drops from the last. */
function checkEnd(table: Table): 'complete' | 'doubtful' {
  const lastRow = lastRowOf(table);
  if (!lastRow) return 'doubtful';
  const sizes = findBlocks(table, LAYOUT, () => {}).map(
    ({ rows }) => rows.filter((row) => filledCells(row).length > 1).length,
  );
  if (opensBlock(lastRow) || (!endsWithEmptyLine(table) && isLastShort(sizes))) {
    throw stopsInside(lastRow, 'block');
  }
  return endsWithEmptyLine(table) ? 'complete' : 'doubtful';
}

/** A name with a comma is split where the file was saved as CSV without quotes. */
function captionOf({ above: [row] }: Block): string {
  return row ? rejoinedAt(row, row.cells.findIndex(Boolean)).text : '';
}

function sampleOf(block: Block): Fields<'dataFile' | 'sampleId'> | undefined {
  const [row] = block.above;
  const [, name, id = ''] = SAMPLE_CAPTION.exec(captionOf(block)) ?? [];
  if (!row || name === undefined) return undefined;
  const cell = (text: string): Cell => ({ text: text.replace(/^[ ,]+|[ ,]+$/g, ''), row, column: 0 });
  return { dataFile: cell(name), sampleId: cell(id) };
}

/** Here `Name` is the data file. */
function readCompound(block: Block, warn: Warn): DraftInjection[] {
  const analyte = COMPOUND_CAPTION.exec(captionOf(block))?.[1]?.replace(/^[ ,]+/, '');
  const columns = { injection: { ...INJECTION, dataFile: ['Name'] }, reading: READING };
  return readBlock(block, columns, { analyte }, warn);
}

/** Here `Name` is the compound. */
function readSample(block: Block, warn: Warn): DraftInjection[] {
  const { sampleId, ...injection } = INJECTION;
  const columns = { injection, reading: { ...READING, analyte: ['Name'] } };
  const drafts = readBlock(block, columns, { fields: sampleOf(block) }, warn);
  return drafts.slice(0, 1).map((first) => ({ ...first, readings: drafts.flatMap((one) => one.readings) }));
}

function readBlock(
  block: Block,
  columns: Pick<Description, 'injection' | 'reading'>,
  caption: Caption,
  warn: Warn,
): DraftInjection[] {
  const description: Description<Extra> = {
    ...columns,
    extra: EXTRA,
    applied: {},
    details: (cells) => detailsOf(cells, warn),
  };
  const factors = findColumns(headingsOf(block.header), USER_FACTORS);
  return readDescribed({ ...block, header: nameAmount(block.header) }, description, caption).map((draft) => ({
    ...draft,
    fields: { ...draft.fields, multiplier: multiplierOf(fieldsOf(draft.row, factors)) },
  }));
}

/** Where the method has a unit, that alone heads the amounts. */
function nameAmount(header: Row): Row {
  const isUnit = (text: string) => parseInstrumentUnit(text) !== null || OTHER_UNIT.test(text);
  const cells = header.cells.map((cell) =>
    cell && isUnit(cell.text) ? { text: `Conc. (${cell.text})` } : cell,
  );
  return { ...header, cells };
}

function detailsOf(cells: Fields<ReadingField | Extra>, warn: Warn): Details {
  const { amount, response, time, ratio, flags, trace, overMaximum, role } = cells;
  if (!amount) return {};
  const isOverMaximum = /^yes$/i.test(overMaximum?.text ?? '');
  return {
    internalStandard: /^(internal|is(td)?$)/i.test(role?.text ?? ''),
    ...judgePeak({ amount, signs: [response, time, ratio], flags, trace, isOverMaximum }, warn),
  };
}

/** The sample list's user factors and divisor as one. They are in the amounts already, and zero is unset. */
function multiplierOf({ divisor, ...factors }: Fields<keyof typeof USER_FACTORS>): Cell | undefined {
  const set = [...Object.values(factors), divisor].flatMap((cell) => (cell && isNonZero(cell) ? [cell] : []));
  const unreadable = set.find(({ text }) => !/^\d+([.,]\d+)?$/.test(text));
  if (unreadable || !set[0]) return unreadable;
  const product = set.reduce((total, cell) => {
    const value = cell.number ?? cell.text.replace(',', '.');
    return cell === divisor ? total.dividedBy(value) : total.times(value);
  }, decimal(1));
  return { ...set[0], number: toPlain(product.toSignificantDigits(6)) };
}
