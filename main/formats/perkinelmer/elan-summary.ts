import { UserError } from '../../basics/errors.ts';
import { alignmentProblem } from '../table/alignment.ts';
import { hasFigure } from '../table/amounts.ts';
import type { Block } from '../table/blocks.ts';
import { type Cell, describeRow, filledCells, type Row, type Table } from '../table/cells.ts';
import { type Fields, fieldsOf, findColumns, headingsOf } from '../table/columns.ts';
import { CutShortError } from '../table/cut-short.ts';
import type { DraftInjection, DraftReading, Format, InjectionField, Warn } from '../table/draft.ts';
import { anyOf, hasRow, rowOpening, rowWith, where } from '../table/row-tests.ts';
import { cutAt, cutIntoParts, lostOpening, type Parts } from '../table/sections.ts';
import { isUnit } from '../table/units.ts';

const HEAD: [InjectionField, RegExp][] = [
  ['sample', /^sample id:/i],
  ['date', /^sample date\/time:/i],
  ['type', /^(solution|sample) type:/i],
  ['dataFile', /^dataset file:/i],
  ['mass', /^initial sample quantity ?(?:\((\w+)\))?:/i],
  ['volume', /^sample prep volume ?(?:\((\w+)\))?:/i],
  ['aliquot', /^aliquot volume ?(?:\((\w+)\))?:/i],
  ['dilutedTo', /^diluted to volume ?(?:\((\w+)\))?:/i],
];
const COLUMNS = {
  element: ['Analyte'],
  mass: ['Mass'],
  intensity: ['Net Intens. Mean', 'Meas. Intens. Mean'],
  amount: ['Conc. Mean'],
  unit: ['Sample Unit', 'Report Unit', 'Unit'],
};

const lineOf = (row: Row) =>
  filledCells(row)
    .map(({ text }) => text)
    .join(' ');
const opensSample = where(rowOpening(/^sample/i), (row) => /^sample id:/i.test(lineOf(row)));
const isHeader = rowWith(COLUMNS.element, COLUMNS.mass);
const hasAmounts = rowWith(COLUMNS.amount);
const hasIntensities = rowWith(['Meas. Intens. Mean']);
const SAMPLES: Parts = {
  opens: opensSample,
  label: '"Sample ID"',
  onceInEach: [(row) => /^sample date\/time:/i.test(lineOf(row))],
};

/** The summary report of ELAN and NexION, as the instrument writes it or as a lab pastes it into a workbook. */
export const elanSummary: Format = {
  id: 'perkinelmer-elan-summary',
  name: 'PerkinElmer ELAN summary report',
  conventions: {
    overRange: /^S$/i,
    types: [['qc', /^(qc|spike|duplicate|dilution)\b/i]],
  },
  recognises: (table) =>
    hasRow(table, opensSample) && hasRow(table, isHeader, anyOf(hasAmounts, hasIntensities)),
  checkEnd(table) {
    const samples = samplesIn(table);
    const last = samples.at(-1)?.blocks ?? [];
    const count = (test: (header: Row) => boolean) =>
      last.filter(({ header }) => test(header)).flatMap(({ rows }) => rows).length;
    const hasAny = samples.some(({ blocks }) => blocks.some(({ header }) => hasAmounts(header)));
    if (hasAny && count(hasAmounts) < Math.max(1, count(hasIntensities))) {
      throw new CutShortError(
        "The report stops before its last sample's concentrations end, so it is cut short. Export it again.",
      );
    }
    return 'complete';
  },
  read,
};

function samplesIn({ sheets, delimiter }: Table) {
  return sheets
    .flatMap(({ rows }) => cutIntoSamples(rows))
    .map((rows) => {
      const blocks = cutAt(rows, isHeader).flatMap(([header, ...below]): Block[] =>
        header ? [{ above: [], header, rows: below.filter(isAnalyteRow), delimiter }] : [],
      );
      return { rows, blocks };
    });
}

function cutIntoSamples(rows: Row[]): Row[][] {
  const first = rows.find((row) => opensSample(row) || (isHeader(row) && hasAmounts(row)));
  if (first && !opensSample(first)) throw lostOpening(first, SAMPLES.label);
  return cutIntoParts(rows, SAMPLES);
}

