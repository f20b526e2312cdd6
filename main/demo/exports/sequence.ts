import { createHash } from 'node:crypto';
import Papa from 'papaparse';

export interface DemoRun {
  /** From 1. */
  number: number;
  /** When the run ended. */
  at: Date;
  sampleIds: string[];
  sampleNames: string[];
}

export interface DemoFile {
  /** Relative to the instrument's folder. */
  path: string;
  bytes: Uint8Array;
}

type Product = 'flower' | 'concentrate' | 'distillate' | 'edible';

/** The least and the most that is plausible. */
export type Range = readonly [number, number];

export interface SampleVial {
  kind: 'sample';
  name: string;
  sampleId: string;
  product: Product;
  /** The one sample of the run that shows something to review. */
  forReview: boolean;
}

interface ControlVial {
  kind: 'blank' | 'standard' | 'qc';
  name: string;
  /** The calibration level, from 1. */
  level?: number;
  /** Its true amount, as a share of the highest standard's. */
  strength: number;
}

type Vial = SampleVial | ControlVial;

export type DemoInjection = Vial & {
  /** From 1. */
  position: number;
  /** The run and position, for a data file's name. */
  serial: string;
  acquiredAt: Date;
};

const LEAST_SAMPLES_FOR_REVIEW = 3;
const STANDARD_STRENGTHS = [0.02, 0.2, 1];
const QC_STRENGTH = 0.5;
const CONTROL_RECOVERY: Range = [0.97, 1.03];

/** In order of precedence, since strains are named after sweets: "Chocolate Haze Flower". */
const PRODUCT_WORDS: [Product, RegExp][] = [
  ['flower', /\b(flower|pre-?roll|trim|biomass)/i],
  ['distillate', /\b(distillate|vape|cartridge)/i],
  ['concentrate', /\b(concentrate|extract|resin|rosin|shatter|wax|badder|budder|crumble|hash)\b/i],
  ['edible', /\b(edible|gumm(y|ies)|chocolate|brownie|chew|candy|mint|tincture|beverage)s?\b/i],
];

/** A blank, the standards, the samples and a closing check, timed so that the last ends at `run.at`. */
export function planSequence(
  run: DemoRun,
  minutesEach: number,
  inPlaceOfReviewed: (vial: SampleVial) => SampleVial[] = (vial) => [vial],
): DemoInjection[] {
  const vials: Vial[] = [
    { kind: 'blank', name: 'Blank', strength: 0 },
    ...STANDARD_STRENGTHS.map(
      (strength, index): Vial => ({ kind: 'standard', name: `Std ${index + 1}`, level: index + 1, strength }),
    ),
    ...samplesOf(run).flatMap((vial) => (vial.forReview ? inPlaceOfReviewed(vial) : [vial])),
    { kind: 'qc', name: 'CCV', strength: QC_STRENGTH },
  ];
  return vials.map((vial, index) => ({
    ...vial,
    position: index + 1,
    serial: `${padded(run.number, 3)}-${padded(index + 1, 3)}`,
    acquiredAt: new Date(run.at.getTime() - (vials.length - index) * minutesEach * 60_000),
  }));
}

function samplesOf({ sampleIds, sampleNames }: DemoRun): SampleVial[] {
  return sampleIds.map((sampleId, index) => ({
    kind: 'sample',
    name: sampleId,
    sampleId,
    product: PRODUCT_WORDS.find(([, words]) => words.test(sampleNames[index] ?? ''))?.[0] ?? 'flower',
    forReview: sampleIds.length >= LEAST_SAMPLES_FOR_REVIEW && index === sampleIds.length - 1,
  }));
}

/** A number in the range that depends on nothing but the seed. */
export function seeded([least, most]: Range, ...seed: string[]): number {
  const share = createHash('sha256').update(JSON.stringify(seed)).digest().readUInt32BE() / 2 ** 32;
  return least + share * (most - least);
}

export interface DemoAnalyte extends Record<Product, Range> {
  label: string;
}

/** What an injection finds. A sample's amount depends on its ID alone, and a control's on its run. */
export function amountOf(injection: DemoInjection, analyte: DemoAnalyte, highestStandard: number): number {
  if (injection.kind === 'sample')
    return seeded(analyte[injection.product], injection.sampleId, analyte.label);
  return injection.strength * highestStandard * seeded(CONTROL_RECOVERY, injection.serial, analyte.label);
}

/** As a PC in the United States shows its local time: `3/9/2026 2:05:00 PM`. */
export function clockTime(at: Date): string {
  const date = `${at.getMonth() + 1}/${at.getDate()}/${at.getFullYear()}`;
  const time = `${at.getHours() % 12 || 12}:${padded(at.getMinutes(), 2)}:${padded(at.getSeconds(), 2)}`;
  return `${date} ${time} ${at.getHours() < 12 ? 'AM' : 'PM'}`;
}

export function batchName(test: string, run: DemoRun): string {
  return `${test}-run-${padded(run.number, 3)}`;
}

export function textFile(path: string, rows: (string | number)[][], delimiter: ',' | '\t'): DemoFile {
  const text = Papa.unparse(rows, { delimiter, newline: '\r\n' });
  return { path, bytes: new TextEncoder().encode(`${text}\r\n`) };
}

function padded(number: number, digits: number): string {
  return String(number).padStart(digits, '0');
}
