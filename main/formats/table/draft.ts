import type { FileFactors, Injection, InjectionKind } from '../../../shared/readings.ts';
import type { Cell, Row, Table } from './cells.ts';
import type { Fields } from './columns.ts';

export const NAME_FIELDS = ['sample', 'sampleId', 'dataFile'] as const;
export const FACTOR_FIELDS = ['mass', 'volume', 'dilution', 'sampleAmount', 'multiplier'] as const;
export type FactorField = (typeof FACTOR_FIELDS)[number];
/** A dilution that is stated as two volumes. */
export const ALIQUOT_FIELDS = ['aliquot', 'dilutedTo'] as const;
export type InjectionField =
  | (typeof NAME_FIELDS)[number]
  | FactorField
  | (typeof ALIQUOT_FIELDS)[number]
  | 'type'
  | 'date'
  | 'time'
  | 'rejected'
  | 'well';

/** `response` is the peak's area, and `beforeFactors` the amount before the software multiplied it. */
type NumberField = 'amount' | 'lod' | 'loq' | 'response' | 'beforeFactors' | 'nominal';
export type ReadingField = NumberField | 'analyte' | 'unit' | 'flags';

/** The analyte of a reading that has none, and so has a problem. */
export const UNNAMED = '(no name)';

/** Where a reading is in the file. Readers only find cells; `interpret` decides what they mean. */
export interface DraftReading extends Omit<Fields<ReadingField>, 'analyte'> {
  analyte: string;
  amount: Cell;
  /** The cell's whole text, where the reader took a flag or a remark off `amount`. */
  raw?: string;
  /** What turns `beforeFactors` into the amount's unit, where it has another. */
  beforeScale?: string;
  /** The instrument's own verdict on the amount. */
  flag?: 'over-range' | 'below-range' | 'uncalibrated';
  internalStandard?: boolean;
  rejected?: boolean;
  problem?: string;
}

/** What a format reads from a row for itself. */
export type Details = Partial<Omit<DraftReading, 'analyte' | 'beforeScale'>>;

/** Every field is spelled out, since objects of one shape are much quicker to fill in and to read. */
export function draftReading(analyte: string, amount: Cell, found: Details): DraftReading {
  return {
    analyte,
    amount: found.amount ?? amount,
    unit: found.unit,
    lod: found.lod,
    loq: found.loq,
    response: found.response,
    beforeFactors: found.beforeFactors,
    nominal: found.nominal,
    flags: found.flags,
    raw: found.raw,
    flag: found.flag,
    internalStandard: found.internalStandard,
    rejected: found.rejected,
    problem: found.problem,
  };
}

export interface DraftInjection {
  /** The first row that it has, for messages. */
  row: Row;
  fields: Fields<InjectionField>;
  applied: Injection['applied'];
  readings: DraftReading[];
}

/** How a format spells things, where formats differ. */
export interface Conventions {
  /** Text that means "no peak" here, beyond the usual `ND`. */
  noPeak?: RegExp;
  /** Text that means "no result" here, beyond the usual `N/A`. */
  noResult?: RegExp;
  /** Text that means a peak too small to have a figure, beyond the usual `<LOQ`. */
  belowLimit?: RegExp;
  /** Text that means a signal too large to have a figure, beyond the usual `>ULOQ`. */
  overRange?: RegExp;
  /** Whether an amount is only what the software makes of an area when it has no calibration. */
  isPlaceholder?(amount: string, response: string, factors: FileFactors): boolean;
  /** Its own sample types, tried on the cell's text before the usual ones. */
  types?: [InjectionKind, RegExp][];
  /** An amount of zero means "no peak", unless the response shows one. */
  zeroIsNoPeak?: boolean;
  /** People fill it in, so stray cells prove nothing about its locale, and a factor of zero is a mistake. */
  typedByHand?: boolean;
  /** The dilution where there is no such column. */
  defaultDilution?: string;
}

export interface Format {
  id: string;
  name: string;
  conventions?: Conventions;
  /** It reads `table.text`, so a stray quotation mark is no damage. */
  readsText?: true;
  recognises(table: Table): boolean;
  /** For text in a format that has an end mark. Throws a `CutShortError` where results are surely missing. */
  checkEnd?(table: Table): 'complete' | 'doubtful';
  /** Throws a `UserError` to refuse the file. */
  read(table: Table, warn: Warn): DraftInjection[];
}

/** All that it takes to read a table that has been recognised. */
export type Reader = Pick<Format, 'id' | 'name' | 'conventions' | 'read'>;

export type Warn = (sentence: string) => void;

/** For drafts of one reading each, as the rows of a long table are. */
export function repeatsAnalyte(rows: DraftInjection[]): boolean {
  return new Set(rows.map(analyteOf)).size < rows.length;
}

export function analyteOf({ readings }: DraftInjection): string {
  return readings[0]?.analyte ?? '';
}