/** Captions and notes have no number, or a colon before it. A remark further along may have a colon too. */
function isAnalyteRow(row: Row): boolean {
  const texts = filledCells(row).map(({ text }) => text);
  const mass = texts.findIndex((text) => /^\d{1,3}([.,]\d+)?$/.test(text));
  const isIsotope = /^[a-z]{1,2}(-\d)?$/i.test(texts[mass - 1] ?? '');
  const label = texts.slice(0, isIsotope ? mass : undefined).join(' ');
  return mass >= 0 && !/:|^page \d/i.test(label);
}

function read(table: Table, warn: Warn): DraftInjection[] {
  const injections = samplesIn(table).flatMap(({ rows, blocks }) => {
    const readings = readTables(blocks.filter(({ header }) => hasAmounts(header)));
    return rows[0] ? [{ row: rows[0], fields: headOf(rows), applied: {}, readings }] : [];
  });
  const empty = injections.filter(({ readings }) => readings.length === 0);
  if (empty.length === injections.length) {
    throw new UserError(
      'This ELAN report has intensities but no "Conc. Mean". Export it again with its concentration results.',
    );
  }
  for (const { row } of empty)
    warn(`The sample at ${describeRow(row)} has no concentrations, and was not read.`);
  return injections;
}

/** A table may go on under new headings. One that starts over is the next sample's. */
function readTables(blocks: Block[]): DraftReading[] {
  const readings: DraftReading[] = [];
  for (const block of blocks) {
    const own = readResults(block);
    if (readings.some(({ analyte }) => analyte === own[0]?.analyte))
      throw lostOpening(block.header, SAMPLES.label);
    readings.push(...own);
  }
  return readings;
}

/** A pasted report has its lines split on spaces, so a label or a value may be spread over several cells. */
function headOf(rows: Row[]): Fields<InjectionField> {
  const fields: Fields<InjectionField> = {};
  for (const row of rows) {
    const cells = headCells(row);
    const line = cells.map(({ text }) => text).join(' ');
    const last = cells.at(-1);
    for (const [field, pattern] of HEAD) {
      const [label, headingUnit] = pattern.exec(line) ?? [];
      const text = line.slice(label?.length).trim();
      if (!label || !last || !text) continue;
      fields[field] ??=
        text === last.text ? { ...last, headingUnit } : { text, row, column: last.column, headingUnit };
    }
  }
  return fields;
}

/** A remark that a lab has typed further along the row is no part of the value. */
function headCells(row: Row): Cell[] {
  const cells = filledCells(row);
  const gap = cells.findIndex(({ column }, index) => {
    const before = cells[index - 1];
    return before && before.column < column - 1 && !before.text.endsWith(':');
  });
  return gap < 0 ? cells : cells.slice(0, gap);
}

function readResults(block: Block): DraftReading[] {
  const columns = findColumns(headingsOf(block.header), COLUMNS);
  return block.rows.flatMap((row, index): DraftReading[] => {
    const { element, mass, intensity, amount, unit } = fieldsOf(row, columns);
    if (!element || !mass || !amount) return [];
    const internalStandard = row.cells.slice(0, element.column).some((cell) => cell?.text.includes('>'));
    const reading = {
      analyte: `${element.text} ${mass.text}`,
      internalStandard,
      response: internalStandard ? intensity : undefined,
    };

    // Pasting can close up a row's empty cells, which brings its unit forward.
    const after = filledCells(row).filter(({ column }) => column > mass.column);
    const early = after.find(
      (cell) => !hasFigure(cell) && isUnit(cell.text) && cell.column < (unit?.column ?? 0),
    );
    const hasSlipped = !hasFigure(mass) || hasFigure(element) || (early && early.column > amount.column);
    if (hasSlipped) return [{ ...reading, amount, problem: slipped(row) }];
    if (early) return [{ ...reading, amount: { text: '', row, column: amount.column }, unit: early }];
    return [{ ...reading, amount, unit, problem: alignmentProblem(block, index) }];
  });
}

function slipped(row: Row): string {
  return `The cells of ${describeRow(row)} have slipped from under their headings, so its concentration cannot be told. Correct the row.`;
}
