import { ANALYTE_NAMES, figure, STANDARD_NAMES } from './run.ts';

const NONE = 'N/A';
const NOMINAL = figure(25, 2);

const day = (date: Date) => date.toISOString().slice(0, 10);
const american = (date: Date) =>
  date.toLocaleString('en-US', { timeZone: 'UTC' }).replace(',', '').replace(/\s/g, ' ');
const dated = (date: Date, write: (date: Date) => string, shownAs: string) => ({
  text: write(date),
  date,
  shownAs,
});

/** A vendor's export with one reading a row, and rows for the internal standards. */
export const LONG = {
  name: 'long vendor table',
  format: 'sciex-multiquant-txt',
  delimiter: '\t',
  amountOf: (peak) => peak.diluted,
  rowsOf: (run) => [
    [
      ...['Sample Index', 'Sample Name', 'Sample Type', 'Acquisition Date & Time', 'Dilution Factor'],
      ...['Component Name', 'Component Type', 'IS Name', 'Actual Concentration', 'Area', 'IS Area'],
      ...['Retention Time', 'Used', 'Calculated Concentration', 'Conc. Units'],
    ],
    ...run.flatMap(longRows),
  ],
};

function longRows({ name, isCheck, acquired, dilution, readings, standards }, index: number) {
  const type = isCheck ? 'Quality Control' : 'Unknown';
  const time = dated(acquired, american, 'm/d/yyyy h:mm:ss AM/PM');
  const sample = [figure(index + 1, 0), name, type, time, figure(dilution, 2)];
  const ofAnalytes = readings.map(({ analyte, standard, peak }) => [
    ...[analyte, 'Quantifiers', standard.name, isCheck ? NOMINAL : NONE, peak?.area ?? NONE, standard.area],
    ...[peak?.time ?? NONE, 'True', peak?.diluted ?? NONE],
  ]);
  const ofStandards = standards.map((standard) => [
    ...[standard.name, 'Internal Standards', NONE, figure(1, 2), standard.area, NONE],
    ...[standard.time, 'True', NONE],
  ]);
  return [...ofAnalytes, ...ofStandards].map((cells) => [...sample, ...cells, 'ng/mL']);
}

const SAMPLE_HEADINGS = ['Name', 'Data File', 'Type', 'Acq. Date-Time', 'Dil.'];
const COMPOUND_HEADINGS = ['Units', 'RT', 'Resp.', 'Calc. Conc.', 'Final Conc.', 'RT', 'Resp.'];

/** A vendor's export with one injection a row, and each compound's internal standard after it. */
export const WIDE = {
  name: 'wide vendor table',
  format: 'agilent-masshunter-wide',
  delimiter: ',',
  amountOf: (peak) => peak.diluted,
  rowsOf: (run) => [
    ['Sample', '', '', '', '', ...ANALYTE_NAMES.flatMap(groupLabels)],
    [...SAMPLE_HEADINGS, ...ANALYTE_NAMES.flatMap(() => COMPOUND_HEADINGS)],
    ...run.map(wideRow),
  ],
};

function groupLabels(analyte: string, index: number) {
  const standard = STANDARD_NAMES[index % STANDARD_NAMES.length];
  return [`${analyte} Method`, `${analyte} Results`, '', '', '', `${standard} (ISTD) Results`, ''];
}

function wideRow({ name, isCheck, acquired, dilution, readings }, index: number) {
  const time = dated(acquired, american, 'm/d/yyyy h:mm');
  const compounds = readings.flatMap(({ peak, standard }) => [
    'ng/ml',
    ...(peak ? [peak.time, peak.area, peak.inVial, peak.diluted] : ['', '', '', '']),
    ...[standard.time, standard.area],
  ]);
  return [name, `p${index + 1}.d`, isCheck ? 'QC' : 'Sample', time, figure(dilution, 0), ...compounds];
}

/** The lab's own table, with every column that it may have. */
export const PLAIN = {
  name: 'plain table',
  format: 'plain-table',
  delimiter: ',',
  amountOf: (peak) => peak.inVial,
  rowsOf: (run) => [
    ['Sample', 'Analyte', 'Result', 'Unit', 'Mass (g)', 'Volume (mL)', 'Dilution', 'LOD', 'LOQ', 'Date'],
    ...run.flatMap(plainRows),
  ],
};

function plainRows({ name, acquired, mass, dilution, readings }) {
  const factors = [mass, figure(10, 0), figure(dilution, 0)];
  const date = dated(acquired, day, 'yyyy-mm-dd');
  return readings.map(({ analyte, peak }, nth) => {
    const limits = [figure(0.05 + nth / 1000, 3), figure(0.15 + nth / 500, 3)];
    return [name, analyte, peak?.inVial ?? 'ND', 'ng/mL', ...factors, ...limits, date];
  });
}
