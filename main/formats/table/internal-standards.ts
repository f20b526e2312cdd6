import type { Block } from './blocks.ts';
import type { Cell, Row } from './cells.ts';
import { type Fields, fieldsOf, findColumns, headingsOf, type Labels } from './columns.ts';
import type { DraftInjection, DraftReading } from './draft.ts';
import { isNonZero } from './peaks.ts';

/** For each analyte's row, what it says of the internal standard that it was measured against. */
export type StandardsByRow = Map<Row, Fields<'name' | 'area'>>;

/** Areas of fewer digits could be equal by chance. */
const TELLING_DIGITS = 4;
const NO_NAME = /^(-*|n\/a|\(no is\))$/i;

/** No lab spikes one of these as an internal standard, so a guess must never take it for one. */
export function isRegulatedMetal(analyte: string): boolean {
  return /^\d*(As|Cd|Hg|Pb)(?![a-z])/i.test(analyte);
}

export function standardsIn(blocks: Block[], labels: Labels<'name' | 'area'>): StandardsByRow {
  const standards: StandardsByRow = new Map();
  for (const { header, rows } of blocks) {
    const columns = findColumns(headingsOf(header), labels);
    if (columns.size > 0) for (const row of rows) standards.set(row, fieldsOf(row, columns));
  }
  return standards;
}

/**
 * Marks the compounds that others give as their internal standard, by its name or by its area. One that is
 * named but has no row of its own is added, with its area.
 */
export function withInternalStandards(injections: DraftInjection[], standards: StandardsByRow) {
  const knownByArea = namesByArea(injections, standards);
  return injections.map((injection): DraftInjection => {
    const named = namedIn(injection, standards);
    const listed = injection.readings.map((reading) => {
      const isStandard = named.has(reading.analyte) || knownByArea.has(reading.analyte);
      return isStandard ? { ...reading, internalStandard: true } : reading;
    });
    const unlisted = [...named.values()].filter(
      ({ analyte, response }) => response && !listed.some((reading) => reading.analyte === analyte),
    );
    return { ...injection, readings: [...listed, ...unlisted] };
  });
}

function namedIn({ readings }: DraftInjection, standards: StandardsByRow): Map<string, DraftReading> {
  const named = new Map<string, DraftReading>();
  for (const { amount } of readings) {
    const { name, area } = standards.get(amount.row) ?? {};
    // The row of an analyte that was not found may lack the standard's area too.
    if (!name || isNonZero(named.get(name.text)?.response) || NO_NAME.test(name.text)) continue;
    const noAmount = { text: '', row: name.row, column: name.column };
    named.set(name.text, { analyte: name.text, amount: noAmount, response: area, internalStandard: true });
  }
  return named;
}

/** The compounds whose area is, in most injections where they have one, another compound's standard area. */
function namesByArea(injections: DraftInjection[], standards: StandardsByRow): Set<string> {
  const votes = new Map<string, number>();
  for (const { readings } of injections) {
    const standardAreas = new Set<string>();
    for (const { amount, response } of readings) {
      const area = digitsOf(standards.get(amount.row)?.area);
      if (area.length >= TELLING_DIGITS && area !== digitsOf(response)) standardAreas.add(area);
    }
    for (const { analyte, response } of readings) {
      if (!isNonZero(response)) continue;
      votes.set(analyte, (votes.get(analyte) ?? 0) + (standardAreas.has(digitsOf(response)) ? 1 : -1));
    }
  }
  return new Set([...votes].filter(([, count]) => count > 0).map(([analyte]) => analyte));
}

/** The area as written, less the zeros that only pad its decimals. */
function digitsOf(area: Cell | undefined): string {
  if (!area || !isNonZero(area)) return '';
  const written = area.number ?? area.text;
  return written.endsWith('0') ? written.replace(/[.,]0+$/, '') : written;
}
