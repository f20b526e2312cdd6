import { UserError } from '../../basics/errors.ts';
import { hasFigure, isBlank } from '../table/amounts.ts';
import { type Block, findBlocks } from '../table/blocks.ts';
import { type Cell, cellAt, type Row, textAt } from '../table/cells.ts';
import { type Fields, fieldsOf, findColumns, type Heading, wholeHeadings } from '../table/columns.ts';
import type { Details, DraftInjection, DraftReading, Format, InjectionField } from '../table/draft.ts';
import { groupRows } from '../table/grouping.ts';
import { isRegulatedMetal } from '../table/internal-standards.ts';
import { readLong } from '../table/long.ts';
import { isOne } from '../table/peaks.ts';
import { allOf, hasRow, rowWith, rowWithText } from '../table/row-tests.ts';
import { scaleBetween } from '../table/units.ts';

const INJECTION = {
  sample: ['Sample ID'],
  date: ['Date', 'Date1'],
  time: ['Time', 'Time1'],
  mass: ['Initial Sample Wt'],
  volume: ['Sample Prep Vol'],
  aliquot: ['Aliquot Vol.', 'Aliquot Volume'],
  dilutedTo: ['Diluted To Vol.', 'Diluted To Volume'],
};
const ANALYTE = ['Analyte Name', 'Elem'];
// "Reported" figures are rounded, and a heading that ends in a digit is one replicate.
const COLUMNS = {
  inSample: ['Conc (Samp)', 'Reported Conc (Samp)'],
  inVial: ['Conc (Calib)', 'Reported Conc (Calib)'],
  sampleUnit: ['Sample Units', 'Samp Units', 'Units (Samp)'],
  vialUnit: ['Calib Units', 'Units (Calib)'],
  intensity: ['Int (Corr)'],
  massUnit: ['Weight Units'],
  volumeUnit: ['Volume Units'],
};
type Cells = Fields<keyof typeof COLUMNS>;
/** A standard shows what it was made up to hold, in place of a result. */
const ENTERED = /^\[(.*\d)\]$/;

const hasNames = rowWith(INJECTION.sample, ANALYTE);
const isHeader = allOf(hasNames, rowWithText(/\((samp|calib|corr|net)\)/i));

/** WinLab32's data export: a row for each sample and line. */
export const winLab: Format = {
  id: 'perkinelmer-winlab',
  name: 'PerkinElmer WinLab export',
  conventions: { overRange: /^saturated/i },
  recognises: (table) => hasRow(table, isHeader),
  read: (table, warn) => findBlocks(table, { isHeader }, warn).flatMap((block) => gather(readBlock(block))),
};

function readBlock(block: Block): DraftInjection[] {
  const headings = wholeHeadings(block.header);
  const columns = findColumns(headings, COLUMNS);
  const hasAny = (field: keyof Cells) => block.rows.some((row) => hasFigure(fieldsOf(row, columns)[field]));
  // A method that has no sample units leaves their column empty.
  const isFactored = columns.has('inSample') && (hasAny('inSample') || !hasAny('inVial'));
  const reading = findColumns(headings, {
    analyte: ANALYTE,
    amount: isFactored ? COLUMNS.inSample : COLUMNS.inVial,
    unit: isFactored ? COLUMNS.sampleUnit : COLUMNS.vialUnit,
  });
  if (!reading.has('amount')) {
    throw new UserError(
      'This WinLab export has intensities or single replicates, but no mean concentration. Export it again with "Conc (Samp)".',
    );
  }

  const injection = findColumns<InjectionField>(headings, INJECTION);
  const drafts = readLong(
    { ...block, mayLack: widthsOfLaterReplicates(headings) },
    { injection, reading, applied: {} },
  );
  const standards = internalStandardsIn(drafts, (row) => fieldsOf(row, columns));
  return drafts.map(({ row, readings, ...draft }) => {
    const cells = fieldsOf(row, columns);
    const fields = {
      ...draft.fields,
      mass: inUnit(draft.fields.mass, cells.massUnit),
      volume: inUnit(draft.fields.volume, cells.volumeUnit),
      dilution: userDilution(row, headings),
    };
    return {
      row,
      fields,
      applied: isFactored ? appliedIn(fields) : { mass: false, volume: false, dilution: false },
      readings: readings.map((one) =>
        standards.has(one.analyte)
          ? { ...one, internalStandard: true, response: cells.intensity ?? cells.inVial }
          : { ...one, ...asEntered(one.amount), ...(isFactored && besideVial(cells, fields)) },
      ),
    };
  });
}

