import { UserError } from '../../basics/errors.ts';
import { kindFromName } from '../kind.ts';
import { hasFigure } from '../table/amounts.ts';
import { type Block, findBlocks } from '../table/blocks.ts';
import {
  type Cell,
  cellAt,
  describeCell,
  describeRow,
  filledCells,
  firstText,
  type Row,
  textAt,
} from '../table/cells.ts';
import type { Columns } from '../table/columns.ts';
import { dateText } from '../table/dates.ts';
import type { Details, DraftInjection, Format, InjectionField, Warn } from '../table/draft.ts';
import { hasRow, rowLabelled, rowOpening, where } from '../table/row-tests.ts';
import { type AmountColumn, readWide } from '../table/wide.ts';

/** An element and ten times its wavelength: `As1890`, `K_7664`, `Y_2243-2`. */
const LINE = /^[a-z][a-z_]\d{4}(-\d+|[a-z])?$/i;
const USUAL_STANDARD = /^(Y_|Sc|In|Yb|Lu|Rh)/i;
const COUNTS = /^\d{3,}([.,]\d*)?$/;
const DATE_AND_TIME = /\d[-/.]\w+[-/.]\d.*\d:\d\d/;
const FLAGGED = /^([a-z^]{1,2}) *([<>]? ?-?[.,]?\d.*|\*+)$|^(\*+)$/i;
/** A failed check and a warning compare the number with the method's limits, and leave it sound. */
const CHECK_FLAGS = /^[FW]*$/i;

const isTitle = rowLabelled('Horizontal Table Report');
const linesIn = (row: Row) => filledCells(row).filter(({ text }) => LINE.test(text));
const isHeader = where(rowOpening(LINE), (row) => !filledCells(row).some(hasFigure));
const isBareHeader = where(isHeader, (row) => linesIn(row).length > 1 && !textAt(row, 1));
const isCaption = (row: Row) => isTitle(row) || /^(author|published|notes):|^page \d/i.test(firstText(row));

/** iTEVA's Horizontal Table Report: a column for each line, after columns that have no headings. */
export const iteva: Format = {
  id: 'thermo-iteva',
  name: 'Thermo iTEVA horizontal table',
  recognises: (table) => hasRow(table, isTitle) || hasRow(table, isBareHeader),
  read(table, warn) {
    const blocks = findBlocks(table, { isHeader, isCaption }, warn);
    if (blocks.length === 0) {
      throw new UserError('This iTEVA report has no row of lines such as As1890. Export it again.');
    }
    return blocks.flatMap((block) => readReport(block, warn));
  },
};

function readReport(block: Block, warn: Warn): DraftInjection[] {
  const { header, rows } = block;
  if (rows.length === 0) return [];
  for (const cell of filledCells(header).filter(({ text }) => !LINE.test(text))) {
    warn(`The heading ${describeCell(cell)} is not a line such as As1890, and was not read.`);
  }
  const amounts = linesIn(header).map(({ text: analyte, column }): AmountColumn => {
    // An empty tube gives a standard hardly any counts, so most rows decide.
    const count = (test: (text: string) => boolean) => rows.filter((row) => test(textAt(row, column))).length;
    const isStandard = USUAL_STANDARD.test(analyte) && count(isConcentration) <= count(isCounts);
    const others: AmountColumn['others'] = new Map([['response', { ...cellAt(header, column), key: '' }]]);
    return isStandard
      ? { analyte, column: null, labelColumn: column, internalStandard: true, others }
      : { analyte, column, labelColumn: column, internalStandard: false };
  });
  return markCalibration(
    readWide(block, { injection: unheadedColumns(block), amounts, applied: {}, details }),
  );
}

const isCounts = (text: string) => COUNTS.test(text);
const isConcentration = (text: string) => /^-?[.,]?\d/.test(text) && !isCounts(text);

/** The name follows the time. */
function unheadedColumns({ header, rows }: Block): Columns<InjectionField> {
  const firstLine = filledCells(header)[0]?.column ?? 0;
  const time = rows
    .flatMap((row) => filledCells(row).filter(({ column }) => column < firstLine - 1))
    .find((cell) => DATE_AND_TIME.test(dateText(cell)));
  if (!time) {
    throw new UserError(
      `The rows under ${describeRow(header)} do not start with a time and a name. Export the report again with both.`,
    );
  }
  const heading = (column: number) => ({ ...cellAt(header, column), key: '' });
  return new Map([
    ['date', heading(time.column)],
    ['sample', heading(time.column + 1)],
  ]);
}

function details(cell: Cell): Details {
  const match = FLAGGED.exec(cell.text);
  if (!match) return {};
  const [, letters = '', rest = ''] = match;
  const figure = /\d/.test(rest) ? rest : '';
  const marked = { amount: { ...cell, text: figure }, raw: cell.text, flags: { ...cell, text: letters } };
  if (letters.includes('^')) return { ...marked, flag: 'over-range' };
  return figure && CHECK_FLAGS.test(letters) ? marked : { ...marked, flag: 'uncalibrated' };
}

/**
 * The rows of a calibration hold intensities, and nothing marks them. They are the standards by name, the
 * blank before them, and the rows after them that have only some of the lines.
 */
function markCalibration(injections: DraftInjection[]): DraftInjection[] {
  const kinds = injections.map(({ fields }) => kindFromName(fields.sample?.text ?? ''));
  let isCalibration = false;
  return injections.map((injection, index) => {
    const hasGaps = injection.readings.some((one) => !one.internalStandard && !one.raw && !one.amount.text);
    const opens = kinds[index] === 'blank' && kinds[index + 1] === 'standard';
    isCalibration = opens || kinds[index] === 'standard' || (isCalibration && hasGaps);
    if (!isCalibration) return injection;
    const readings = injection.readings.map((one) =>
      one.amount.text ? { ...one, flag: 'uncalibrated' as const } : one,
    );
    return { ...injection, readings };
  });
}
