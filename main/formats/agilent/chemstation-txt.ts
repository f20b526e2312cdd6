import { UserError } from '../../basics/errors.ts';
import { describeCell, filledCells, type Table } from '../table/cells.ts';
import { fieldsOf } from '../table/columns.ts';
import { CutShortError } from '../table/cut-short.ts';
import type { DraftInjection, Format, Warn } from '../table/draft.ts';
import {
  captured,
  cutAtBars,
  hasLine,
  type Line,
  linesOf,
  overflowProblem,
  type RuledTable,
  ruledTables,
} from '../table/fixed-width.ts';
import { isNonZero } from '../table/peaks.ts';
import { namedBySignal, type SignalReading } from '../table/signals.ts';
import {
  columnsOf,
  cutIntoReports,
  END_OF_REPORT,
  fileName,
  noAmounts,
  PRINTED_CONVENTIONS,
  UNNAMED_PEAK,
  wrappedName,
} from './chemstation-tables.ts';

// Older revisions put the sample's name beside the path, and its vial beside the name.
const DATA_FILE = /^ *Data File +(?![ :]|Name\b)(.+?)(?: {2}Sample Name:.*)?$/i;
const SAMPLE_NAME = /(?:^| {2})Sample Name *:(.*?)(?: {2}(?:Location|Vial) *:.*)?$/i;
const INJECTION_DATE = /^ *Injection Date *:(.*?)(?: {2}(?:Inj|Seq\. Line|Location|Vial) *:.*)?$/i;
const MULTIPLIER = /^ *Multiplier[ :]*:(.*)/i;
const DILUTION = /^ *Dilution[ :]*:(.*)/i;
const SAMPLE_AMOUNT = /^ *Sample Amount[ :]*: *(\S*)/i;
const SIGNAL = /^ *Signal \d+:([^,]*)/i;

const TITLE_RULE = /^ *={10,}$/;
/** The parts of a sequence's report that are about no one injection have letter-spaced titles. */
const SEQUENCE_PART = /^ *(\p{L} +){5,}\p{L}$/u;
const SET_TO_ZERO = /Negative results set to zero(.*?)(?=(?:Warning|Error) *:|===|$)/gi;
const CALIBRATED_TITLE = /^(External Standard|Internal Standard|[EI]STD Percent) Report/i;
/** A line of a peak table opens with a retention time, or with a peak's number and then the time. */
const PEAK_LINE = /^ *(\d+ +)?\d+[.,]\d{3}( |$)/;

const COLUMNS = {
  time: ['RetTime'],
  type: ['Type'],
  signal: ['Sig'],
  response: ['Area', 'Height'],
  amount: ['Amount', 'Amount %'],
  name: ['Name'],
};

interface Section {
  title: string;
  lines: Line[];
}

/** Report.TXT: one injection, or several reports in a row. */
export const chemStationTxt: Format = {
  id: 'agilent-chemstation-txt',
  name: 'Agilent ChemStation text report',
  conventions: PRINTED_CONVENTIONS,
  readsText: true,
  recognises: (table) =>
    hasLine(table, 'Data File ', DATA_FILE) && hasLine(table, 'Sample Name', SAMPLE_NAME),
  checkEnd(table) {
    if (reportsIn(table).at(-1)?.some(endsReport)) return 'complete';
    throw new CutShortError('The report has no "End of Report" line, so it is cut short. Export it again.');
  },
  read(table, warn) {
    const reports = reportsIn(table).map((report) => readReport(ownLines(report), warn));
    const injections = reports.filter((report) => typeof report !== 'string');
    // A blank with no peaks must not hold up the samples beside it.
    for (const cause of reports.filter((report) => typeof report === 'string')) {
      if (injections.length === 0) throw noAmounts(cause);
      warn(`The report ${cause}, and was not read.`);
    }
    return injections;
  },
};

const endsReport = ({ text }: Line) => END_OF_REPORT.test(text);

const reportsIn = (table: Table) => cutIntoReports(linesOf(table), DATA_FILE, END_OF_REPORT);

/** Leaves out a sequence's statistics and summaries, whose tables look like the injection's own. */
function ownLines(report: Line[]): Line[] {
  const part = report.findIndex(({ text }) => SEQUENCE_PART.test(text));
  const own = part < 0 ? report : report.slice(0, part);
  const end = own.findIndex(endsReport);
  const stray = own.find(({ text }, index) => end >= 0 && index > end && PEAK_LINE.test(text));
  if (stray) {
    throw new UserError(
      `The peak in row ${stray.row.number} follows the end of a report, so its sample is not known. Export the report again.`,
    );
  }
  return own;
}

