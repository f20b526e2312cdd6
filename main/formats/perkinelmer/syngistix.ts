import { parseInstrumentUnit } from '../../../shared/instrument-units.ts';
import { UserError } from '../../basics/errors.ts';
import { type Block, findBlocks } from '../table/blocks.ts';
import { type Cell, filledCells, type Sheet, type Table, textAt } from '../table/cells.ts';
import { findColumns, headingsOf, isLabel } from '../table/columns.ts';
import { dateText } from '../table/dates.ts';
import type { Details, DraftInjection, Format, InjectionField, Warn } from '../table/draft.ts';
import { createOccurrenceKeys } from '../table/repeats.ts';
import { hasRow, rowWith } from '../table/row-tests.ts';
import { scaleBetween } from '../table/units.ts';
import { type AmountColumn, readWide } from '../table/wide.ts';

const INJECTION = { sample: ['Sample Id'], dataFile: ['Dataset File'], date: ['Acquisition Time'] };
const FACTORED = ['Concentrations', 'Conc. in Sample Units'];
const UNFACTORED = ['Unfactored Concentrations', 'Conc. in Calib Units'];
/** A name, a mass or wavelength, perhaps a mode, and the unit: `As 75 Helium KED (ug/L)`. */
const ANALYTE = /^(\S.*? \d{1,3}(?:[.,]\d+)?\b.*?) ?(?:\((?!IS\))([^()]*)\))?$/i;
const COUNTS = /^cps$/i;

const isHeader = rowWith(INJECTION.sample, INJECTION.date, ['QC Status', 'Dataset File', 'Method File']);

/** Syngistix's Reporter export: the same solutions on a sheet for each quantity. */
export const syngistix: Format = {
  id: 'perkinelmer-syngistix',
  name: 'PerkinElmer Syngistix export',
  conventions: { overRange: /^(S|saturated)$/i },
  recognises: (table) => hasRow(table, isHeader),
  read,
};

function read(table: Table, warn: Warn): DraftInjection[] {
  const readSheets = (sheets: Sheet[]) =>
    findBlocks({ ...table, sheets }, { isHeader }, warn).flatMap((block) => readBlock(block, warn));
  const named = (names: string[]) =>
    readSheets(table.sheets.filter(({ name }) => isLabel(name ?? '', ...names)));
  const [factored, unfactored] = [named(FACTORED), named(UNFACTORED)];
  if (factored.length > 0) return withUnfactored(factored, unfactored);
  if (unfactored.length > 0) {
    return unfactored.map((one) => ({ ...one, applied: { mass: false, volume: false, dilution: false } }));
  }

  const [sheet, rival] = table.sheets.filter(hasConcentrations);
  if (!sheet) {
    throw new UserError(
      `This Syngistix export has only intensities or RSDs. Export the "${FACTORED[0]}" or "${FACTORED[1]}" sheet.`,
    );
  }
  if (rival) {
    throw new UserError(
      `The sheets "${sheet.name}" and "${rival.name}" could each hold the results. Name the right one "${FACTORED[0]}", or export the file again.`,
    );
  }
  return readSheets([sheet]);
}

function hasConcentrations({ rows }: Sheet): boolean {
  const units = rows
    .filter(isHeader)
    .flatMap(filledCells)
    .map(({ text }) => ANALYTE.exec(text)?.[2]);
  return units.some((unit) => unit && !COUNTS.test(unit));
}

function readBlock(block: Block, warn: Warn): DraftInjection[] {
  const headings = headingsOf(block.header);
  const injection = findColumns<InjectionField>(headings, INJECTION);
  const name = injection.get('sample')?.column ?? 0;
  const status = findColumns(headings, { flags: ['QC Status'] });
  const rows = block.rows.filter((row) => !isLabel(textAt(row, name), 'Calibration Curves'));

  const amounts = filledCells(block.header).flatMap(({ text, column }): AmountColumn[] => {
    const [, analyte, unit] = ANALYTE.exec(text) ?? [];
    if (!analyte && parseInstrumentUnit(/\(([^()]*)\)$/.exec(text)?.[1] ?? '')) {
      warn(`The column "${text}" names no mass or wavelength, and was not read.`);
    }
    if (!analyte || COUNTS.test(unit ?? '')) return [];
    const internalStandard = /\(IS\)/i.test(analyte);
    return [{ analyte, column, labelColumn: column, unit, internalStandard, others: status }];
  });
  // A gap among a solution's results is a signal that saturated, which must not pass for "not tested".
  const details = ({ text, row }: Cell, { internalStandard }: AmountColumn): Details => {
    if (text !== '' || internalStandard) return {};
    const hasResults = amounts.some((other) => !other.internalStandard && textAt(row, other.labelColumn));
    return hasResults ? { flag: 'uncalibrated' } : {};
  };
  return readWide({ ...block, rows }, { injection, amounts, applied: {}, details });
}

/** The file never states its factors, but the unfactored sheet shows their product. */
function withUnfactored(factored: DraftInjection[], unfactored: DraftInjection[]): DraftInjection[] {
  // By time, since a name that is corrected on one sheet is seldom corrected on the others.
  const [keyAmongFactored, keyAmongUnfactored] = [createOccurrenceKeys(), createOccurrenceKeys()];
  const timeOf = ({ fields }: DraftInjection) => dateText(fields.date) || (fields.sample?.text ?? '');
  const twins = new Map(unfactored.map((injection) => [keyAmongUnfactored(timeOf(injection)), injection]));
  return factored.map((injection) => {
    const twin = twins.get(keyAmongFactored(timeOf(injection)));
    const before = new Map(twin?.readings.map((one) => [one.analyte, one.amount]));
    const readings = injection.readings.map((reading) => {
      const cell = before.get(reading.analyte);
      const beforeScale = cell && scaleBetween(cell.headingUnit ?? '', reading.amount.headingUnit ?? '');
      return beforeScale ? { ...reading, beforeFactors: cell, beforeScale } : reading;
    });
    const showsFactor = readings.some(({ beforeFactors }) => beforeFactors);
    return { ...injection, readings, applied: showsFactor ? {} : { dilution: true } };
  });
}
