import assert from 'node:assert/strict';
import Papa from 'papaparse';
import { read } from 'xlsx';
import { parseExport } from '../../main/formats/index.ts';
import { inTurns, median, ratioRow } from './figures.ts';
import { asText, asWorkbook } from './reading/files.ts';
import { LONG, PLAIN, WIDE } from './reading/layouts.ts';
import { madeUpRun } from './reading/run.ts';
import type { Row, Suite } from './suite.ts';

const TURNS = 5;
const TEXT_BYTES = 5_000_000;
const INJECTIONS_IN_WORKBOOK = 100;
/** An .xls has 256 columns, too few for the wide table. */
const WORKBOOKS = [
  [LONG, 'xlsx'],
  [WIDE, 'xlsx'],
  [PLAIN, 'xlsx'],
  [LONG, 'xls'],
  [PLAIN, 'xls'],
] as const;

export async function measure({ scaled }: Suite): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [layout, type] of WORKBOOKS) {
    rows.push(await workbookRow(layout, type, scaled(INJECTIONS_IN_WORKBOOK)));
  }
  for (const layout of [LONG, WIDE, PLAIN]) rows.push(await textRow(layout, scaled(TEXT_BYTES)));
  return rows;
}

async function workbookRow(layout, type: 'xlsx' | 'xls', injections: number): Promise<Row> {
  const run = madeUpRun(injections);
  const bytes = asWorkbook(layout.rowsOf(run), type);
  checkReading(bytes, layout, run);
  return compare(`Reading a workbook: ${layout.name}, .${type}`, bytes, () => read(bytes), 1.25);
}

async function textRow(layout, size: number): Promise<Row> {
  const { name, delimiter } = layout;
  const run = madeUpRun(injectionsToFill(layout, size));
  const bytes = Buffer.from(asText(layout.rowsOf(run), delimiter));
  const text = bytes.toString();
  checkReading(bytes, layout, run);
  const measure = `Reading a ${(bytes.length / 1e6).toFixed(1)} MB text export: ${name}`;
  return compare(measure, bytes, () => Papa.parse(text, { delimiter }), 2);
}

function injectionsToFill({ rowsOf, delimiter }, size: number): number {
  const trial = 50;
  const [ofHeadings, ofTrial] = [0, trial].map((count) => asText(rowsOf(madeUpRun(count)), delimiter).length);
  return Math.ceil((trial * size) / (ofTrial - ofHeadings));
}

async function compare(measure: string, bytes: Buffer, floor: () => unknown, atMost: number): Promise<Row> {
  const times = await inTurns(TURNS, () => parseExport(bytes), floor);
  return ratioRow(measure, median(times.work), median(times.floor), atMost);
}

/** Throws unless the file gives every amount that was written into it, and a non-detect for the rest. */
function checkReading(bytes: Buffer, layout, run): void {
  const outcome = parseExport(bytes);
  if (outcome.status === 'refused') throw new Error(`The ${layout.name} was refused: ${outcome.reason}`);
  const { format, warnings, injections } = outcome.parsed;
  assert.deepEqual([format, warnings, injections.length], [layout.format, [], run.length]);

  for (const [index, { name, readings }] of run.entries()) {
    const written = readings.map(({ analyte, peak }) => [
      analyte,
      peak ? Number(layout.amountOf(peak).text) : 'not-detected',
    ]);
    const found = injections[index].readings
      .filter(({ internalStandard }) => !internalStandard)
      .map(({ analyte, state, value }) => [analyte, state === 'number' ? Number(value) : state]);
    assert.deepEqual([injections[index].sample, found], [name, written]);
  }
}
