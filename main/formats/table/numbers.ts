import { toPlain } from '../../../shared/decimal.ts';
import type { ParseOptions } from '../../../shared/readings.ts';
import { UserError } from '../../basics/errors.ts';
import { type Cell, describeCell } from './cells.ts';

import { isPlainFigure } from './characters.ts';

type DecimalMark = NonNullable<ParseOptions['decimalMark']>;

/** A number as a cell spells it, with what stands before and after it. */
export interface Figure {
  /** A plain decimal with the cell's own digits. */
  value: string;
  bound?: 'below' | 'above';
  /** What follows the number, such as a unit. */
  suffix?: string;
}
export type ReadFigure = (cell: Cell) => Figure | null;

const LONGEST_FIGURE = 80;
const LARGEST_EXPONENT = 308;
const FIGURE = /^([<>]=?|[≤≥])? *([-+−–]?)([.,]?\d(?:[\d.,'’]| (?=\d))*)(?:e([-+−]?\d{1,3}))? *(.*)$/i;
const WITH_MARK: Record<DecimalMark, RegExp> = {
  point: /^(\d*|[1-9]\d{0,2}(?:[,'’ ]\d{3})+)(?:\.(\d*))?$/,
  comma: /^(\d*|[1-9]\d{0,2}(?:[.'’ ]\d{3})+)(?:,(\d+))?$/,
};
/** It takes a comma, or a point among other separators, as in 1.250.000. */
const MAY_SHOW_COMMA = /,|[.'’ ]\d+[.'’ ]/;

function spelling(cell: Cell) {
  if (cell.number !== undefined || cell.date) return null;
  if (cell.text === '' || cell.text.length > LONGEST_FIGURE) return null;
  const match = FIGURE.exec(cell.text);
  if (!match) return null;
  const [, bound, sign, digits = '', exponent, suffix] = match;
  let point = digitsWith('point', digits);
  let comma = digitsWith('comma', digits);
  // A number with an exponent has no thousands.
  if (exponent !== undefined && digits.includes(',')) point = null;
  if (exponent !== undefined && digits.includes('.')) comma = null;
  return { bound, negative: Boolean(sign) && sign !== '+', digits, exponent, suffix, point, comma };
}

function digitsWith(mark: DecimalMark, digits: string): string | null {
  const [, whole, fraction] = WITH_MARK[mark].exec(digits) ?? [];
  if (whole === undefined) return null;
  const units = whole.replace(/\D/g, '').replace(/^0+/, '') || '0';
  return fraction ? `${units}.${fraction}` : units;
}

/** What the cells that can be read only one way, such as `0,31`, say about the file. */
function signsIn(cells: Iterable<Cell>) {
  const signs = { point: false, comma: false, pointsGroup: false };
  for (const cell of cells) {
    if (signs.point && !MAY_SHOW_COMMA.test(cell.text)) continue;
    const found = spelling(cell);
    if (!found || /^[^\p{L}%]/u.test(found.suffix ?? '')) continue;
    if (found.point && !found.comma) signs.point = true;
    if (found.comma && !found.point) {
      signs.comma = true;
      signs.pointsGroup ||= found.digits.includes('.');
    }
  }
  return signs;
}

/** The cells that may show the decimal mark. Of the plain figures, which can show only a point, one will do. */
export function tellingCells(cells: (Cell | undefined)[]): Cell[] {
  const telling: Cell[] = [];
  let hasPoint = false;
  for (const cell of cells) {
    if (!cell || cell.text === '' || cell.number !== undefined || cell.date) continue;
    if (!isPlainFigure(cell.text)) telling.push(cell);
    else if (!hasPoint && cell.text.includes('.')) {
      hasPoint = true;
      telling.push(cell);
    }
  }
  return telling;
}

/**
 * Reads numbers as one file writes them. `1,250` is settled by the other numbers that are read, then by the
 * file's remaining cells, then by the setting. Failing all three, the file is refused.
 */
export function createFigureReader(
  numbers: Iterable<Cell>,
  otherCells: () => Iterable<Cell>,
  setting: DecimalMark | undefined,
): ReadFigure {
  let signs: ReturnType<typeof signsIn> | undefined;

  function markFor(cell: Cell, digits: string): DecimalMark {
    if (!signs) {
      signs = signsIn(numbers);
      if (!signs.point && !signs.comma) signs = signsIn(otherCells());
    }
    const hasPoint = digits.includes('.');
    if (signs.point && !signs.comma) return 'point';
    // Among decimal commas, 1.250 is as likely a slip of the hand as a thousand, unless others are grouped too.
    if (signs.comma && !signs.point && (!hasPoint || signs.pointsGroup)) return 'comma';
    if (setting) return setting;
    if (hasPoint && !signs.comma) return 'point';
    throw new UserError(
      `${describeCell(cell)} could mean ${digits.replace(/\D/, '')} or ${digits.replace(',', '.')}, and the ` +
        "file does not show which. Set the instrument's decimal mark (--decimal-mark point or comma).",
    );
  }

  return (cell) => {
    if (cell.number !== undefined) return { value: cell.number, suffix: cell.percent && '%' };
    if (!cell.date && isPlainFigure(cell.text)) return { value: cell.text };
    const found = spelling(cell);
    if (!found) return null;
    const { point, comma, bound, suffix } = found;
    const ambiguous = point && comma && point !== comma;
    const digits = ambiguous ? found[markFor(cell, found.digits)] : (point ?? comma);
    const exponent = Number(found.exponent?.replace('−', '-') ?? 0);
    if (!digits || Math.abs(exponent) > LARGEST_EXPONENT) return null;

    const size = exponent === 0 ? digits : toPlain(`${digits}e${exponent}`);
    const figure: Figure = { value: found.negative && /[1-9]/.test(size) ? `-${size}` : size };
    if (bound) figure.bound = /[<≤]/.test(bound) ? 'below' : 'above';
    if (suffix) figure.suffix = suffix;
    return figure;
  };
}