/** A title stands between two rules. So does the head, but it has labels. */
function sectionsOf(report: Line[]): Section[] {
  const sections: Section[] = [];
  for (const [index, line] of report.entries()) {
    const isFramed = [report[index - 1], report[index + 1]].every((near) =>
      TITLE_RULE.test(near?.text ?? ''),
    );
    if (isFramed && !/:|^ *=/.test(line.text)) sections.push({ title: line.text.trim(), lines: [] });
    else sections.at(-1)?.lines.push(line);
  }
  return sections;
}

/** The injection, or why the report has no amounts. */
function readReport(report: Line[], warn: Warn): DraftInjection | string {
  const sections = sectionsOf(report);
  const [section, rival] = sections.filter(({ title }) => CALIBRATED_TITLE.test(title));
  const path = captured(report, DATA_FILE);
  const dataFile = path && fileName(path);
  if (!section || !dataFile) {
    const title = sections[0]?.title;
    return `of ${dataFile?.text} has no table of amounts${title ? `, only its "${title}"` : ''}`;
  }
  if (rival) {
    throw new UserError(
      `The report of ${dataFile.text} has both "${section.title}" and "${rival.title}". Export only one of them.`,
    );
  }

  const peaks = flagNegatives(peaksOf(section, warn), report);
  if (peaks.length === 0) return `of ${dataFile.text} names no calibrated compound`;
  const fields = {
    sample: captured(report, SAMPLE_NAME),
    dataFile,
    date: captured(report, INJECTION_DATE),
    multiplier: captured(section.lines, MULTIPLIER),
    dilution: captured(section.lines, DILUTION),
    sampleAmount: captured(section.lines, SAMPLE_AMOUNT),
  };
  const applied = {
    ...(fields.dilution && { dilution: true }),
    ...(fields.sampleAmount && { mass: /Percent/i.test(section.title) }),
  };
  return { row: dataFile.row, fields, applied, readings: namedBySignal(peaks) };
}

/** A peak under the curve's intercept has a zero, as an uncalibrated one has, but a warning names it. */
function flagNegatives(peaks: SignalReading[], report: Line[]): SignalReading[] {
  const whole = report.map(({ text }) => text.trim()).join(' ');
  const warnings = [...whole.matchAll(SET_TO_ZERO)].map(([, rest]) => rest).join(' ');
  return peaks.map((peak) =>
    warnings.includes(`(${peak.analyte})`) && !isNonZero(peak.amount)
      ? { ...peak, flag: 'below-range' }
      : peak,
  );
}

function peaksOf({ lines }: Section, warn: Warn): SignalReading[] {
  let signal = '';
  return ruledTables(lines).flatMap((table) => {
    signal = captured(table.before.toReversed(), SIGNAL)?.text ?? signal;
    return readPeakTable(table, signal, warn);
  });
}

function readPeakTable(table: RuledTable, signal: string, warn: Warn): SignalReading[] {
  const columns = columnsOf(table, COLUMNS);
  const heading = columns.get('amount');
  // The lists of internal standards and of groups have amounts too, but no times.
  if (!heading || !columns.has('time')) return [];
  if (heading.key.endsWith('%')) columns.set('amount', { ...heading, headingUnit: '%' });

  return table.lines.flatMap((line, index): SignalReading[] => {
    const row = cutAtBars(line, table.bars);
    const { name, amount, response, type, signal: own } = fieldsOf(row, columns);
    if (!amount) return [];
    if (!PEAK_LINE.test(line.text)) {
      const followsPeak = PEAK_LINE.test(table.lines[index - 1]?.text ?? '');
      if (followsPeak && name?.text && filledCells(row).length === 1) throw wrappedName(row);
      return [];
    }
    const problem = overflowProblem(line, table.bars);
    if (!name?.text || name.text === UNNAMED_PEAK) {
      if (problem) throw new UserError(problem);
      if (isNonZero(amount))
        warn(`The amount ${describeCell(amount)} is an unnamed peak's, and was not read.`);
      return [];
    }
    const internalStandard = /I$/i.test(type?.text ?? '');
    const source = own?.text ? `Signal ${own.text}` : signal;
    return [{ analyte: name.text, amount, response, internalStandard, problem, signal: source }];
  });
}