/** A row stops after its sample's last replicate. */
function widthsOfLaterReplicates(headings: Heading[]): number[] {
  const end = (headings.at(-1)?.column ?? 0) + 1;
  const replicateOf = (heading: Heading | undefined) => /\d+$/.exec(heading?.text ?? '')?.[0];
  return headings
    .filter(
      (heading, index) => replicateOf(heading) && replicateOf(heading) !== replicateOf(headings[index - 1]),
    )
    .map(({ column }) => end - column);
}

function inUnit(factor: Cell | undefined, unit: Cell | undefined): Cell | undefined {
  return factor && { ...factor, headingUnit: unit?.text || undefined };
}

function asEntered(amount: Cell): Details {
  const text = ENTERED.exec(amount.text)?.[1];
  return text ? { amount: { ...amount, text: '' }, raw: amount.text, nominal: { ...amount, text } } : {};
}

/** What the concentration in the vial shows: a result that is missing, or a factor that the export leaves out. */
function besideVial(
  { inSample, inVial, sampleUnit, vialUnit }: Cells,
  fields: Fields<InjectionField>,
): Partial<DraftReading> {
  if (inSample && isBlank(inSample) && hasFigure(inVial)) return { flag: 'uncalibrated' };
  const hasDilution = fields.dilution?.text && !isOne(fields.dilution);
  if (hasFigure(fields.mass) || hasFigure(fields.volume) || hasDilution) return {};
  const beforeScale = sampleUnit?.text && vialUnit?.text ? scaleBetween(vialUnit.text, sampleUnit.text) : '1';
  return beforeScale ? { beforeFactors: inVial, beforeScale } : {};
}

/** They are unmarked, but have a recovery in calibration units and never a concentration in the sample. */
function internalStandardsIn(drafts: DraftInjection[], cellsOf: (row: Row) => Cells) {
  const analytesWhere = (test: (cells: Cells) => boolean) =>
    drafts
      .filter(({ row }) => test(cellsOf(row)))
      .flatMap(({ readings }) => readings.map(({ analyte }) => analyte));
  const inSample = new Set(analytesWhere(({ inSample }) => inSample !== undefined && !isBlank(inSample)));
  const inVialOnly = analytesWhere(({ inVial }) => hasFigure(inVial)).filter((one) => !inSample.has(one));
  const standards = inSample.size > 0 ? inVialOnly : analytesWhere(({ vialUnit }) => vialUnit?.text === '%');
  return new Set(standards.filter((analyte) => !isRegulatedMetal(analyte)));
}

/** A lab may keep its dilution in a field of its own, which WinLab may or may not have been given too. */
function userDilution(row: Row, headings: Heading[]): Cell | undefined {
  const name = headings.find(
    ({ key, column }) => /^username\d+$/.test(key) && /^(dil(ution|\b)|DF$)/i.test(textAt(row, column)),
  );
  const value = name && headings.find(({ key }) => key === name.key.replace('name', 'value'));
  return value && cellAt(row, value.column);
}

function appliedIn({ mass, volume, aliquot, dilutedTo }: Fields<InjectionField>): DraftInjection['applied'] {
  return {
    ...(hasFigure(mass) && hasFigure(volume) && { mass: true, volume: true }),
    ...(hasFigure(aliquot) && hasFigure(dilutedTo) && { dilution: true }),
  };
}

/** Rows that are sorted by line, or measured an element at a time, come together by name. */
function gather(rows: DraftInjection[]): DraftInjection[] {
  const analytes = rows.map(({ readings }) => readings[0]?.analyte);
  const stretches = analytes.filter((analyte, index) => analyte !== analytes[index - 1]).length;
  const isByLine = stretches > 1 && stretches < rows.length && stretches === new Set(analytes).size;
  if (!isByLine) return inRuns(rows);

  const fieldsAt = new Map(rows.map(({ row, fields }) => [row, fields]));
  const timeless = rows.map(({ fields: { date, time, ...fields }, ...draft }) => ({ ...draft, fields }));
  return groupRows(timeless).map((one) => ({ ...one, fields: fieldsAt.get(one.row) ?? one.fields }));
}

/** The time differs between the lines of one sample, so an injection runs until the name changes or a line repeats. */
function inRuns(rows: DraftInjection[]): DraftInjection[] {
  const injections: DraftInjection[] = [];
  const analytes = new Set<string>();
  for (const draft of rows) {
    const last = injections.at(-1);
    const repeats = draft.readings.some(({ analyte }) => analytes.has(analyte));
    if (last && !repeats && identityOf(last) === identityOf(draft)) {
      last.readings.push(...draft.readings);
    } else {
      injections.push(draft);
      analytes.clear();
    }
    for (const { analyte } of draft.readings) analytes.add(analyte);
  }
  return injections;
}

function identityOf({
  fields: { sample, mass, volume, dilution, aliquot, dilutedTo },
}: DraftInjection): string {
  return JSON.stringify([sample, mass, volume, dilution, aliquot, dilutedTo].map((cell) => cell?.text));
}
