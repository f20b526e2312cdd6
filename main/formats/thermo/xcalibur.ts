import { hasFigure, isBlank } from '../table/amounts.ts';
import type { Block } from '../table/blocks.ts';
import { type Cell, filledCells, type Row, type Sheet, type Table, textAt } from '../table/cells.ts';
import { type Fields, isLabel, missingColumn, wholeHeadings } from '../table/columns.ts';
import { type Description, readDescribed } from '../table/described.ts';
import type { Details, DraftInjection, Format } from '../table/draft.ts';
import { groupRows } from '../table/grouping.ts';
import { requireAmounts } from '../table/peaks.ts';
import { hasRow, rowLabelled, rowWith } from '../table/row-tests.ts';
import { cutAt, cutIntoParts, type Parts } from '../table/sections.ts';
import { ADVICE } from './conventions.ts';
import { namedByFile } from './names.ts';

type Extra = 'responseType' | 'type';

const DESCRIPTION: Description<Extra> = {
  injection: {
    sample: ['Sample Name'],
    sampleId: ['Sample ID'],
    dataFile: ['Filename'],
    type: ['Sample Type'],
    date: ['Acq Date'],
    mass: ['Sample Wt'],
    dilution: ['Dilution Factor', 'Dil Factor'],
  },
  reading: {
    amount: ['Calc Amt', 'Calculated Amount'],
    unit: ['Units'],
    nominal: ['Exp Amt', 'Specified Amount'],
    response: ['Area', 'Height'],
    flags: ['Peak Status'],
  },
  applied: { dilution: true },
  extra: { responseType: ['Response Type'], type: ['Sample Type'] },
  details,
};

const opensComponent = rowLabelled('Component Name');
const isHeader = rowWith(['Filename']);
const isFooter = rowLabelled('Created By');
const headsAmounts = rowWith(['Filename'], DESCRIPTION.reading.amount);

/** Quan Browser's Excel report, long or short: a sheet for each compound. */
export const xcalibur: Format = {
  id: 'thermo-xcalibur-xls',
  name: 'Thermo Xcalibur report',
  conventions: {
    noResult: /^NC$/i,
    types: [
      ['standard', /^(std|standard|(start|end) bracket)\b/i],
      ['qc', /^qc sample$/i],
      ['blank', /^blank sample$/i],
      ['sample', /^unknown sample$/i],
    ],
  },
  recognises: (table) =>
    hasRow(table, opensComponent, (_, index, rows) => rows.slice(index + 1, index + 4).some(isHeader)),
  read,
};

function read({ sheets, delimiter }: Table): DraftInjection[] {
  const components = sectionsIn(sheets).flatMap((rows) => componentIn(rows, delimiter) ?? []);
  const standardAreas = new Set(components.flatMap(({ block }) => textsUnder('ISTD Area', block)));

  const rows = components.flatMap(({ block, analyte }) => {
    const drafts = readDescribed(block, DESCRIPTION, { analyte });
    const readings = drafts.flatMap((draft) => draft.readings);
    // The short report has no "Response Type", but lists an internal standard's areas beside its analytes.
    const areas = readings.flatMap(({ response }) =>
      response && hasFigure(response) ? [response.text] : [],
    );
    const isStandard =
      !readings.some(({ amount }) => hasFigure(amount)) &&
      areas.length > 0 &&
      areas.every((area) => standardAreas.has(area));
    for (const reading of readings) {
      reading.internalStandard ||= isStandard;
      if (reading.internalStandard) reading.flag = undefined;
    }
    return drafts;
  });

  return requireAmounts(groupRows(rows).map(namedByFile), ADVICE);
}

/** A lab's own sheet may have columns copied from the report, but has neither all its headings nor its footer. */
function sectionsIn(sheets: Sheet[]): Row[][] {
  const wordsOf = (row: Row) =>
    wholeHeadings(row)
      .map(({ key }) => key)
      .join();
  const headers = sheets
    .flatMap(({ rows }) => cutAt(rows, opensComponent))
    .flatMap((rows) => rows.find(isHeader) ?? []);
  const known = new Set(headers.map(wordsOf));
  const isKnown = (row: Row) => isHeader(row) && known.has(wordsOf(row));
  const components: Parts = {
    opens: opensComponent,
    label: '"Component Name"',
    onceInEach: [(row) => isKnown(row) || headsAmounts(row)],
  };
  return sheets
    .filter(({ rows }) => rows.some((row) => opensComponent(row) || isKnown(row) || isFooter(row)))
    .flatMap(({ rows }) => cutIntoParts(rows, components));
}

/** Undefined for the empty template that follows the compounds' sheets. */
function componentIn(section: Row[], delimiter: string | null) {
  const top = section.findIndex(isHeader);
  const [title, header] = [section[0], section[top]];
  const unnamed = header ? undefined : section.find(rowWith(DESCRIPTION.reading.amount));
  if (unnamed) throw missingColumn(unnamed, 'Filename');
  if (!title || !header) return undefined;
  const footer = section.findIndex(isFooter);
  const rows = section.slice(top + 1, footer > top ? footer : undefined);
  if (rows.length === 0) return undefined;

  const analyte = top > 1 ? textAt(section[1], filledCells(title)[0]?.column ?? 0) : '';
  const block: Block = { above: [], header: withUpperWords(header, section[top - 1]), rows, delimiter };
  return { block, analyte };
}

/** The short report has "Amount" twice, under "Specified" and "Calculated". A second "Area" is the ratio. */
function withUpperWords(header: Row, above: Row | undefined): Row {
  const area = wholeHeadings(header).find(({ key }) => key === 'area')?.column;
  const cells = header.cells.map((cell, column) => {
    if (cell && isLabel(cell.text, 'Amount')) return { text: `${textAt(above, column)} Amount`.trim() };
    return cell && isLabel(cell.text, 'Area') && column !== area ? { text: 'Area Ratio' } : cell;
  });
  return { ...header, cells };
}

function textsUnder(label: string, { header, rows }: Block): string[] {
  const heading = wholeHeadings(header).find(({ text }) => isLabel(text, label));
  return heading ? rows.map((row) => textAt(row, heading.column)) : [];
}

function details(cells: Fields<Extra | 'amount' | 'response' | 'flags'>): Details {
  return {
    internalStandard: isLabel(cells.responseType?.text ?? '', 'NA'),
    rejected: /exclud/i.test(cells.flags?.text ?? ''),
    flag: flagOf(cells),
  };
}

function flagOf({ amount, response, flags, type }: Partial<Record<string, Cell>>): Details['flag'] {
  const hasNoAmount = amount && (isBlank(amount) || isLabel(amount.text, 'NC'));
  if (hasNoAmount) return hasFigure(response) ? 'uncalibrated' : undefined;
  // On a blank the status means carry-over, and a standard is in range by definition.
  if (!hasFigure(amount) || /blank|std|standard|bracket/i.test(type?.text ?? '')) return undefined;
  if (/response high/i.test(flags?.text ?? '')) return 'over-range';
  return /response low/i.test(flags?.text ?? '') ? 'below-range' : undefined;
}
