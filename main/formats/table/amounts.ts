import type { Reading, ReadingState } from '../../../shared/readings.ts';
import { addressOf, type Cell, describeCell } from './cells.ts';
import { startsNonZero, startsWithDigit } from './characters.ts';
import type { Conventions, DraftReading } from './draft.ts';
import { addExtras } from './extras.ts';
import type { Figure, ReadFigure } from './numbers.ts';
import { isUnit, sameUnit } from './units.ts';

type Amount = Pick<Reading, 'state' | 'value' | 'limit' | 'belowRange' | 'uncalibrated' | 'problem'>;

/** Matched without case, spaces or dots. A bare dash may mean "not tested", so it is no non-detect. */
const NO_RESULT = /^([-–—]*|n\/?a|n\/?t|nottested)$/i;
const WORDS: [ReadingState, RegExp][] = [
  ['not-detected', /^(n\/?d|n\/?f|no[nt]e?-?detect(ed)?|notfound|nopeak|bdl|(<|below)(lod|m?dl))$/],
  ['below-limit', /^(blo?q|bql|(<|below)(l?loq|m?rl|ql))$/],
  ['over-range', /^(alo?q|over-?range|(>|above)(uloq|ulol|range))$/],
  ['no-result', NO_RESULT],
];

function stateInWords(text: string): ReadingState | undefined {
  if (text === '') return 'no-result';
  const word = withoutGaps(text).toLowerCase();
  return WORDS.find(([, pattern]) => pattern.test(word))?.[0];
}

function withoutGaps(text: string): string {
  return text.includes(' ') || text.includes('.') ? text.replace(/[ .]/g, '') : text;
}

/** True for an empty cell, a dash or `N/A`. */
export function isBlank({ text }: Cell): boolean {
  return text === '' || (!startsWithDigit(text) && NO_RESULT.test(withoutGaps(text)));
}

export function unlessBlank(cell: Cell | undefined): Cell | undefined {
  return cell && !isBlank(cell) ? cell : undefined;
}

/** True for a word that stands in for an amount in any format, such as `ND` or `N/A`. */
export function isAmountWord({ text }: Cell): boolean {
  return stateInWords(text) !== undefined;
}

/** True where the cell starts as a number does, whatever the file's decimal mark. */
export function hasFigure(cell: Cell | undefined): boolean {
  return cell !== undefined && /^[<>]? ?[-+]?[.,]?\d/.test(cell.number ?? cell.text);
}

export function interpretReading(
  draft: DraftReading,
  readFigure: ReadFigure,
  conventions: Conventions,
): Reading {
  const { amount: cell } = draft;
  const figure = readFigure(cell);
  const beside = figure?.suffix && isUnit(figure.suffix) ? figure.suffix : undefined;
  const inColumn = unlessBlank(draft.unit)?.text;
  const unit = inColumn ?? cell.headingUnit ?? beside ?? null;

  const amount = figure
    ? amountFromFigure(draft, figure, readFigure, conventions)
    : amountFromWords(draft, readFigure, conventions);
  // It is filled in step by step, since spreading its parts into it takes several times as long.
  const reading: Reading = {
    analyte: draft.analyte,
    state: amount.state,
    value: amount.value,
    unit,
    raw: draft.raw ?? cell.text,
    at: addressOf(cell),
  };
  if (amount.limit) reading.limit = amount.limit;
  if (amount.belowRange) reading.belowRange = true;
  if (amount.uncalibrated) reading.uncalibrated = true;
  if (amount.problem) reading.problem = amount.problem;
  const lodProblem = addLimit(reading, 'lod', draft.lod, readFigure);
  const loqProblem = addLimit(reading, 'loq', draft.loq, readFigure);
  addExtras(reading, draft, readFigure);

  const problem =
    draft.problem ?? amount.problem ?? unitProblem(cell, unit, beside) ?? loqProblem ?? lodProblem;
  return problem ? withProblem(reading, problem) : reading;
}

/** Takes the figures away, so that nothing further on can use one by mistake. */
export function withProblem({ limit, belowRange, ...reading }: Reading, problem: string): Reading {
  return { ...reading, state: 'no-result', value: null, problem: reading.problem ?? problem };
}

