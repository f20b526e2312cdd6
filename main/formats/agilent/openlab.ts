import { UserError } from '../../basics/errors.ts';
import { checkAlignment } from '../table/alignment.ts';
import { type Block, findBlocks } from '../table/blocks.ts';
import { type Cell, describeCell, describeRow, filledCells, type Row, type Table } from '../table/cells.ts';
import { type Fields, fieldsOf, findColumns, headingsOf, isLabel, labelKey } from '../table/columns.ts';
import { type Description, readDescribed } from '../table/described.ts';
import type { DraftInjection, Format, InjectionField, Warn } from '../table/draft.ts';
import { groupRows } from '../table/grouping.ts';
import { isNonZero } from '../table/peaks.ts';
import { allOf, anyOf, hasRow, rowOpening, rowWith, rowWithText } from '../table/row-tests.ts';
import { saysYes } from '../table/yes-or-no.ts';

type Head = Fields<InjectionField>;

interface Sequence {
  lines: Map<string, Head[]>;
  /** The lines that no result has named yet. */
  unread: Set<Head>;
}

const INJECTION = {
  sample: ['Sample Name'],
  sampleId: ['LIMS ID'],
  dataFile: ['Data File', 'Data File Name'],
  type: ['Sample Type'],
  date: ['Injection Date', 'Injection Acquired Date'],
  sampleAmount: ['Sample Amount'],
  multiplier: ['Multiplier'],
  dilution: ['Dilution', 'Dilution Factor', 'Dil. Factor'],
};
const KEYS = { line: ['Line#'], injection: ['Inj#'] };
const ANALYTE = ['Compound', 'Compound Name', 'Name'];
const RESPONSE = ['Area', 'Peak Area', 'Peak Height', 'Height'];
/** The endings of its projects' result sets, data files and methods. */
const OWN_FILE = /\.(rslt|sirslt|dx|amx|pmx)$/i;
const IN_RUN_ORDER = new Intl.Collator('en', { numeric: true });

const isResultHeader = rowWith(ANALYTE, ['Concentration', 'Amount', ...RESPONSE]);
const hasLineNumber = rowWith(KEYS.line);
const isSequenceHeader = rowWith(KEYS.line, INJECTION.sample);
const isHeader = anyOf(isResultHeader, isSequenceHeader);
const isHeadLine = rowOpening(/:$/);
const namesOwnFile = allOf(isHeadLine, rowWithText(OWN_FILE));

/**
 * Each lab designs its own report. Two shapes are read: tables of results that name the sample or its line
 * in a sequence table, and a head of labels and values over each injection's table.
 */
export const openLab: Format = {
  id: 'agilent-openlab',
  name: 'Agilent OpenLab CDS report',
  recognises: (table) =>
    hasRow(table, allOf(hasLineNumber, isResultHeader)) ||
    (hasRow(table, namesOwnFile) && hasRow(table, isHeader)),
  read(table, warn) {
    const heads = headsOf(table);
    const sequence: Sequence = { lines: new Map(), unread: new Set() };
    const injections = new Map<string, DraftInjection[]>();
    for (const block of findBlocks(table, { isHeader, isCaption: isHeadLine }, warn)) {
      if (!isResultHeader(block.header)) {
        listSequence(block, sequence);
        continue;
      }
      const keys = findColumns(headingsOf(block.header), KEYS);
      for (const draft of readResults(block, heads.get(block.header) ?? {}, warn)) {
        const { line, injection } = fieldsOf(draft.row, keys);
        const key = `${line?.text ?? ''} ${injection?.text ?? ''}`;
        const rows = injections.get(key) ?? [];
        rows.push(joined(draft, line ? listingOf(draft, line, injection, sequence) : {}));
        injections.set(key, rows);
      }
    }
    for (const { sample } of sequence.unread) {
      warn(
        `${sample?.text} is in the sequence but has no results. OpenLab leaves out the compounds that it does not find.`,
      );
    }
    return [...injections]
      .sort(([a], [b]) => IN_RUN_ORDER.compare(a, b))
      .flatMap(([, rows]) => groupRows(rows));
  },
};

/** For each table of results, the labels and values above it. A label that comes again opens another head. */
function headsOf({ sheets }: Table): Map<Row, Head> {
  const heads = new Map<Row, Head>();
  let head: Head = {};
  for (const row of sheets.flatMap((sheet) => sheet.rows)) {
    if (isHeader(row)) heads.set(row, head);
    if (!isHeadLine(row)) continue;
    const labels = headingsOf(row).filter(({ text }) => text.endsWith(':'));
    for (const [field, label] of findColumns<InjectionField>(labels, INJECTION)) {
      const next = filledCells(row).find(({ column }) => column > label.column);
      const value = next && !next.text.endsWith(':') ? next : { ...label, text: '' };
      const isAgain = head[field] !== undefined;
      head = { ...(!isAgain && head), [field]: unwrapped(value) };
    }
  }
  return heads;
}

