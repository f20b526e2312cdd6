import { UserError } from '../../basics/errors.ts';
import { type Cell, describeRow, type Table } from '../table/cells.ts';
import { isLabel } from '../table/columns.ts';
import { CutShortError } from '../table/cut-short.ts';
import type { DraftInjection, DraftReading, Format } from '../table/draft.ts';
import { captured, cellOn, hasLine, type Line, linesOf } from '../table/fixed-width.ts';
import { cutIntoReports, fileName } from './chemstation-tables.ts';

const TITLE = /^ *Quantitation Report\b/i;
// Older revisions put a second label at the right of each line of the head.
const DATA_FILE = /^ *Data File *:(.*?)(?: {2}Vial:.*)?$/i;
const ACQUIRED = /^ *Acq On *:(.*?)(?: {2}Operator:.*)?$/i;
const SAMPLE = /^ *Sample *:(.*?)(?: {2}Inst *:.*)?$/i;
const MULTIPLIER = /(?:Sample Multiplier|Multiplr) *:(.*)/i;

const HEADINGS = / R\.T\. .*Response +Conc/i;
const PART = /^ *(Internal Standards|System Monitoring Compounds|Target Compounds)/i;
const COMPOUND = /^ *\d+[)\]] /;
const SPIKED = /^ *Spiked Amount +(\S+)/i;
/** The key to the marks, which closes the report. */
const LEGEND = /\(m\) ?= ?manual int/i;

/** After the name: a time, an ion unless there is no peak, a response, an amount, and the rest. */
const FIGURES = /^\d+[.,]\d+f? +(?:\S+ +)??(\d+)([md]?) +(N\.D\.|Below Cal|No Calib|-?\d+[.,]\d+)(.*)$/i;
/** The unit has five places, and a mark may follow it with no space. */
const UNIT_PLACES = 5;

/** The quantitation report of MSD ChemStation (epatemp.txt), from a mass spectrometer or a GC's detector. */
export const msdQuant: Format = {
  id: 'agilent-msd-quant',
  name: 'Agilent MSD ChemStation quantitation report',
  conventions: { belowLimit: /^Below Cal$/i, noResult: /^No Calib$/i },
  readsText: true,
  recognises: (table) =>
    isWorkbook(table) ||
    (hasLine(table, 'Quantitation Report', TITLE) && hasLine(table, 'Data File', DATA_FILE)),
  checkEnd(table) {
    const last = reportsIn(table).at(-1);
    if (last?.some(({ text }) => LEGEND.test(text))) return 'complete';
    throw new CutShortError(
      'The report stops before the key to its marks, so it is cut short. Export it again.',
    );
  },
  read(table) {
    if (isWorkbook(table)) throw exportText('This MSD ChemStation workbook is not read');
    return reportsIn(table).flatMap(readReport);
  },
};

const reportsIn = (table: Table) => cutIntoReports(linesOf(table), DATA_FILE, LEGEND);
const isWorkbook = ({ sheets }: Table) => sheets.some(({ name }) => isLabel(name ?? '', 'QRes', 'LibRes'));

function exportText(cause: string): UserError {
  return new UserError(
    `${cause}. Export the summary quantitation report of one signal as text (epatemp.txt).`,
  );
}

function readReport(report: Line[]): DraftInjection[] {
  const dataFile = captured(report, DATA_FILE);
  const headings = report.find(({ text }) => HEADINGS.test(text));
  if (!dataFile || !headings)
    throw exportText('This quantitation report has no "R.T.", "Response" and "Conc" columns');

  const readings: DraftReading[] = [];
  let internalStandard = false;
  for (const line of report) {
    const part = PART.exec(line.text)?.[1];
    if (part) internalStandard = /^Internal/i.test(part);
    if (COMPOUND.test(line.text)) readings.push({ ...readCompound(line, headings), internalStandard });
    const [surrogate, spiked] = [readings.at(-1), captured([line], SPIKED)];
    if (surrogate && spiked) surrogate.nominal = printedNumber(spiked);
  }
  const multiplier = captured(report, MULTIPLIER);
  const fields = {
    sample: captured(report, SAMPLE),
    dataFile: fileName(dataFile),
    date: captured(report, ACQUIRED),
    multiplier: multiplier && printedNumber(multiplier),
  };
  return [{ row: dataFile.row, fields, applied: {}, readings }];
}

function readCompound(line: Line, headings: Line): DraftReading {
  // A name can hold spaces and digits, so it ends at the word that stands under "R.T.".
  const timeStart = line.text.lastIndexOf(' ', headings.text.search(/R\.T\./i) + 1) + 1;
  const [, response = '', edited, amount, rest = ''] = FIGURES.exec(line.text.slice(timeStart)) ?? [];
  const analyte = nameIn(line.text.slice(0, timeStart), headings);
  if (!amount || !analyte) {
    throw new UserError(
      `The compound in ${describeRow(line.row)} does not line up with its headings. Export the report again, and do not edit it.`,
    );
  }
  const unit = /\d/.test(amount) ? unitIn(rest) : '';
  const marks = rest.slice(rest.indexOf(unit) + unit.length).match(/#|\b[md]\b/gi) ?? [];
  return {
    analyte,
    response: cellOn(line, 3, response),
    amount: printedNumber(cellOn(line, 4, amount)),
    unit: cellOn(line, 5, unit),
    flags: cellOn(line, 6, [edited, ...marks].filter(Boolean).join(' ')),
    flag: /^No Calib/i.test(amount) ? 'uncalibrated' : undefined,
  };
}

/** A GC's report has the compound's type, such as "I" or "S", to the left of the "Compound" heading. */
function nameIn(start: string, headings: Line): string {
  const hasTypes = !/QIon/i.test(headings.text);
  const from = hasTypes ? headings.text.search(/Compound/i) : -1;
  const name = from > 0 && start[from - 1] === ' ' ? start.slice(from) : start.replace(COMPOUND, '');
  return cellOn(headings, 1, name).text;
}

function unitIn(rest: string): string {
  const word = /^ ([^\s#]+)/.exec(rest)?.[1] ?? '';
  return word.length === UNIT_PLACES + 1 ? word.replace(/m$/, '') : word;
}

/** The report never groups thousands, so 5.039 is no riddle, whatever the instrument's setting. */
function printedNumber(cell: Cell): Cell {
  return /^-?[1-9]\d*[.,]\d{3}$/.test(cell.text) ? { ...cell, number: cell.text.replace(',', '.') } : cell;
}
