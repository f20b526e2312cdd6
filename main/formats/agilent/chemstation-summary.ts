import { UserError } from '../../basics/errors.ts';
import { describeRow } from '../table/cells.ts';
import { type Fields, fieldsOf, missingColumn } from '../table/columns.ts';
import { CutShortError } from '../table/cut-short.ts';
import type { DraftInjection, DraftReading, Format, Warn } from '../table/draft.ts';
import {
  cutAtBars,
  hasLine,
  type Line,
  linesOf,
  overflowProblem,
  ruledTables,
} from '../table/fixed-width.ts';
import { isNonZero, readAs } from '../table/peaks.ts';
import {
  columnsOf,
  END_OF_REPORT,
  noAmounts,
  PRINTED_CONVENTIONS,
  UNNAMED_PEAK,
  wrappedName,
} from './chemstation-tables.ts';
import { chemStationTxt } from './chemstation-txt.ts';

const TITLE = /^ *C o m p o u n d +S u m m a r y$/i;
const METHOD = /^ *Method file name *:/i;
const HAS_TIME = /(^| )\d+[.,]\d{3}( |$)/;
const NOT_FOUND = '-';

const COLUMNS = {
  sample: ['Sample Name'],
  sampleAmount: ['Sample Amt'],
  // The product of the two, which a lab may use for anything.
  multiplier: ['Multip.* Dilution'],
  dataFile: ['FileName .D', 'FileName'],
  time: ['RetTime'],
  amount: ['Amount'],
  name: ['Compound'],
};
type Cells = Fields<keyof typeof COLUMNS>;

/** A sequence's compound summary. Where the file has each injection's own report too, those are read. */
export const chemStationSummary: Format = {
  id: 'agilent-chemstation-summary',
  name: 'Agilent ChemStation compound summary',
  conventions: PRINTED_CONVENTIONS,
  readsText: true,
  recognises: (table) => hasLine(table, 'S u m m a r y', TITLE) && !chemStationTxt.recognises(table),
  checkEnd(table) {
    const lines = linesOf(table);
    if (lines.some(({ text }) => END_OF_REPORT.test(text))) return 'complete';
    const [before, last] = cutAtMethods(lines).flatMap(injectionsOf).slice(-2);
    if (before && last && stopsShortOf(before, last)) {
      throw new CutShortError(
        `The injection in ${describeRow(last.row)} has less than the one before it, so the file is cut short. Export it again.`,
      );
    }
    return /\n *\n *$/.test(table.text ?? '') ? 'complete' : 'doubtful';
  },
  read: (table, warn) =>
    cutAtMethods(linesOf(table)).flatMap((lines) => judgeZeros(nameNonDetects(injectionsOf(lines), warn))),
};

function cutAtMethods(lines: Line[]): Line[][] {
  const methods: Line[][] = [[]];
  for (const line of lines) {
    if (METHOD.test(line.text)) methods.push([]);
    methods.at(-1)?.push(line);
  }
  return methods;
}

/** A last line without its end may have lost the tail of a name, which turns THCA into THC. */
function stopsShortOf(before: DraftInjection, last: DraftInjection): boolean {
  const [usual, own] = [before.readings.at(-1), last.readings.at(-1)];
  if (!own?.amount.row.unfinished) return false;
  const isWhole = own.analyte === NOT_FOUND || own.analyte === usual?.analyte;
  return !isWhole || last.readings.length < before.readings.length;
}

