import { UserError } from '../../basics/errors.ts';
import { type Cell, codeIn, describeCell, type Sheet, type Table } from '../table/cells.ts';
import {
  type Fields,
  fieldsOf,
  findColumns,
  headingsOf,
  isLabel,
  type Labels,
  missingColumn,
  valueBeside,
} from '../table/columns.ts';
import type { DraftReading, Format, Warn } from '../table/draft.ts';
import { rowWith } from '../table/row-tests.ts';
import { saysYes } from '../table/yes-or-no.ts';
import { fileName } from './chemstation-tables.ts';

const COMPOUND = {
  name: ['Name'],
  amount: ['Amount'],
  isInternalStandard: ['IsISTD'],
  calibration: ['CalCompound'],
  peak: ['FirstPeak'],
};
type Compound = Fields<keyof typeof COMPOUND>;

/** The `CalcType` of an external-standard report. */
const EXTERNAL_STANDARD = '1';
const PERCENT = 100;
const PERCENT_TOLERANCE = 0.01;

const sheetNamed = (table: Table, name: string) =>
  table.sheets.find((sheet) => isLabel(sheet.name ?? '', name));
const sampleSheet = (table: Table) => table.sheets.find((sheet) => valueBeside(sheet, 'SampleName'));
const sizeOf = (cell: Cell | undefined) => Number((cell?.number ?? cell?.text ?? '').replace(',', '.'));

/** REPORT01.xls: one injection, with a sheet for each of ChemStation's internal tables. */
export const chemStationXls: Format = {
  id: 'agilent-chemstation-xls',
  name: 'Agilent ChemStation XLS report',
  conventions: { zeroIsNoPeak: true },
  recognises: (table) =>
    ['Compound', 'Peak', 'QuantParm', 'IntResults1'].some((name) => sheetNamed(table, name)) &&
    Boolean(sampleSheet(table)),
  read(table, warn) {
    const head = sampleSheet(table);
    const method = sheetNamed(table, 'QuantParm');
    const compounds = recordsOf(sheetNamed(table, 'Compound'), COMPOUND, ['Name', 'Amount']);
    const sample = valueBeside(head, 'SampleName');
    if (!sample || !compounds.some(({ name }) => name?.text)) throw noAmounts('names no calibrated compound');

    const factor = (key: string) => valueBeside(head, key) ?? valueBeside(method, key);
    const [signal] = recordsOf(sheetNamed(table, 'Signal'), { path: ['RawDataFile'] }, []);
    const fields = {
      sample,
      dataFile: signal?.path && fileName(signal.path),
      date: valueBeside(head, 'InjDateTime'),
      dilution: factor('Dilution'),
      multiplier: factor('Multiplier'),
      sampleAmount: factor('SampleAmount'),
    };
    checkCalculation(valueBeside(method, 'CalcType'), compounds, fields);
    const readings = readingsOf(table, compounds, valueBeside(method, 'Units'), warn);
    return [{ row: sample.row, fields, applied: { dilution: true }, readings }];
  },
};

function recordsOf<Field extends string>(
  sheet: Sheet | undefined,
  labels: Labels<Field>,
  required: string[],
) {
  const rows = sheet?.rows ?? [];
  const start = rows.findIndex(
    rowWith(Object.values<string[] | undefined>(labels).flatMap((list) => list ?? [])),
  );
  const header = rows[start];
  if (!header) return [];
  const missing = required.find((label) => !rowWith([label])(header));
  if (missing) throw missingColumn(header, missing);
  const columns = findColumns(headingsOf(header), labels);
  return rows.slice(start + 1).map((row) => fieldsOf(row, columns));
}

function readingsOf(table: Table, compounds: Compound[], unit: Cell | undefined, warn: Warn): DraftReading[] {
  const peaks = recordsOf(sheetNamed(table, 'Peak'), { area: ['Area'] }, []);
  return compounds.flatMap(({ name, amount, isInternalStandard, calibration, peak }) => {
    if (!amount) return [];
    if (!name?.text) {
      if (sizeOf(amount) !== 0)
        warn(`The amount ${describeCell(amount)} is an unnamed peak's, and was not read.`);
      return [];
    }
    return {
      analyte: name.text,
      amount,
      unit,
      response: peaks[sizeOf(peak) - 1]?.area,
      flag: codeIn(calibration) === '0' ? 'uncalibrated' : undefined,
      internalStandard: saysYes(isInternalStandard),
    };
  });
}

/** Percent reports fill the same column and keep the method's unit, so their numbers pass for concentrations. */
function checkCalculation(
  type: Cell | undefined,
  compounds: Compound[],
  factors: Fields<'dilution' | 'multiplier' | 'sampleAmount'>,
): void {
  if (codeIn(type) === EXTERNAL_STANDARD) return;
  const total = compounds.reduce((sum, { amount }) => sum + sizeOf(amount), 0);
  const scale = (sizeOf(factors.dilution) || 1) * (sizeOf(factors.multiplier) || 1);
  const isShares = [total, total / scale].some((sum) => Math.abs(sum - PERCENT) < PERCENT_TOLERANCE);
  if (isShares || codeIn(type) === '0') throw noAmounts('gives each peak as a share of the total');

  // Without a sample amount, a percent-of-sample report is the same as a plain one.
  const hasInternalStandard = compounds.some(({ isInternalStandard }) => saysYes(isInternalStandard));
  if (type && !(hasInternalStandard && sizeOf(factors.sampleAmount) === 0)) {
    throw noAmounts(`uses a calculation (CalcType ${type.text}) whose amounts may be percentages`);
  }
}

function noAmounts(cause: string): UserError {
  return new UserError(
    `This ChemStation report ${cause}. Export an ESTD report, or an ISTD report with no sample amount, from a calibrated method.`,
  );
}
