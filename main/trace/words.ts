import { WEIGHT_LABELS } from '../../shared/lims/units.ts';
import type { PrepField } from '../../shared/prep.ts';
import {
  type FactorUse,
  type Finding,
  type LimitVerdict,
  type Line,
  SOURCE_LABELS,
  type WeightUse,
  type Workings,
} from '../../shared/workings.ts';
import type { TracedInjection } from '../results/record/record.ts';

// These only put the workings into words. Nothing here calculates.

type Part = string | false | null | undefined;

const FACTOR_WORDS: Record<PrepField, { label: string; unit: string | null }> = {
  mass: { label: 'Mass', unit: 'g' },
  volume: { label: 'Volume', unit: 'mL' },
  dilution: { label: 'Dilution', unit: null },
  overall: { label: 'Overall factor', unit: 'mL/g' },
};

const VERDICT_WORDS: Record<LimitVerdict, string> = {
  pass: 'Pass',
  fail: 'Fail',
  unproven: 'Not shown to pass',
};

export function joined(separator: string, ...parts: Part[]): string {
  return parts.filter(Boolean).join(separator);
}

/** One under the other. */
export function stacked(...parts: Part[]): string {
  return joined('\n', ...parts);
}

/** Rows of a label and its text, without those that have no text. */
export function labelled(...rows: [label: string, text: Part][]): string[][] {
  return rows.flatMap(([label, text]) => (text ? [[label, text]] : []));
}

/** A no-break space keeps the unit with its number. */
export function amount(value: string | null | undefined, unit: string | null): string {
  return value ? joined('\u00a0', value, unit) : '';
}

/** In UTC, so that a report reads the same wherever it is made. */
export function time(instant: string): string {
  return `${instant.slice(0, 10)} ${instant.slice(11, 19)} UTC`;
}

export function nameOfInjection(injection: TracedInjection | undefined): string {
  return joined(', ', injection?.name, injection?.well && `well ${injection.well}`, injection?.acquired);
}

export function asInFile({ reading }: Line): string {
  const hasFigure = reading.value !== null || reading.limit !== undefined;
  return stacked(
    amount(reading.raw, hasFigure ? reading.unit : null) || 'Empty',
    reading.flags && `Flags: ${reading.flags}`,
  );
}

export function correctionOf({ correction, reading }: Line): Part {
  return (
    correction &&
    `Corrected to ${amount(correction.value, reading.unit)} by ${correction.by}: ${correction.reason}`
  );
}

export function outcomeOf({ outcome, value }: Line, unit: string): string {
  if (outcome === 'sent') return amount(value, unit);
  return outcome === 'left-out' ? 'Left out' : 'Pending';
}

export function rangeOf({ lod, loq, max }: Line | Finding, unit: string): string {
  return stacked(
    lod && `LOD ${amount(lod, unit)}`,
    loq && `LOQ ${amount(loq, unit)}`,
    max && `Top ${amount(max, unit)}`,
  );
}

export function judgementOf({ judged }: Finding): Part {
  return judged && `${VERDICT_WORDS[judged.verdict]}. ${judged.reason}`;
}

/** A label, a value and where it came from. */
export type Input = [label: string, value: string, source: string];

export function factorInput(use: FactorUse): Input {
  const { label, unit } = FACTOR_WORDS[use.factor];
  return [label, amount(use.value, unit), sourceOf(use)];
}

/** Those that belong to the sample, and to no one injection. */
export function sampleInputs({ weights, moisture }: Workings): Input[] {
  const inputs = weights.map(
    (use): Input => [capitalised(WEIGHT_LABELS[use.field]), use.value, sourceOf(use)],
  );
  return moisture
    ? [...inputs, ['Moisture', amount(moisture.percent, '%'), `From ${moisture.source}`]]
    : inputs;
}

function capitalised(text: string): string {
  return text.replace(/^./, (letter) => letter.toUpperCase());
}

function sourceOf({ source, row }: FactorUse | WeightUse): string {
  return joined(': ', SOURCE_LABELS[source], row && `${row.sheet}, ${row.at}`);
}
