import { FACTORS } from '../../../shared/readings.ts';
import { UserError } from '../../basics/errors.ts';
import { type Block, findBlocks } from '../table/blocks.ts';
import { type Cell, filledCells, type Sheet, type Table, textAt } from '../table/cells.ts';
import {
  type Fields,
  fieldsOf,
  findColumns,
  type Heading,
  headingsOf,
  isLabel,
  rivalColumns,
} from '../table/columns.ts';
import type { Details, DraftInjection, Format, ReadingField, Warn } from '../table/draft.ts';
import { groupRows } from '../table/grouping.ts';
import { readLong } from '../table/long.ts';
import { isOne } from '../table/peaks.ts';
import { allOf, anyOf, hasRow, rowOpening, rowWith, rowWithText } from '../table/row-tests.ts';
import { isUnit } from '../table/units.ts';
import { type AmountColumn, readWide } from '../table/wide.ts';

const INJECTION = {
  sample: ['Solution Label', 'Label'],
  sampleId: ['LIMS ID'],
  type: ['Type'],
  date: ['Date Time', 'Date'],
  time: ['Time'],
  mass: ['Weight', 'Act Wgt'],
  volume: ['Volume', 'Act Vol'],
  dilution: ['Dilution', 'DF'],
};
const CORRECTED = ['Concentration', 'Corr Con'];
const UNCORRECTED = ['Unadjusted Data', 'Soln Conc'];

const BANNER = /^Worksheet exported from/i;
/** `As (188.980 nm) ppm`, `Pb 220.353 C ppm` or `B Ax 249.678 nm c/s`: a line, then what is given for it. */
const LINE =
  /^([a-z]{1,2}\b.{0,20}?\d{3}[.,]\d{2,3}(?: ?nm)?\)?(?: C(?= ))?) +[([]?([^\s\])]+)[\])]?( +\d+)?$/i;
