import { parseInstrumentUnit } from '../../../shared/instrument-units.ts';
import { UserError } from '../../basics/errors.ts';
import type { Block } from '../table/blocks.ts';
import { type Cell, cellAt, describeCell, describeRow, type Row, type Table } from '../table/cells.ts';
import { type Heading, headingsOf, isLabel } from '../table/columns.ts';
import { isOne } from '../table/peaks.ts';
import { FACTOR_LIKE, hasFigures, isMassOrVolume, NAME_LABELS } from './headings.ts';

/** The file is something else that has samples and factors: an export, or an instrument's sequence. */
export class NotPrepError extends UserError {}

const OF_RESULTS =
  /^((test|final)?results?|(calc(ulated)?|final|mean)?conc(entration)?|analytes?(name)?|compounds?(name)?|components?(name)?|elements?|(peak)?area|rt|ret(ention)?time|c[qt]|cps|intensity|response)$/;
const OF_SEQUENCES =
  /^((data|raw|result)?file(name)?|datapath|inj(ection)?vol(ume)?|inj(ections)?(per)?(vial|location)|(acq|acquisition|inst|instrument|proc|processing|da)\.?meth(od)?(name|file|set)?|method(name|file|set)|(ms|inlet|tune)(file|method)|istdamount|(cal|calibration)level)$/;
/** Figures that a prep sheet has beside its factors. */
const OF_THE_BENCH =
  /#|^run$|\b(id|no|number|row|line|item|date|time|vial|tube|vessel|well|pos|position|rack|tray|plate|batch|lot|order|tag|note|comment|remark|balance|pipette|temp|temperature|tare|gross|spike|surrogate|istd|aliquot|diluent|claim|target|expected|client|ref|seq|sonication)s?\b/i;
const BENCH_UNIT = /^(s|sec|min|h|hrs?|rpm|°?[cf])$/i;
const ABOUT_ONE = /^(0?[.,][89]|1[.,][01])/;
const MEASURED = /^[<>]\s?\d|^-?\d*[.,]\d+\s?%?$|^n\.?d\.?$|^<\s?lo[dq]$/i;

/** Throws unless the columns that a prep sheet does not read are free of results and of a sequence's settings. */
export function refuseLookAlike(block: Block, unread: Heading[]): void {
  const unexplained = unexplainedFigures(block, unread);
  const results =
    unread.find(({ key }) => OF_RESULTS.test(key)) ??
    unread.find((heading) => !isExplained(heading) && holdsMeasurements(block, heading)) ??
    unexplained[1];
  if (results) {
    throw new NotPrepError(
      `The column ${describeCell(results)} seems to hold results, and a table with results is never a prep sheet. If it does not, put "Note" in its heading.`,
    );
  }

  const sequence = unread.find(({ key }) => OF_SEQUENCES.test(key));
  if (sequence) {
    throw new NotPrepError(
      `The heading ${describeCell(sequence)} belongs to an instrument's sequence, whose factors may be defaults that no one entered.`,
    );
  }
}

/** The columns of figures whose headings say nothing that a prep sheet is known to have. */
export function unexplainedFigures(block: Block, unread: Heading[]): Heading[] {
  return unread.filter((heading) => !isExplained(heading) && hasFigures(block, heading));
}

/** Taking such a workbook for a prep sheet would hide that its results were not read. */
export function refuseResultsElsewhere({ sheets }: Table, blocks: Block[]): void {
  const headers = new Set(blocks.map(({ header }) => header));
  const results = sheets.flatMap(({ rows }) => rows).find((row) => !headers.has(row) && headsResults(row));
  if (results) {
    throw new NotPrepError(
      `There seem to be results under ${describeRow(results)}. Save the prep in a file of its own.`,
    );
  }
}

/** Software fills a sample list with ones, and a mass of 1 would pass for a weighing. */
export function refuseDefaults(masses: Cell[], factors: Cell[]): void {
  const [name, cells] = masses.length > 0 ? ['mass', masses] : ['factor', factors];
  if (cells.length > 0 && cells.every(isOne)) {
    throw new NotPrepError(
      `Every ${name} is 1, as in an instrument's sample list where none was entered. If they are real, write the unit in each cell, as in "1 g" or "1x".`,
    );
  }
}

/** Returns a test for a mass of exactly 1 on a sheet where nothing else weighs about that. */
export function strayOneAmong(masses: Cell[]): (mass: Cell) => boolean {
  const isUsual = masses.some((mass) => !isOne(mass) && ABOUT_ONE.test(mass.text));
  return (mass) => !isUsual && isOne(mass);
}

/** A heading like a factor's is refused later, in words that suit it. */
function isExplained(heading: Heading): boolean {
  return (
    FACTOR_LIKE.test(heading.key) ||
    OF_THE_BENCH.test(heading.text.replace(/_|(?<=[a-z])(?=[A-Z])/g, ' ')) ||
    isMassOrVolume(heading) ||
    BENCH_UNIT.test(heading.headingUnit ?? '')
  );
}

function holdsMeasurements(block: Block, heading: Heading): boolean {
  if (parseInstrumentUnit(heading.headingUnit ?? '') && hasFigures(block, heading)) return true;
  return block.rows.some((row) => {
    const { text, date } = cellAt(row, heading.column);
    return !date && MEASURED.test(text);
  });
}

function headsResults(row: Row): boolean {
  const headings = headingsOf(row);
  const results = headings.filter(
    ({ key, headingUnit = '' }) => OF_RESULTS.test(key) || parseInstrumentUnit(headingUnit),
  );
  return (
    results.length > 1 || (results.length > 0 && headings.some(({ key }) => isLabel(key, ...NAME_LABELS)))
  );
}
