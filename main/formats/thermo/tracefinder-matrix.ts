import { UserError } from '../../basics/errors.ts';
import { hasFigure, isBlank } from '../table/amounts.ts';
import { type Block, findBlocks } from '../table/blocks.ts';
import { type Cell, filledCells, firstText, type Row, type Table, withText } from '../table/cells.ts';
import { findColumns, isLabel, wholeHeadings } from '../table/columns.ts';
import type { DraftInjection, DraftReading, InjectionField, Warn } from '../table/draft.ts';
import { createOccurrenceKeys } from '../table/repeats.ts';
import { hasRow, rowLabelled, rowWith } from '../table/row-tests.ts';
import { readWide } from '../table/wide.ts';
import { namedByFile } from './names.ts';

const INJECTION = {
  sample: ['Sample Name'],
  sampleId: ['Sample ID'],
  dataFile: ['Data File'],
  type: ['Sample Type'],
  date: ['Sample Acquisition Date', 'Acquisition Date'],
  dilution: ['Dilution Factor'],
  mass: ['Sample Weight'],
};
const NO_COMPOUND = /^(sample |vial |(all )?flags$|comments?$|level$|(injection|conversion) )/i;
const BATCH_HEAD = ['Batch Folder Path', 'Batch Name', 'Last Acquisition Date', 'User Name', 'Sample Count'];
const CAPTION = /^(sample amount|calculated amount|area|height)\b.*?(zero)?$/i;

const isHeader = rowWith(INJECTION.dataFile);
const opensBatch = rowLabelled('Batch Folder Path');
const isCaption = (row: Row, next: Row | undefined) =>
  isLabel(firstText(row), ...BATCH_HEAD) ||
  (next !== undefined && isHeader(next) && filledCells(row).length === 1);

export const isMatrix = (table: Table) => hasRow(table, opensBatch) && hasRow(table, isHeader);

/** One of the look-alike tables. Only its caption says what it holds, and whether words became zeros. */
interface Matrix {
  quantity: string;
  zeroed: boolean;
  injections: Map<string, DraftInjection>;
}

export function readMatrices(table: Table, warn: Warn): DraftInjection[] {
  const matrices = findBlocks(table, { isHeader, isCaption }, warn)
    .map(readMatrix)
    .sort((a, b) => Number(a.zeroed) - Number(b.zeroed));
  const holding = (quantity: string) => matrices.filter((matrix) => matrix.quantity === quantity);
  const [best] = [...holding('sample amount'), ...holding('calculated amount')];
  if (!best) {
    throw new UserError(
      'This TraceFinder report has no table captioned "Sample Amount", so it holds no concentrations. Export it again with that table.',
    );
  }
  if (best.zeroed) {
    warn('This TraceFinder report writes both N/F and N/A as 0. Export the "Sample Amount - N/F" table.');
  }

  const applied = { dilution: best.quantity === 'sample amount' };
  const wanted = holding(best.quantity).filter(({ zeroed }) => zeroed === best.zeroed);
  return wanted.flatMap(({ injections }) =>
    [...injections].map(([key, injection]) => {
      // With several batches in a workbook, a data file's name may not be its own.
      const others = wanted.length === 1 ? matrices : [];
      const views = others.flatMap((matrix) => matrix.injections.get(key) ?? []);
      const areas = others.find(({ quantity }) => quantity === 'area')?.injections.get(key)?.readings ?? [];
      const date = [injection, ...views].find(({ fields }) => fields.date)?.fields.date;
      const fields = { ...injection.fields, date };
      const readings = withAreas(injection.readings, areas, best.zeroed);
      return namedByFile({ ...injection, fields, applied, readings });
    }),
  );
}

function readMatrix(block: Block): Matrix {
  const [, quantity = '', zero] = CAPTION.exec(firstText(block.above[0])) ?? [];
  const headings = wholeHeadings(block.header);
  const injection = findColumns<InjectionField>(headings, INJECTION);
  const described = new Set(injection.values());
  const amounts = headings
    .filter((heading) => !described.has(heading) && !NO_COMPOUND.test(heading.text))
    .map(({ text, column }) => ({ analyte: text, column, labelColumn: column, internalStandard: false }));
  const keyOf = createOccurrenceKeys();
  const withoutNotes = { ...block, rows: block.rows.filter((row) => filledCells(row).length > 1) };
  const rows = readWide(withoutNotes, { injection, amounts, applied: {} });
  return {
    quantity: quantity.toLowerCase(),
    zeroed: zero !== undefined,
    injections: new Map(rows.map((row) => [keyOf(row.fields.dataFile?.text ?? ''), row])),
  };
}

/** The compounds that only the table of areas has are the internal standards. */
function withAreas(amounts: DraftReading[], areas: DraftReading[], zeroed: boolean): DraftReading[] {
  const areaOf = new Map(areas.map(({ analyte, amount }) => [analyte, amount]));
  const targets = new Set(amounts.map(({ analyte }) => analyte));
  const standards = areas
    .filter(({ analyte }) => !targets.has(analyte))
    .map(({ analyte, amount }) => ({
      analyte,
      amount: withText(amount, ''),
      response: amount,
      internalStandard: true,
    }));
  return [...amounts.map((one) => withArea(one, areaOf.get(one.analyte), zeroed)), ...standards];
}

function withArea(reading: DraftReading, response: Cell | undefined, zeroed: boolean): DraftReading {
  const { amount } = reading;
  const isZero = zeroed && hasFigure(amount) && !/[1-9]/.test(amount.text);
  if (isZero && response && !/[1-9]/.test(response.text)) {
    return { ...reading, amount: withText(amount, 'N/F'), raw: amount.text };
  }
  const isUncalculated = isZero || (amount.text !== '' && isBlank(amount));
  return { ...reading, response, flag: isUncalculated ? 'uncalibrated' : undefined };
}
