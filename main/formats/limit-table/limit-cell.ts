import { PLAIN_DECIMAL, toWire } from '../../../shared/decimal.ts';
import type { ImportAnswers, ImportedRow, Question } from '../../../shared/limit-import.ts';
import { ANY_DETECTION, type LimitTable, limitUnitsOf } from '../../../shared/limits.ts';
import { CATEGORIES, type Category } from '../../../shared/lims/categories.ts';
import { addressOf, type Cell, describeCell } from '../table/cells.ts';
import { createFigureReader, type Figure } from '../table/numbers.ts';
import { comparatorFrom, meansAnyDetection, unitFrom, withoutFootnoteMark } from './words.ts';

type LimitReading = Pick<ImportedRow, 'amount' | 'problem'> & {
  /** What a sign before the figure says. */
  comparator?: LimitTable['comparator'];
};

/** `units` are what the row and the column's heading say. */
export type ReadLimit = (cell: Cell, category: Category, units: (string | undefined)[]) => LimitReading;

export type Ask = (question: Question) => void;

const LONGEST_LIMIT = 40;

/** `cells` are all of the file's limits, which between them show its decimal mark. */
export function createLimitReader(
  cells: Cell[],
  delimiter: string | null,
  answers: ImportAnswers,
  ask: Ask,
): ReadLimit {
  const unmarked = (cell: Cell) => ({ ...cell, text: withoutFootnoteMark(cell.text) });
  const withPoint = createFigureReader(cells.map(unmarked), () => [], 'point');
  const withComma = createFigureReader(cells.map(unmarked), () => [], 'comma');
  const mayUseCommas = delimiter === ';' || cells.some(({ text }) => text.includes(','));

  function figureOf(cell: Cell): Figure | null {
    // A workbook stores 0.10 as 0.1, and only shows the decimals that it was written with.
    if (cell.number !== undefined) {
      const showsZeros = PLAIN_DECIMAL.test(cell.text) && /\.\d*0$/.test(cell.text);
      return { value: showsZeros ? cell.text : toWire(cell.number), suffix: cell.percent && '%' };
    }
    const figure = withPoint(cell);
    const other = withComma(cell);
    if (figure?.value === other?.value || answers.decimalMark === 'point') return figure;
    if (answers.decimalMark === 'comma') return other;
    if (mayUseCommas) {
      ask({
        about: 'decimalMark',
        reason: `${describeCell(cell)} could mean ${figure?.value} or ${other?.value}.`,
      });
    }
    return figure;
  }

  function amountOf(
    cell: Cell,
    limit: string,
    category: Category,
    units: (string | undefined)[],
  ): LimitReading {
    const written = units.filter((text): text is string => Boolean(text));
    const unknown = written.find((text) => !unitFrom(text));
    if (unknown) return fault(`"${unknown}" is not a unit that a limit can be in.`);
    if (new Set(written.map(unitFrom)).size > 1)
      return fault(`Its units disagree: ${written.join(' and ')}.`);

    const { label, defaultUnit } = CATEGORIES[category];
    const [stated] = written.map(unitFrom);
    const unit = stated ?? (limit === ANY_DETECTION ? defaultUnit : answers.unit);
    if (!unit) {
      ask({ about: 'unit', reason: `The limit in cell ${addressOf(cell)} has no unit.` });
      return fault('It has no unit.');
    }
    if (!limitUnitsOf(category).includes(unit)) return fault(`${unit} is not a unit of ${label}.`);
    return { amount: { limit, unit }, problem: null };
  }

  return (cell, category, units) => {
    if (cell.text === '') return fault('Its limit is blank.');
    if (meansAnyDetection(withoutFootnoteMark(cell.text)))
      return amountOf(cell, ANY_DETECTION, category, units);

    const figure = figureOf(unmarked(cell));
    if (!figure || figure.value.startsWith('-') || figure.value.length > LONGEST_LIMIT) {
      return fault('Its limit is neither a number of zero or more, nor "ND" or "any detection".');
    }
    if (figure.bound === 'above') return fault('It may be a minimum, and only upper limits can be kept.');
    const sign = /^(<=?|≤)/.exec(cell.text)?.[0];
    return {
      ...amountOf(cell, figure.value, category, [figure.suffix, ...units]),
      comparator: sign === undefined ? undefined : comparatorFrom(sign),
    };
  };
}

function fault(problem: string): LimitReading {
  return { amount: null, problem };
}