const WAVELENGTH = /^[a-z]{1,2}\b.*\d{3}[.,]\d{2}/i;
const NO_AMOUNT = /\b(c\/s|cps|r?sd|intensity)\b/i;
/** Also one that cannot be converted, such as ppt, which must hold a result and not be passed over. */
const LIKE_A_UNIT = /^(pp[a-z]|[µμumn]M|\S+\/(m?l|k?g))$/i;
const FLAGGED = /^([<>]?-?[\d.,]*\d(?:e[-+]?\d+)?|-|#+) +([a-z!][a-z! ]{0,6})$/i;

const hasLabel = rowWith(INJECTION.sample);
const isLongHeader = rowWith(
  INJECTION.sample,
  ['Element'],
  [...CORRECTED, ...UNCORRECTED, 'Intensity', 'Int'],
);
const isWideHeader = allOf(hasLabel, rowWithText(LINE));
const isHeader = anyOf(isLongHeader, isWideHeader);
const hasOwnHeading = rowWith(['Solution Label', ...UNCORRECTED, 'Corr Con', 'Element Label']);
const isBanner = rowOpening(BANNER);

/** An ICP Expert worksheet, with a column or a row for each line, and the long table of its Vista-PRO forerunner. */
export const icpExpert: Format = {
  id: 'agilent-icp-expert',
  name: 'Agilent ICP Expert worksheet',
  conventions: { noResult: /^uncal$/i, types: [['sample', /^samp$/i]] },
  recognises: (table) =>
    hasRow(table, allOf(hasOwnHeading, isHeader)) || (hasRow(table, isBanner) && hasRow(table, isHeader)),
  read: (table, warn) =>
    findBlocks(withoutWorkingCopies(table, warn), { isHeader, isCaption: isBanner }, warn)
      .flatMap((block) =>
        isLongHeader(block.header) ? groupRows(readLines(block)) : readMatrix(block, warn),
      )
      .map(withoutUnsetFactors),
};

/** Beside an export, a sheet without times is the lab's copy from the screen, which lacks the over-range flags. */
function withoutWorkingCopies(table: Table, warn: Warn): Table {
  const hasTimes = rowWith(INJECTION.sample, INJECTION.date);
  const isExport = ({ rows }: Sheet) => rows.some(anyOf(isBanner, hasTimes));
  const sheets = table.sheets.filter(isExport);
  if (sheets.length === 0) return table;

  const exported = new Set(sheets.flatMap(samplesOn));
  for (const sheet of table.sheets.filter((other) => !isExport(other))) {
    const lost = samplesOn(sheet).find((name) => !exported.has(name));
    if (lost) {
      warn(
        `The sheet "${sheet.name}" has no times, and was not read, but only it has "${lost}". If it is another run, export it to a file of its own.`,
      );
    }
  }
  return { ...table, sheets };
}

function samplesOn(sheet: Sheet): string[] {
  return findBlocks({ sheets: [sheet], delimiter: null }, { isHeader }, () => {}).flatMap(
    ({ header, rows }) => {
      const columns = findColumns(headingsOf(header), { sample: INJECTION.sample });
      return rows.flatMap((row) => fieldsOf(row, columns).sample?.text || []);
    },
  );
}

function noConcentrations(): UserError {
  return new UserError(
    'This ICP Expert worksheet has intensities but no concentrations. Show concentrations in the results, and export it again.',
  );
}

function readMatrix(block: Block, warn: Warn): DraftInjection[] {
  const amounts = filledCells(block.header).flatMap((heading) => amountColumn(heading, warn));
  if (amounts.every(({ internalStandard }) => internalStandard)) throw noConcentrations();
  // A note under the table has one cell.
  const rows = block.rows.filter((row) => filledCells(row).length > 1 || row.unfinished);
  return readWide(
    { ...block, rows },
    {
      injection: findColumns(headingsOf(block.header), INJECTION),
      amounts,
      applied: {},
      details(cell, { internalStandard }) {
        const details = flagged(cell);
        return internalStandard ? { ...details, response: details.amount } : details;
      },
    },
  );
}

function amountColumn({ text, column }: Cell, warn: Warn): AmountColumn[] {
  const [, line, unit = '', repeat] = LINE.exec(text) ?? [];
  if (!WAVELENGTH.test(text) || NO_AMOUNT.test(text)) return [];
  const internalStandard = /^ratio$/i.test(unit);
  if (!line || !(internalStandard || isUnit(unit) || LIKE_A_UNIT.test(unit))) {
    warn(`The column "${text}" has no unit of concentration, and was not read.`);
    return [];
  }
  const analyte = repeat ? `${line} ${repeat.trim()}` : line;
  return [{ analyte, column, labelColumn: column, unit, internalStandard }];
}

function readLines(block: Block): DraftInjection[] {
  const headings = headingsOf(block.header);
  const isCorrected = rowWith(CORRECTED)(block.header);
  // Where the preparation is left out, only the ratio of the two concentrations shows it.
  const hidesPrep = isCorrected && !rowWith(INJECTION.mass, INJECTION.volume)(block.header);
  const reading = findColumns<ReadingField>(headings, {
    analyte: ['Element'],
    amount: isCorrected ? CORRECTED : UNCORRECTED,
    beforeFactors: hidesPrep ? UNCORRECTED : [],
    flags: ['Flags'],
  });
  const amount = reading.get('amount');
  if (!amount) throw noConcentrations();
  const unit = unitColumn(headings, amount);
  if (unit) reading.set('unit', unit);

  const drafts = readLong(block, {
    injection: findColumns(headings, INJECTION),
    reading,
    applied: { mass: isCorrected, volume: isCorrected, dilution: isCorrected },
    details: lineDetails,
  });
  const withAmounts = drafts.filter(({ readings }) => !/^(c\/s|cps)$/i.test(readings[0]?.unit?.text ?? ''));
  if (withAmounts.length === 0 && drafts.length > 0) throw noConcentrations();
  return withAmounts;
}

/** Vista-PRO follows each of its two concentrations with a column called "Units". */
function unitColumn(headings: Heading[], amount: Heading): Heading | undefined {
  const units = headings.filter(({ text }) => isLabel(text, 'Unit', 'Units'));
  const [first, second] = units;
  if (!first || !second) return first;
  const followsAmount = ({ row, column }: Heading) =>
    isLabel(textAt(row, column - 1), ...CORRECTED, ...UNCORRECTED);
  if (!units.every(followsAmount)) throw rivalColumns(first, second);
  return units.find(({ column }) => column === amount.column + 1);
}

function lineDetails({ amount, flags, unit }: Fields<ReadingField>): Details {
  if (!amount) return {};
  const details = flagged(amount, flags);
  return /^ratio$/i.test(unit?.text ?? '')
    ? { ...details, internalStandard: true, response: details.amount }
    : details;
}

/** The flags have a column, or follow the number. `o` and `x` are over the range, and `u` is under it. */
function flagged(cell: Cell, column?: Cell): Details {
  const [, figure, marks = ''] = FLAGGED.exec(cell.text) ?? [];
  const isFlagged = figure !== undefined && !isUnit(marks);
  const amount = isFlagged ? { ...cell, text: figure } : cell;
  const flags = isFlagged ? { ...cell, text: marks } : column;
  const letters = flags?.text.replace(/uncal/i, '') ?? '';

  const details = { amount, flags, raw: cell.text };
  if (/[ox]/i.test(letters)) return { ...details, flag: 'over-range' };
  if (/uncal/i.test(`${cell.text} ${flags?.text}`)) return { ...details, flag: 'uncalibrated' };
  return /u/i.test(letters) ? { ...details, flag: 'below-range' } : details;
}

/** A weight and a volume of 1 are what the worksheet starts with, and say nothing of how the sample was made up. */
function withoutUnsetFactors(draft: DraftInjection): DraftInjection {
  const fields = { ...draft.fields };
  const applied: DraftInjection['applied'] = {};
  for (const factor of FACTORS) {
    const text = fields[factor]?.text ?? '';
    if (factor !== 'dilution' && isOne(fields[factor])) delete fields[factor];
    else if (/[1-9]/.test(text) || draft.applied[factor] === false) applied[factor] = draft.applied[factor];
  }
  return { ...draft, fields, applied };
}