function notUnderstood(cell: Cell): Amount {
  const problem = `${describeCell(cell)} is not a number or a known word such as ND or <LOQ. Correct the cell.`;
  return { state: 'no-result', value: null, problem };
}

function amountFromWords(draft: DraftReading, readFigure: ReadFigure, conventions: Conventions): Amount {
  const { text } = draft.amount;
  if (draft.flag === 'over-range' || conventions.overRange?.test(text))
    return { state: 'over-range', value: null };
  if (conventions.noPeak?.test(text)) return noAmount(draft, null, readFigure);
  if (conventions.belowLimit?.test(text)) return { state: 'below-limit', value: null };
  const state = conventions.noResult?.test(text) ? 'no-result' : stateInWords(text);
  if (state === 'no-result' && draft.flag === 'uncalibrated')
    return { state, value: null, uncalibrated: true };
  return state ? { state, value: null } : notUnderstood(draft.amount);
}

function amountFromFigure(
  draft: DraftReading,
  { value, bound, suffix }: Figure,
  readFigure: ReadFigure,
  { zeroIsNoPeak }: Conventions,
): Amount {
  const isZero = !startsNonZero(value);
  if ((suffix && !isUnit(suffix)) || (bound && value.startsWith('-'))) return notUnderstood(draft.amount);
  if (draft.amount.merged) {
    const problem = `${describeCell(draft.amount)} is merged with the cell above. Give each row its own result.`;
    return { state: 'no-result', value: null, problem };
  }
  if (bound === 'above') return { state: 'over-range', value: null, limit: value };
  if (bound === 'below') {
    return isZero
      ? { state: 'not-detected', value: null }
      : { state: 'below-limit', value: null, limit: value };
  }
  if (draft.flag === 'uncalibrated') return { state: 'no-result', value, uncalibrated: true };
  if (draft.flag === 'over-range') return { state: 'over-range', value };
  if (isZero && zeroIsNoPeak) return noAmount(draft, value, readFigure);
  return draft.flag === 'below-range'
    ? { state: 'number', value, belowRange: true }
    : { state: 'number', value };
}

export function hasPeak(response: Cell | undefined, readFigure: ReadFigure): boolean {
  const area = response && readFigure(response);
  return /^[0.]*[1-9]/.test(area?.value ?? '');
}

/** A peak that has an area but no amount was found, so it must not be reported as not detected. */
function noAmount(draft: DraftReading, zero: string | null, readFigure: ReadFigure): Amount {
  if (!hasPeak(draft.response, readFigure)) return { state: 'not-detected', value: null };
  return draft.flag === 'below-range'
    ? { state: 'below-limit', value: null }
    : { state: 'no-result', value: zero, uncalibrated: true };
}

function unitProblem(cell: Cell, unit: string | null, beside: string | undefined): string | undefined {
  if (unit === null) return undefined;
  if (/^[\d.,]+$/.test(unit)) {
    return `The unit of ${describeCell(cell)} is a number, ${unit}, so the row's cells have slipped. Correct the row.`;
  }
  const other = unitOtherThan(unit, cell.headingUnit) ?? unitOtherThan(unit, beside);
  return other && `${describeCell(cell)} is given both in ${unit} and in ${other}. Correct one of them.`;
}

function unitOtherThan(unit: string | null, stated: string | undefined): string | undefined {
  return stated && !(unit && sameUnit(stated, unit)) ? stated : undefined;
}

/** Returns the problem with a limit that cannot be used. */
function addLimit(
  reading: Reading,
  field: 'lod' | 'loq',
  cell: Cell | undefined,
  readFigure: ReadFigure,
): string | undefined {
  if (!cell || isBlank(cell)) return undefined;
  const { unit } = reading;
  const figure = readFigure(cell);
  const isUsable = figure && figure.bound !== 'above' && !figure.value.startsWith('-');
  if (!isUsable || unitOtherThan(unit, cell.headingUnit) || unitOtherThan(unit, figure.suffix)) {
    return `The ${field.toUpperCase()} ${describeCell(cell)} is not a number in the result's own unit. Correct the cell.`;
  }
  if (field === 'lod') reading.lod = figure.value;
  else reading.loq = figure.value;
  return undefined;
}