/** An injection's first line has its file name. A page break repeats the headings, and may fall inside one. */
function injectionsOf(lines: Line[]): DraftInjection[] {
  const injections: DraftInjection[] = [];
  for (const table of ruledTables(lines)) {
    const columns = columnsOf(table, COLUMNS);
    // The sample summary and the statistics have tables of their own.
    if (!columns.has('name') || !columns.has('sample')) continue;
    if (!columns.has('dataFile')) throw missingColumn(table.header, 'FileName');
    const unit = columns.get('amount')?.headingUnit;
    if (!columns.has('amount') || unit === '%') throw noAmounts('gives each peak as a percentage');

    for (const line of table.lines) {
      const row = cutAtBars(line, table.bars);
      const cells: Cells = fieldsOf(row, columns);
      const problem = overflowProblem(line, table.bars);
      const isResult = /^-?\d|^-$/.test(cells.amount?.text ?? '') || HAS_TIME.test(line.text);
      if (!isResult) {
        if (!problem && isRestOfName(cells, injections.at(-1), line)) throw wrappedName(row);
        continue;
      }
      // The line may open an injection, and the lines under it would then go to the sample before.
      if (problem) throw new UserError(problem);
      if (cells.dataFile?.text) injections.push({ row, fields: headOf(cells), applied: {}, readings: [] });
      else if (cells.sample?.text) throw wrappedName(row);

      const injection = injections.at(-1);
      if (!injection)
        throw new UserError(`The result in ${describeRow(row)} has no sample. Export the report again.`);
      const { name, amount } = cells;
      if (amount && name?.text !== UNNAMED_PEAK)
        injection.readings.push({ analyte: name?.text ?? '', amount });
    }
  }
  return injections;
}

/** A lone word straight under a result. A page's foot has an empty line above it. */
function isRestOfName(
  { sample, name }: Cells,
  injection: DraftInjection | undefined,
  { row }: Line,
): boolean {
  const above = injection?.readings.at(-1)?.amount.row.number;
  return above === row.number - 1 && Boolean(sample?.text) !== Boolean(name?.text);
}

function headOf({ sample, dataFile, multiplier, sampleAmount }: Cells): DraftInjection['fields'] {
  // The bracketed unit is the calibration's, whatever was weighed.
  return {
    sample,
    dataFile,
    multiplier,
    sampleAmount: sampleAmount && { ...sampleAmount, headingUnit: undefined },
  };
}

/** A compound that was not found has a dash for its name, but keeps its place among the method's compounds. */
function nameNonDetects(injections: DraftInjection[], warn: Warn): DraftInjection[] {
  const names = namesByPlace(injections.map(({ readings }) => readings));
  return injections.map((injection) => ({
    ...injection,
    readings: injection.readings.flatMap((reading, place) => {
      if (isNamed(reading)) return [reading];
      const analyte = reading.amount.text === NOT_FOUND ? names[place] : undefined;
      if (analyte) return [{ ...reading, analyte }];
      warn(
        'The summary does not name some compounds, as happens when they are not found, so those have no result. ' +
          "Export each injection's own report to have them.",
      );
      return [];
    }),
  }));
}

/** A zero is a peak that was found: under the curve's intercept, or of a compound that has no curve. */
function judgeZeros(injections: DraftInjection[]): DraftInjection[] {
  const all = injections.flatMap(({ readings }) => readings);
  const calibrated = new Set(all.filter(({ amount }) => isNonZero(amount)).map(({ analyte }) => analyte));
  const judge = (reading: DraftReading): DraftReading => {
    if (!/^0[.,]0+$/.test(reading.amount.text)) return reading;
    return calibrated.has(reading.analyte)
      ? { ...reading, ...readAs(reading.amount, '<LOQ') }
      : { ...reading, flag: 'uncalibrated' };
  };
  return injections.map((injection) => ({ ...injection, readings: injection.readings.map(judge) }));
}

const isNamed = ({ analyte }: DraftReading) => analyte !== NOT_FOUND && analyte !== '';

/** Empty unless all the injections agree on how many compounds there are, and on which is where. */
function namesByPlace(lists: DraftReading[][]): string[] {
  const names: string[] = [];
  for (const list of lists) {
    if (list.length !== lists[0]?.length) return [];
    for (const [place, reading] of list.entries()) {
      if (!isNamed(reading)) continue;
      names[place] ??= reading.analyte;
      if (names[place] !== reading.analyte) return [];
    }
  }
  const known = names.filter(Boolean);
  return new Set(known).size === known.length ? names : [];
}
