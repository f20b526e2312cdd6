import type { FileFactors, Injection, ParsedExport, ParseOptions } from '../../../shared/readings.ts';
import { UserError } from '../../basics/errors.ts';
import { checkReadingCount, MAX_WARNINGS } from '../limits.ts';
import { hasPeak, interpretReading, isBlank, unlessBlank, withProblem } from './amounts.ts';
import { type Cell, describeCell, describeRow, filledCells, type Table } from './cells.ts';
import { CutShortError } from './cut-short.ts';
import { createDateReader, type DateReading, dateAndTime } from './dates.ts';
import {
  ALIQUOT_FIELDS,
  type Conventions,
  type DraftInjection,
  type DraftReading,
  FACTOR_FIELDS,
  NAME_FIELDS,
  type Reader,
  type Warn,
} from './draft.ts';
import { interpretFactors } from './factors.ts';
import { hiddenFactor } from './hidden-factor.ts';
import { createFigureReader, type ReadFigure, tellingCells } from './numbers.ts';
import { kindOf } from './sample-type.ts';
import { saysNo, saysYes } from './yes-or-no.ts';

interface Context {
  conventions: Conventions;
  readFigure: ReadFigure;
  readDate(text: string): DateReading;
  warn: Warn;
}

/** Has the format find its cells, then gives them their meaning, in the same way for every format. */
export function interpret(format: Reader, table: Table, options: ParseOptions): ParsedExport {
  const warnings = new Set<string>();
  const warn: Warn = (sentence) => warnings.add(sentence);
  const drafts = format.read(table, warn).filter((draft) => draft.readings.length > 0);
  if (drafts.length === 0) {
    throw new CutShortError(
      `The file has headings (${format.name}) but no results under them. Export it again.`,
    );
  }

  checkReadingCount(drafts.reduce((count, { readings }) => count + readings.length, 0));

  const conventions = format.conventions ?? {};
  const otherCells = () => (conventions.typedByHand ? [] : cellsExceptNames(table, drafts));
  const dateCells = () =>
    conventions.typedByHand ? drafts.flatMap(({ fields }) => fields.date ?? []) : otherCells();
  const context: Context = {
    conventions,
    readFigure: createFigureReader(numberCells(drafts), otherCells, options.decimalMark),
    readDate: createDateReader(dateCells, options.dateOrder),
    warn,
  };

  const injections = drafts.map((draft) => interpretInjection(draft, context));
  // These come first, so that a long list of cells cannot push out the one that asks for a setting.
  const ofDates = dateWarnings(injections, context);
  return { format: format.id, injections, warnings: shorten([...ofDates, ...warnings]) };
}

function* numberCells(drafts: DraftInjection[]): Generator<Cell> {
  for (const { fields, readings } of drafts) {
    const cells = [...FACTOR_FIELDS, ...ALIQUOT_FIELDS].map((field) => fields[field]);
    for (const { amount, lod, loq, response, beforeFactors, nominal } of readings) {
      cells.push(amount, lod, loq, response, beforeFactors, nominal);
    }
    yield* tellingCells(cells);
  }
}

/** An ID such as 2401.0010 says nothing about how the file writes numbers. */
function* cellsExceptNames(table: Table, drafts: DraftInjection[]): Generator<Cell> {
  const names = new Set(drafts.flatMap(({ fields }) => NAME_FIELDS.map((field) => fields[field]?.text)));
  for (const row of table.sheets.flatMap((sheet) => sheet.rows)) {
    yield* filledCells(row).filter((cell) => !names.has(cell.text));
  }
}