/** A page wraps a long name, and the break is no part of it. */
function unwrapped(cell: Cell): Cell {
  const verbatim = cell.row.cells[cell.column]?.verbatim;
  return verbatim?.includes('\n') && cell.text
    ? { ...cell, text: verbatim.replace(/[\r\n]+/g, '').trim() }
    : cell;
}

function withNamesUnwrapped(fields: Head): Head {
  return { ...fields, ...(fields.sample && { sample: unwrapped(fields.sample) }) };
}

function listSequence(block: Block, { lines, unread }: Sequence): void {
  const columns = findColumns(headingsOf(block.header), { ...INJECTION, line: KEYS.line });
  for (const [index, row] of block.rows.entries()) {
    const { line, ...cells } = fieldsOf(row, columns);
    if (!line?.text || !cells.sample?.text) continue;
    checkAlignment(block, index);
    const listed = withNamesUnwrapped(cells);
    lines.set(line.text, [...(lines.get(line.text) ?? []), listed]);
    unread.add(listed);
  }
}

/** A line is listed once for each of its injections. The name keeps two sequences in one report apart. */
function listingOf(draft: DraftInjection, line: Cell, injection: Cell | undefined, sequence: Sequence): Head {
  const nameOf = ({ sample }: Head) => labelKey(sample?.text ?? '');
  const name = nameOf(draft.fields);
  const listings = (sequence.lines.get(line.text) ?? []).filter((listed) => !name || nameOf(listed) === name);
  if (new Set(listings.map(nameOf)).size > 1) {
    throw new UserError(
      `The line number in ${describeRow(draft.row)} belongs to two samples. Export the report again with a "Sample Name" column in each table.`,
    );
  }
  for (const listed of listings) sequence.unread.delete(listed);
  const [first = {}] = listings;
  return listings.length > 1 ? (listings[Number(injection?.text) - 1] ?? { sample: first.sample }) : first;
}

function joined(draft: DraftInjection, listed: Head): DraftInjection {
  const fields = { ...listed, ...withNamesUnwrapped(draft.fields) };
  // Where no dilution is shown, it may be in the concentration or may never have been entered.
  return { ...draft, fields, applied: draft.applied.dilution && !fields.dilution ? {} : draft.applied };
}

function readResults(block: Block, head: Head, warn: Warn): DraftInjection[] {
  const description = describe(block);
  const columns = findColumns(headingsOf(block.header), description.reading);
  const rows = block.rows.filter((row) => {
    const { analyte, amount } = fieldsOf(row, columns);
    if (analyte?.text) return !isLabel(analyte.text, 'Sum');
    const isSum = filledCells(row).some(({ text }) => isLabel(text, 'Sum'));
    if (amount && /[1-9]/.test(amount.text) && !isSum) {
      warn(`The amount ${describeCell(amount)} is an unnamed peak's, and was not read.`);
    }
    return false;
  });
  const isNamedElsewhere = hasLineNumber(block.header) || head.sample || head.dataFile;
  return readDescribed({ ...block, rows }, description, isNamedElsewhere ? { fields: head } : {});
}

/** "Concentration" is "Amount" with the sample's factors in it. */
function describe({ header }: Block): Description<'role'> {
  const hasFactors = rowWith(['Concentration'])(header);
  if (!hasFactors && !rowWith(['Amount'])(header)) {
    throw new UserError(
      `The table at ${describeRow(header)} has peaks but no amounts. Export a report with the "Concentration" column.`,
    );
  }
  return {
    injection: INJECTION,
    reading: {
      analyte: ANALYTE,
      amount: [hasFactors ? 'Concentration' : 'Amount'],
      unit: hasFactors ? ['Concentration Unit', 'Unit'] : ['Amount Unit', 'Unit'],
      response: RESPONSE,
      beforeFactors: hasFactors ? ['Amount'] : [],
    },
    applied: { dilution: hasFactors },
    extra: { role: ['Is ISTD', 'Compound Type'] },
    details: ({ amount, response, role }) => {
      const internalStandard = saysYes(role) || isLabel(role?.text ?? '', 'ISTD');
      const isUncalibrated = amount?.text === '' && isNonZero(response) && !internalStandard;
      return { internalStandard, flag: isUncalibrated ? 'uncalibrated' : undefined };
    },
  };
}
