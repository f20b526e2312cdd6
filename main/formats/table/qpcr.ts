import type { InjectionKind } from '../../../shared/readings.ts';
import { UserError } from '../../basics/errors.ts';
import { alignmentProblem } from './alignment.ts';
import { unlessBlank } from './amounts.ts';
import { type Block, findBlocks } from './blocks.ts';
import { addressOf, type Cell, describeCell, describeRow, type Row, type Table } from './cells.ts';
import { type Fields, fieldsOf, findColumns, headingsOf, type Labels, missingColumn } from './columns.ts';
import { type Conventions, type DraftInjection, type DraftReading, UNNAMED, type Warn } from './draft.ts';
import { groupRows } from './grouping.ts';

type Field = 'well' | 'type' | 'sample' | 'sampleId' | 'target' | 'dye' | 'cq' | 'meanCq';
type WellRow = Fields<Field>;

/** A table with a row for each well and dye. */
export interface Plate {
  isHeader(row: Row): boolean;
  labels: Labels<Field>;
  /** Adds what the file says of the row elsewhere. */
  complete?(cells: WellRow): WellRow;
}

const TYPES: [InjectionKind, RegExp][] = [
  ['sample', /^(unkn|unknown)(-\d+)?$/i],
  ['blank', /^(ntc|nrt|npc|nac|no ?rt|buffer|no template control|neg(ative)?\.? ?(ctrl|control)?)(-\d+)?$/i],
  ['qc', /^(pos(itive)?\.? ?(ctrl|control)?|calibrator)(-\d+)?$/i],
  ['standard', /^(std|standard)(-\d+)?$/i],
];
export const QPCR_CONVENTIONS: Conventions = {
  noPeak: /^(no c[qt]|nan|n\/a)$/i,
  zeroIsNoPeak: true,
  types: TYPES,
};

/** Labs leave every well "Unknown", and name the controls. A short word counts only alone, as it may be a client's code. */
const CONTROL_NAME =
  /\b(pos|neg)(?:itive|ative)?[ ._-]*(?:control|ctrl)\b|^(ntc|pos|neg)(?:itive|ative)?[ _-]?\d{0,2}$/i;
const INTERNAL_CONTROL = /^(ic|iac|ipc|scc)($|[^a-z])|[^a-z](ic|iac|ipc)$|internal (\w+ )?(control|ctrl)/i;
const WELL = /^[a-p]\d{1,2}$/i;

const amplified = ({ cq }: WellRow) => /[1-9]/.test(cq?.text ?? '');

/** Each well is an injection, and each dye a reading whose unit is `cq`: a cycle number, not an amount. */
export function readPlate(table: Table, plate: Plate, warn: Warn): DraftInjection[] {
  // The other sheets hold the curves.
  const sheets = table.sheets.filter(({ rows }) => rows.some(plate.isHeader));
  return findBlocks({ ...table, sheets }, plate, warn).flatMap((block) => groupRows(readWells(block, plate)));
}

function readWells(block: Block, { labels, complete }: Plate): DraftInjection[] {
  const columns = findColumns(headingsOf(block.header), labels);
  if (!columns.has('target') && !columns.has('dye')) throw missingColumn(block.header, 'Target');
  const rows = block.rows.map((row) => fieldsOf(row, columns)).map((cells) => complete?.(cells) ?? cells);
  const wellsWhere = (test: (cells: WellRow) => unknown) =>
    new Set(rows.filter(test).map(({ well }) => well?.text));
  const isNamed = (cells: WellRow) => unlessBlank(cells.sample) ?? unlessBlank(cells.sampleId);
  const hasNames = rows.some(isNamed);
  const inUse = wellsWhere(
    (cells) => !hasNames || isNamed(cells) || amplified(cells) || isControl(cells.type),
  );
  const withTargets = wellsWhere(({ target, dye }) => unlessBlank(target) && target?.text !== dye?.text);

  return rows.flatMap((cells, index) => {
    const { well, cq } = cells;
    if (!well || !cq || (!WELL.test(well.text) && cq.text === '')) return [];
    if (!WELL.test(well.text)) {
      throw new UserError(
        `The Cq in ${describeRow(well.row)} is not of one well. Export the results with a row for each well, and replicates not combined.`,
      );
    }
    if (!inUse.has(well.text) || (withTargets.has(well.text) && isReferenceDye(cells))) return [];
    const reading = readingOf(cells, cq, alignmentProblem(block, index));
    return [{ row: well.row, fields: injectionFields(cells, well), applied: {}, readings: [reading] }];
  });
}

function isControl(type: Cell | undefined): boolean {
  return TYPES.some(([kind, pattern]) => kind !== 'sample' && pattern.test(type?.text ?? ''));
}

/** ROX carries a target in one assay, and in another only evens out the signal. */
function isReferenceDye(cells: WellRow): boolean {
  const { target, dye } = cells;
  return /^rox$/i.test((unlessBlank(target) ?? dye)?.text ?? '') && !amplified(cells);
}

function injectionFields(cells: WellRow, well: Cell): DraftInjection['fields'] {
  const sampleId = unlessBlank(cells.sampleId);
  const control = isControl(cells.type) ? cells.type : undefined;
  const sample = unlessBlank(cells.sample) ?? sampleId ?? control ?? well;
  const word = CONTROL_NAME.exec(sample.text)?.slice(1).find(Boolean);
  return { well, sample, sampleId, type: control ?? (word ? { ...sample, text: word } : cells.type) };
}

function readingOf({ target, dye, meanCq }: WellRow, cq: Cell, misaligned: string | undefined): DraftReading {
  const analyte = (unlessBlank(target) ?? unlessBlank(dye))?.text;
  const unnamed = analyte
    ? undefined
    : `The Cq ${describeCell(cq)} has no target or dye. Name it, and export again.`;
  const negative = /^-\d/.test(cq.text)
    ? `${describeCell(cq)} is not a cycle number. Correct the cell.`
    : undefined;
  // A workbook leaves the Cq of a well that did not amplify empty, and only a mean of 0 shows that it was read.
  const isNegative = cq.text === '' && /^0([.,]0+)?$/.test(meanCq?.text ?? '');
  const missing =
    /^-*$/.test(cq.text) && !isNegative
      ? `The Cq in cell ${addressOf(cq)} is empty, which does not show that the well was negative. Export the results as CSV or text.`
      : undefined;
  return {
    analyte: analyte ?? UNNAMED,
    amount: { ...cq, text: isNegative ? 'ND' : cq.text, headingUnit: 'cq' },
    raw: cq.text,
    internalStandard: INTERNAL_CONTROL.test(analyte ?? ''),
    problem: misaligned ?? unnamed ?? negative ?? missing,
  };
}