function interpretInjection(draft: DraftInjection, context: Context): Injection {
  const { conventions, readFigure } = context;
  const { fields } = draft;
  const sampleId = fields.sampleId?.text || null;
  const dataFile = fields.dataFile?.text || null;
  const sample = fields.sample?.text || sampleId || dataFile?.split(/[\\/]/).findLast(Boolean);
  if (!sample) {
    throw new UserError(
      `The results in ${describeRow(draft.row)} have no sample name. Fill it in on every row.`,
    );
  }

  const { factors, typedOnes, problem: factorProblem } = interpretFactors(draft, readFigure, conventions);
  const multiplier = hiddenFactor(draft.readings, factors.dilution ?? '1', readFigure);
  if (multiplier) factors.multiplier = multiplier;

  const problem = factorProblem ?? rejectionProblem(fields.rejected);
  const readings = draft.readings.map((found) => {
    const flagged = flagPlaceholder(found, factors, context);
    const own = interpretReading(flagged, readFigure, conventions);
    const reading = problem ? withProblem(own, problem) : own;
    if (reading.problem) context.warn(reading.problem);
    else if (reading.state === 'no-result' && hasUnexplainedPeak(flagged, context)) {
      context.warn(
        `${reading.analyte} in ${sample} has a peak but no calibrated amount (cell ${reading.at}), so it has no result.`,
      );
    }
    return reading;
  });

  const acquiredRaw = acquiredText(draft);
  const acquired = acquiredRaw === null ? null : context.readDate(acquiredRaw);
  return {
    sample,
    sampleId,
    dataFile,
    ...(fields.well?.text && { well: fields.well.text }),
    ...kindOf(unlessBlank(fields.type)?.text ?? '', sample, conventions.types),
    acquiredAt: acquired && 'date' in acquired ? acquired.date : null,
    acquiredRaw,
    factors,
    ...(typedOnes && { typedOnes }),
    applied: { ...draft.applied },
    ...(saysYes(fields.rejected) && { rejected: true }),
    readings,
  };
}

function flagPlaceholder(draft: DraftReading, factors: FileFactors, context: Context): DraftReading {
  const { conventions, readFigure } = context;
  if (!conventions.isPlaceholder || !draft.response) return draft;
  const [amount, response] = [readFigure(draft.amount), readFigure(draft.response)];
  const isPlaceholder =
    amount && response && conventions.isPlaceholder(amount.value, response.value, factors);
  return isPlaceholder ? { ...draft, flag: 'uncalibrated' } : draft;
}

/** An internal standard needs no amount, and a reading that is flagged as uncalibrated says so itself. */
function hasUnexplainedPeak(draft: DraftReading, context: Context): boolean {
  if (draft.internalStandard || draft.flag === 'uncalibrated') return false;
  return hasPeak(draft.response, context.readFigure);
}

function rejectionProblem(cell: Cell | undefined): string | undefined {
  if (!cell?.text || saysYes(cell) || saysNo(cell)) return undefined;
  return `${describeCell(cell)} does not say whether the injection was rejected. Write TRUE or FALSE.`;
}

function acquiredText({ fields: { date, time } }: DraftInjection): string | null {
  return date && !isBlank(date) ? dateAndTime(date, time) : null;
}

/** One warning of each kind, however many rows it concerns. */
function dateWarnings(injections: Injection[], { readDate }: Context): string[] {
  const examples = new Map<string, string>();
  for (const { acquiredAt, acquiredRaw } of injections) {
    const reading = acquiredAt === null && acquiredRaw !== null ? readDate(acquiredRaw) : null;
    if (!reading || 'date' in reading || examples.has(reading.failure)) continue;
    examples.set(
      reading.failure,
      reading.failure === 'ambiguous'
        ? `The date "${acquiredRaw}" could have the day or the month first, so such dates are left out. Set the instrument's date order (--date-order day-first or month-first).`
        : `The date "${acquiredRaw}" cannot be read, so such dates are left out. Write dates as 2026-12-01.`,
    );
  }
  return [...examples.values()];
}

function shorten(warnings: string[]): string[] {
  const extra = warnings.length - MAX_WARNINGS;
  return extra > 1 ? [...warnings.slice(0, MAX_WARNINGS), `There are ${extra} more warnings.`] : warnings;
}
