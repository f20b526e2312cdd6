import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { clockTime, seeded, textFile } from '../../../main/demo/exports/sequence.ts';
import { COMPOUNDS } from '../../../main/local-lims/reference/compounds.ts';
import { createAnalyteMapper } from '../../../main/results/analytes/mapper.ts';

const FIRST_INJECTION = new Date(2026, 2, 2, 7).getTime();
const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;
/** Two instruments for each test share the 500 samples of a day. */
const INJECTIONS_A_DAY = 250;
const MINUTES_EACH = 4;
const RANGE = { lod: '0.005', loq: '0.015' };
const HEADINGS = [
  ...['SampleID', 'CompoundID', 'SampleName', 'SampleType', 'Compound', 'FinalConcentration'],
  ...['ConcentrationUnits', 'Dilution', 'AcqOperator', 'DataFileName', 'AcqDateTime', 'CompoundType'],
];

const mapAnalyte = createAnalyteMapper(COMPOUNDS);

/** `detected` is the share of its analytes that a sample has. */
export function panelOf(category, count, unit, detected) {
  const mapsByName = ({ name, displayName }) =>
    mapAnalyte(displayName, { category, analytes: {}, onlyListedAnalytes: false }).compound?.name === name;
  const compounds = COMPOUNDS.filter((compound) => compound.category === category && mapsByName(compound));
  return { category, unit, detected, compounds: compounds.slice(0, count) };
}

/** 150 analytes in all. */
export const PANELS = [
  panelOf('cannabinoids', 16, '%', 0.6),
  panelOf('terpenes', 30, '%', 0.7),
  panelOf('metals', 4, 'ppm', 1),
  panelOf('solvents', 25, 'ppm', 0.2),
  panelOf('pesticides', 75, 'ppm', 0.05),
];

export function instrumentFor(dir, panel, number, method = {}) {
  const { category, unit } = panel;
  const name = `${category}-${number}`;
  const folder = join(dir, name);
  mkdirSync(folder, { recursive: true });
  const ranges = { unit, analytes: { '*': RANGE } };
  const reading = { decimalMark: 'point', dateOrder: 'month-first' };
  const settings = {
    name,
    folder,
    category,
    basis: 'sample',
    reportUnit: unit,
    ranges,
    ...reading,
    ...method,
  };
  return { panel, settings };
}

export function tenInstruments(dir) {
  return [1, 2].flatMap((number) => PANELS.map((panel) => instrumentFor(dir, panel, number)));
}

/** By compound. One that was not detected is 0. */
export function amountsOf({ compounds, detected }, sampleId) {
  const amountOf = (name) =>
    seeded([0, 1], sampleId, name) < detected ? Number(seeded([0.02, 3], name, sampleId).toFixed(5)) : 0;
  return Object.fromEntries(compounds.map(({ name }) => [name, amountOf(name)]));
}

export function checkAmounts(panel, sampleId, compounds) {
  const expected = amountsOf(panel, sampleId);
  const isRight = ({ name, value }) => Number(value) === expected[name];
  if (compounds.length !== panel.compounds.length || !compounds.every(isRight)) {
    throw new Error(`The ${panel.category} of ${sampleId} are not those of its file.`);
  }
}

function timeOf(position) {
  const minutes = (position % INJECTIONS_A_DAY) * MINUTES_EACH;
  return new Date(FIRST_INJECTION + dayOf(position) * DAY_MS + minutes * MINUTE_MS);
}

const dayOf = (position) => Math.floor(position / INJECTIONS_A_DAY);
const serialOf = (position) => String(position).padStart(6, '0');

function rowsOf(panel, position, { name, type = 'Sample', amounts = amountsOf(panel, name) }) {
  return panel.compounds.map((compound, index) => [
    ...[position, index + 1, name, type, compound.displayName, amounts[compound.name] || 'ND'],
    ...[panel.unit, 1, 'Analyst A', `${serialOf(position)}.D`, clockTime(timeOf(position)), 'Target'],
  ]);
}

/** A MassHunter quantitation report of the instrument's injections from this position on. */
export function reportOf({ panel }, position, ...injections) {
  const at = timeOf(position);
  const day = `day-${dayOf(position) + 1}`;
  const heading = [['Analysis Time', clockTime(at)], ['Batch Name', day], [], HEADINGS];
  const rows = injections.flatMap((injection, index) => rowsOf(panel, position + index, injection));
  return { ...textFile(join(day, `${serialOf(position)}.csv`), [...heading, ...rows], ','), at };
}

/** Dated by its injection. Returns its full path. */
export function saveReport({ settings }, { path, bytes, at }) {
  const file = join(settings.folder, path);
  mkdirSync(join(file, '..'), { recursive: true });
  writeFileSync(file, bytes);
  utimesSync(file, at, at);
  return file;
}
