import { STATISTIC } from '../table/asides.ts';
import { type Block, type BlockLayout, findBlocks, findHeadless } from '../table/blocks.ts';
import { type Cell, filledCells, firstText, type Row, type Table } from '../table/cells.ts';
import { type Fields, missingColumn } from '../table/columns.ts';
import { lastRowOf, stopsInside } from '../table/cut-short.ts';
import { type Description, readDescribed } from '../table/described.ts';
import type { Details, DraftReading, Format, ReadingField, Warn } from '../table/draft.ts';
import { groupRows } from '../table/grouping.ts';
import { standardsIn, withInternalStandards } from '../table/internal-standards.ts';
import { isNonZero, judgeMissingAmount, readAs, requireAmounts } from '../table/peaks.ts';
import { hasRow, type RowTest, rowLabelled, rowOpening, rowWith } from '../table/row-tests.ts';
import { ADVICE, CONVENTIONS, isInternalStandard } from './conventions.ts';

const EXTRA = {
  role: ['Type'],
  status: ['Status'],
  method: ['Quant Method'],
  foundTime: ['Found RT', 'Ret. Time'],
  mode: ['Mode ID', 'Mode'],
};
type Extra = keyof typeof EXTRA;

const COLUMNS = {
  injection: {
    sample: ['Sample Name'],
    sampleId: ['Sample ID'],
    dataFile: ['Data Filename', 'Data File'],
    type: ['Sample Type'],
    date: ['Date Acquired', 'Acquired Date'],
    sampleAmount: ['Sample Amount', 'Sample Amt.'],
    dilution: ['Dilution Factor', 'Dil. Factor'],
  },
  reading: {
    amount: ['Conc.'],
    unit: ['Unit', 'Units'],
    response: ['Area', 'Height'],
    nominal: ['Std. Conc.'],
    flags: ['QC Check Results', 'Flag ID', 'Flags'],
  },
  extra: EXTRA,
  applied: {},
} satisfies Description<Extra>;
const STANDARD = { name: ['ISTD Name'], area: ['ISTD Area'] };

const { sample, sampleId, dataFile } = COLUMNS.injection;
export const isHeader = rowWith([...sample, ...sampleId, ...dataFile]);
const isNameRow = rowLabelled('Name');

/** A block for each compound: a row with its number, a row with its `Name`, headings, and the injections. */
export function compoundBlocks(isNumberRow: RowTest): Omit<Format, 'id' | 'name'> {
  const layout = { isHeader, isCaption: (row: Row) => isNumberRow(row) || isNameRow(row) };
  return {
    conventions: CONVENTIONS,
    recognises: (table) => hasRow(table, isNumberRow, (_, index, rows) => isNameRow(rows[index + 1])),
    checkEnd: (table) => checkEnd(table, layout),
    read(table, warn) {
      const headless = findHeadless(table, isNameRow, layout);
      if (headless) throw missingColumn(headless, 'Sample Name');
      const blocks = findBlocks(table, layout, warn);
      const injections = groupRows(blocks.flatMap((block) => readCompound(block, warn)));
      return requireAmounts(withInternalStandards(injections, standardsIn(blocks, STANDARD)), ADVICE);
    },
  };
}

/** Every block lists the same injections, and closes with the same statistics if the report has any. */
function checkEnd(table: Table, layout: BlockLayout): 'complete' | 'doubtful' {
  const blocks = findBlocks(table, layout, () => {}).map(countRows);
  const [before, last] = [blocks.at(-2), blocks.at(-1)];
  const lastRow = lastRowOf(table);
  const lacksInjections = before && last && last.statistics === 0 && last.injections < before.injections;
  if (lastRow && (layout.isCaption?.(lastRow, undefined) || lacksInjections)) {
    throw stopsInside(lastRow, 'compound');
  }
  // A single block has no other to show how it should close.
  return last && last.statistics >= (before?.statistics ?? 1) ? 'complete' : 'doubtful';
}

function countRows({ rows }: Block) {
  const statistics = rows.filter(rowOpening(STATISTIC)).length;
  // A title between two blocks is no injection.
  const injections = rows.filter(
    (row) => !STATISTIC.test(firstText(row)) && filledCells(row).length > 1,
  ).length;
  return { statistics, injections };
}

function readCompound(block: Block, warn: Warn) {
  const [caption] = block.above;
  const analyte = caption && isNameRow(caption) ? filledCells(caption)[1]?.text : undefined;
  return readDescribed<Extra>(block, { ...COLUMNS, details: (cells) => detailsOf(cells, warn) }, { analyte });
}

function detailsOf(cells: Fields<ReadingField | Extra>, warn: Warn): Details {
  const { amount, response, flags, role, status, method, foundTime, mode } = cells;
  const isShare = /normali[sz]ation/i.test(method?.text ?? '') && isNonZero(amount);
  const flag = isShare ? 'uncalibrated' : rangeIn(flags?.text ?? '');
  const saysNoPeak = /^(nd\b|no peak)/i.test(mode?.text ?? '');
  const signsOfPeak = [response, foundTime, saysNoPeak ? mode : undefined];
  return {
    flags: /^-+$/.test(flags?.text ?? '') ? undefined : flags,
    flag,
    internalStandard: isInternalStandard(role),
    rejected: /^(rerun|reject)/i.test(status?.text ?? ''),
    ...(amount?.text === '' && judgeMissingAmount(amount, signsOfPeak, warn)),
    ...(amount && !response && isNonZero(foundTime) && judgeFoundPeak(amount, flag)),
  };
}

/** Where no area is exported, only its time shows that a zero or dashes stand for a peak that was found. */
function judgeFoundPeak(amount: Cell, flag: DraftReading['flag']): Details {
  if (!/^(-{2,}|0([.,]0*)?)$/.test(amount.text) || flag === 'over-range') return {};
  return flag === 'below-range' ? readAs(amount, '<LOQ') : { ...readAs(amount, ''), flag: 'uncalibrated' };
}

function rangeIn(flags: string): DraftReading['flag'] {
  if (/range ?\(high\)|> ?uloq/i.test(flags)) return 'over-range';
  return /range ?\(low\)|< ?l?loq/i.test(flags) ? 'below-range' : undefined;
}
