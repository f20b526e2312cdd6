import { UserError } from '../../basics/errors.ts';
import { filledCells, firstText, type Row, type Table } from '../table/cells.ts';
import type { Fields } from '../table/columns.ts';
import { CutShortError, endsWithEmptyLine, lastRowOf, stopsInside } from '../table/cut-short.ts';
import { type Description, readDescribed } from '../table/described.ts';
import type { Details, DraftInjection, Format, ReadingField, Warn } from '../table/draft.ts';
import { isNonZero, isOne, judgeMissingAmount, requireAmounts } from '../table/peaks.ts';
import { hasRow, rowLabelled, rowOpening } from '../table/row-tests.ts';
import { namedBySignal } from '../table/signals.ts';
import { isFirstTitle, type Section, sectionsByDataFile, valuesIn } from './ascii-sections.ts';
import { ADVICE, CONVENTIONS, isInternalStandard, lacksCurve } from './conventions.ts';

const SAMPLE = {
  sample: ['Sample Name'],
  sampleId: ['Sample ID'],
  type: ['Sample Type', 'Type'],
  date: ['Acquired', 'Acquisition Date', 'Analyzed'],
  sampleAmount: ['Sample Amount'],
  dilution: ['Dilution Factor'],
};
const EXTRA = {
  role: ['Type'],
  time: ['R.Time', 'Ret.Time'],
  areaRatio: ['Area Ratio'],
  heightRatio: ['Height Ratio'],
};
type Term = 'linear' | 'quadratic' | 'cubic';
type Extra = keyof typeof EXTRA | Term;

const COLUMNS = {
  injection: {},
  reading: { analyte: ['Name'], amount: ['Conc.'], unit: ['Unit', 'Units'], response: ['Area', 'Height'] },
  extra: { ...EXTRA, linear: ['Term 1st'], quadratic: ['Term 2nd'], cubic: ['Term 3rd'] },
  applied: {},
} satisfies Description<Extra>;

const holdsResults = ({ key }: Section) => /^(compoundresults|msquantitativeresults)/.test(key);
const isCount = rowLabelled('# of IDs');
const hasLabel = (table: Table, ...labels: string[]) => hasRow(table, rowLabelled(...labels));

const isAscii = (table: Table) =>
  hasRow(table, isFirstTitle) && hasLabel(table, 'Data File Name', 'Output Date');
const isFromGcms = (table: Table) =>
  !hasLabel(table, 'Application Name') && hasRow(table, rowOpening(/^\[M[SC] /i));

const ascii = { conventions: CONVENTIONS, checkEnd, read };

/** The ASCII conversion of LabSolutions, LCsolution and GCsolution. */
export const labSolutionsAscii: Format = {
  ...ascii,
  id: 'shimadzu-labsolutions-ascii',
  name: 'Shimadzu LabSolutions ASCII',
  recognises: (table) => isAscii(table) && !isFromGcms(table),
};

/** The same sections, but often with no word on the sample except its data file. */
export const gcmsSolutionAscii: Format = {
  ...ascii,
  id: 'shimadzu-gcmssolution-ascii',
  name: 'Shimadzu GCMSsolution ASCII',
  recognises: (table) => isAscii(table) && isFromGcms(table),
};

/** A table of results says how many rows it has, though the count can be too high, and ends in an empty line. */
function checkEnd(table: Table): 'complete' | 'doubtful' {
  const sections = sectionsByDataFile(table).at(-1) ?? [];
  const last = sections.at(-1);
  const lastRow = lastRowOf(table);
  if (!last || !lastRow || !sections.some(holdsResults)) return 'doubtful';
  if (!holdsResults(last) || endsWithEmptyLine(table)) return 'complete';

  const [count, , ...rows] = last.rows;
  const promised = count && isCount(count) ? Number(filledCells(count)[1]?.text) : 0;
  if (!count || rows.length < promised) throw stopsInside(lastRow, 'table');
  return lastRow.unfinished || !isCount(count) ? 'doubtful' : 'complete';
}

function read(table: Table, warn: Warn): DraftInjection[] {
  const files = sectionsByDataFile(table);
  if (!files.flat().some(holdsResults)) {
    throw new CutShortError(
      'The file has no [Compound Results] or [MS Quantitative Results]. Tick the compound results among ' +
        'the output items, and export it again.',
    );
  }
  const injections = files.flatMap((sections) => readDataFile(sections, warn));
  if (injections.length === 0) throw new UserError(`The file lists no compounds. ${ADVICE}`);

  // Only some of an internal standard's rows show what it is.
  const readings = injections.flatMap((injection) => injection.readings);
  const standards = new Set(readings.filter((one) => one.internalStandard).map(({ analyte }) => analyte));
  for (const reading of readings) reading.internalStandard = standards.has(reading.analyte);
  return requireAmounts(injections, ADVICE);
}

function readDataFile(sections: Section[], warn: Warn): DraftInjection[] {
  const fields = {
    ...valuesIn(sections, 'Header', { dataFile: ['Data File Name'] }),
    ...valuesIn(sections, 'Sample Information', SAMPLE),
  };
  const description = {
    ...COLUMNS,
    details: (cells: Fields<ReadingField | Extra>) => detailsOf(cells, warn),
  };
  const drafts = sections.filter(holdsResults).flatMap(({ delimiter, ...section }) => {
    const [header, ...rows] = section.rows.filter((row) => !isCount(row));
    if (!header) return [];
    const block = { above: [], header: nameTerms(header), rows, delimiter };
    const signal = /\((.+)\)/.exec(firstText(section.title))?.[1] ?? 'MS';
    return readDescribed<Extra>(block, description, { fields }).map((draft) => ({ draft, signal }));
  });

  const readings = drafts.flatMap(({ draft, signal }) => draft.readings.map((one) => ({ ...one, signal })));
  if (drafts[0]) return [{ ...drafts[0].draft, readings: namedBySignal(readings) }];
  const name = fields.sample?.text || fields.dataFile?.text || 'A sample';
  warn(`${name} has no compound results, and was left out.`);
  return [];
}

/** The curve's terms are headed `1st`, `2nd` and `3rd`, and a cell that starts with a digit is no heading. */
function nameTerms(header: Row): Row {
  const cells = header.cells.map((cell) =>
    cell && /^(1st|2nd|3rd)$/i.test(cell.text) ? { text: `Term ${cell.text}` } : cell,
  );
  return { ...header, cells };
}

function detailsOf(cells: Fields<ReadingField | Extra>, warn: Warn): Details {
  const { amount, response, role, time, areaRatio, heightRatio } = cells;
  const isOwnStandard = lacksCurve(cells) && isOne(areaRatio) && isOne(heightRatio);
  return {
    internalStandard: isInternalStandard(role) || isOwnStandard,
    ...(lacksCurve(cells) && [amount, response].some(isNonZero) && { flag: 'uncalibrated' }),
    ...(amount?.text === '' && judgeMissingAmount(amount, [response, time], warn)),
  };
}
