import { decimal, toPlain } from '../../../../shared/decimal.ts';
import type { PrepField } from '../../../../shared/prep.ts';
import type { Factor, Injection } from '../../../../shared/readings.ts';
import type { InstrumentSettings } from '../../../../shared/settings.ts';
import type { FactorUse } from '../../../../shared/workings.ts';
import type { NamedEntry, NamedInjection } from './preparations.ts';

/** A value that some source gives for a factor. */
export type Claim = Pick<FactorUse, 'source' | 'row'> & { value: string };

/** Everything that can say how one injection was prepared. */
export interface PrepSources {
  injection: NamedInjection;
  instrument: InstrumentSettings;
  /** The sample's other injections. */
  siblings: NamedInjection[];
  entries: NamedEntry[];
}

export const FACTOR_WORDS: Record<PrepField, string> = {
  mass: 'sample mass',
  volume: 'extract volume',
  dilution: 'dilution',
  overall: 'overall factor',
};
const MILLIGRAMS_IN_GRAM = 1000;

export function isRealFactor(value: string | null | undefined): value is string {
  return typeof value === 'string' && !decimal(value).eq(1);
}

/** What the file gives for a factor, whether or not anyone entered it. */
export function inFile(
  factor: Factor,
  { factors }: Injection,
  instrument: InstrumentSettings,
): string | undefined {
  const { sampleAmount } = factors;
  if (factor !== 'mass' || factors.mass !== undefined) return factors[factor];
  if (!instrument.sampleAmountUnit || !isRealFactor(sampleAmount)) return undefined;
  return instrument.sampleAmountUnit === 'g'
    ? sampleAmount
    : toPlain(decimal(sampleAmount).dividedBy(MILLIGRAMS_IN_GRAM));
}

/** The same, unless it is the 0 or 1 that software writes where nothing was entered. */
export function enteredInFile(
  factor: Factor,
  data: Injection,
  instrument: InstrumentSettings,
): string | undefined {
  const value = inFile(factor, data, instrument);
  if (value === undefined || decimal(value).lte(0)) return undefined;
  return isRealFactor(value) || data.typedOnes?.includes(factor) ? value : undefined;
}

/** What the sources say, apart from what was typed for this very injection. They may disagree. */
export function claimsOn(field: PrepField, sources: PrepSources): Claim[] {
  const { injection, siblings } = sources;
  const sheets = entriesOf(sources).flatMap(({ prep, row }): Claim[] =>
    prep[field] ? [{ source: 'sheet', value: prep[field], row }] : [],
  );
  if (field === 'overall') return sheets;
  const own = ownClaims(field, sources);
  if (field === 'dilution') {
    const claims = [...own, ...withoutOtherDilutions(sheets, own, sources)];
    return claims.length > 0 ? claims : unclaimedDilution(sources);
  }

  const typed = siblings
    .filter(({ name }) => name.preparation === injection.name.preparation)
    .flatMap(({ prep }): Claim[] => (prep[field] ? [{ source: 'typed', value: prep[field] }] : []));
  return [...own, ...sheets, ...typed];
}

/** The rows for the injection's preparation. One that names a dilution is for that dilution alone. */
export function entriesOf({ injection, instrument, entries }: PrepSources): NamedEntry[] {
  const dilution = injection.name.dilution ?? inFile('dilution', injection.data, instrument);
  return entries
    .filter(({ name }) => name.preparation === injection.name.preparation)
    .map((entry) => {
      if (entry.name.dilution === null || decimal(entry.name.dilution).eq(dilution ?? 0)) return entry;
      // Every dilution comes from one extract, so its mass and volume still hold.
      const { dilution: _dilution, overall: _overall, ...extract } = entry.prep;
      return { ...entry, prep: extract };
    });
}

function ownClaims(factor: Factor, { injection, instrument }: PrepSources): Claim[] {
  const { data, name } = injection;
  const entered = enteredInFile(factor, data, instrument);
  const claims: Claim[] = entered ? [{ source: 'file', value: entered }] : [];
  if (factor === 'dilution' && name.dilution && name.isId)
    claims.push({ source: 'name', value: name.dilution });
  return claims;
}

/** A sheet may have a row for each dilution. The injections' own dilutions then say which row is whose. */
function withoutOtherDilutions(sheets: Claim[], [own]: Claim[], sources: PrepSources): Claim[] {
  const isAmong = (claims: Claim[], { value }: Claim) =>
    claims.some((claim) => decimal(claim.value).eq(value));
  if (own) return isAmong(sheets, own) ? [] : sheets.filter(({ value }) => isRealFactor(value));
  const taken = sources.siblings.flatMap((injection) => ownClaims('dilution', { ...sources, injection }));
  const free = sheets.filter((claim) => !isAmong(taken, claim));
  return free.length > 0 ? free : sheets;
}

/** Where a sheet has only `ID_20x` and the run only `ID`, the suffix may have been forgotten. */
function unclaimedDilution(sources: PrepSources): Claim[] {
  const rows = entriesOf(sources).map(
    ({ name, row }): Claim => ({ source: 'sheet', value: name.dilution ?? '1', row }),
  );
  const taken = sources.siblings.flatMap((injection) => ownClaims('dilution', { ...sources, injection }));
  const isUnclaimed = ({ value }: Claim) =>
    isRealFactor(value) && !taken.some((claim) => decimal(claim.value).eq(value));
  return rows.length > 0 && rows.every(isUnclaimed) ? [{ source: 'file', value: '1' }, ...rows] : [];
}

export function agree(claims: Claim[]): boolean {
  return claims.every(({ value }) => decimal(value).eq(claims[0]?.value ?? 0));
}

export function describeClaim({ source, value, row }: Claim): string {
  if (row) return `${value} in ${row.sheet} (${row.at})`;
  if (source === 'name') return `${value} in its name`;
  return source === 'typed' ? `${value} as typed` : `${value} in the export`;
}
