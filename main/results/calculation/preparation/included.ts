import { decimal } from '../../../../shared/decimal.ts';
import { FACTORS, type Factor } from '../../../../shared/readings.ts';
import type { InstrumentSettings } from '../../../../shared/settings.ts';
import type { FactorUse } from '../../../../shared/workings.ts';
import { listed } from '../../../basics/listed.ts';
import type { StoredInjection } from '../../../store/injections.ts';
import type { HoldList } from '../hold-list.ts';
import {
  type Claim,
  claimsOn,
  describeClaim,
  FACTOR_WORDS,
  inFile,
  isRealFactor,
  type PrepSources,
} from './claims.ts';

// Which factors an export's numbers already include, and the doubts that go with that.

/** Instruments print a total dilution to four figures or so. */
const OVERALL_TOLERANCE = '0.005';

export function isIncluded(factor: Factor, { injection: { data }, instrument }: PrepSources): boolean {
  const value = inFile(factor, data, instrument);
  // A dilution of 1 that a format includes leaves room for one that was made by hand and never entered.
  const byFormat = data.applied[factor] === true && (value === undefined || isRealFactor(value));
  return instrument.applied?.includes(factor) ?? byFormat;
}

/** Under `basis: sample` nothing is multiplied, which is suspect where a factor is known not to be applied. */
export function doubtUnusedFactors({ injection: { id, data } }: PrepSources, holds: HoldList): boolean {
  const { volume, dilution } = data.factors;
  const unused = [
    data.applied.volume === false && volume !== undefined && `a volume of ${volume} mL`,
    data.applied.dilution === false && isRealFactor(dilution) && `a dilution of ${dilution}`,
  ].filter((text) => typeof text === 'string');
  if (unused.length === 0) return false;
  return holds.raise({
    code: 'unclear-factors',
    about: String(id),
    message: `The export gives ${listed(unused)}, not yet in its numbers, but the instrument is set as if they described the sample. Set its basis to vial, or accept the numbers as they are.`,
    remedies: [{ kind: 'edit-instrument' }, { kind: 'accept' }],
  });
}

/** The same for a dilution in a name or on a sheet, of which the export shows no sign. */
export function doubtUnseenDilution(sources: PrepSources, holds: HoldList): boolean {
  const { injection, instrument } = sources;
  const { dilution, multiplier } = injection.data.factors;
  const other = claimsOn('dilution', sources).find(
    ({ value }) => isRealFactor(value) && !decimal(value).eq(dilution ?? 0),
  );
  if (!other) return false;
  const isContradicted = isRealFactor(dilution) && !isRealFactor(multiplier) && !mayBeOverall(other, sources);
  if (instrument.applied?.includes('dilution') && !isContradicted) return false;
  return holds.raise({
    code: 'unclear-factors',
    about: `${injection.id} ${other.value}`,
    message: `The dilution of "${injection.data.sample}" is ${describeClaim(other)}, but the export ${isRealFactor(dilution) ? `has ${dilution}` : 'shows none'}. Nothing is multiplied under the basis sample, so say whether its numbers include it.`,
    remedies: [{ kind: 'set-applied' }, { kind: 'edit-instrument' }, { kind: 'accept' }],
  });
}

export function doubtWhatIsApplied(
  { id, data }: StoredInjection,
  instrument: InstrumentSettings,
  holds: HoldList,
): boolean {
  const { applied } = instrument;
  const { multiplier } = data.factors;
  const stated = { ...data.factors, mass: data.factors.mass ?? data.factors.sampleAmount };
  const describe = (factor: Factor) => `a ${FACTOR_WORDS[factor]} of ${stated[factor]}`;
  const real = FACTORS.filter((factor) => isRealFactor(stated[factor]));

  if (!applied) {
    const unknown = real.filter((factor) => data.applied[factor] === undefined).map(describe);
    if (isRealFactor(multiplier)) unknown.push(`a multiplier of ${multiplier}`);
    if (unknown.length === 0) return false;
    return holds.raise({
      code: 'unclear-factors',
      about: String(id),
      message: `The export gives ${listed(unknown)}. Say which factors its numbers already include, so that none is applied twice.`,
      remedies: [{ kind: 'set-applied' }],
    });
  }

  const twice = real
    .filter((factor) => data.applied[factor] === true && !applied.includes(factor))
    .map(describe);
  if (isRealFactor(multiplier) && !applied.includes('mass') && !applied.includes('volume')) {
    twice.push(`a multiplier of ${multiplier}`);
  }
  const never = real
    .filter((factor) => data.applied[factor] === false && applied.includes(factor))
    .map(describe);
  if (twice.length + never.length === 0) return false;
  return holds.raise({
    code: 'unclear-factors',
    about: `${id} ${applied.join(' ')}`,
    message:
      twice.length > 0
        ? `The export's numbers already include ${listed(twice)}, which the instrument's settings do not allow for. A factor could be applied twice.`
        : `The export gives ${listed(never)}, not yet in its numbers, but the instrument's settings say that they include it. A factor could be missed.`,
    remedies: [{ kind: 'set-applied' }, { kind: 'accept' }],
  });
}

/** A factor that is in the numbers cannot be put right here, but another source can show it to be wrong. */
export function doubtIncludedValues(sources: PrepSources, holds: HoldList): boolean {
  const { injection, instrument } = sources;
  const stands = FACTORS.filter((factor) => isIncluded(factor, sources)).map((factor) => {
    const stated = inFile(factor, injection.data, instrument);
    if (stated === undefined) return doubtUnstated(factor, sources, holds);
    const other = everyClaim(factor, sources).find(
      ({ value }) => isRealFactor(value) && !decimal(value).eq(stated),
    );
    if (!other || (factor === 'dilution' && mayBeOverall(other, sources))) return false;
    return holds.raise({
      code: 'conflicting-prep',
      about: `${injection.id} ${factor} ${stated} ${other.value}`,
      message: `The numbers for "${injection.data.sample}" include a ${FACTOR_WORDS[factor]} of ${stated}, but it is ${describeClaim(other)}. Correct the wrong one, or accept the numbers as they are.`,
      remedies: [{ kind: 'set-applied' }, { kind: 'accept' }],
    });
  });
  return stands.includes(true);
}

/** Whether a dilution is no round number, or is what the volume and mass come to, times a whole number. */
export function looksLikeWholePrep(uses: FactorUse[]): boolean {
  const [mass, volume, dilution] = FACTORS.map((name) => uses.find(({ factor }) => factor === name)?.value);
  if (!isRealFactor(dilution) || !volume || !mass) return false;
  const times = decimal(dilution).times(mass).dividedBy(volume);
  const isMultiple = times.gt('0.5') && times.dividedBy(times.round()).minus(1).abs().lte(OVERALL_TOLERANCE);
  return isMultiple || decimal(dilution).eq(volume) || !decimal(dilution).times(2).isInteger();
}

/** On an ICP, the one dilution in the numbers is often the whole prep, which must then not be applied again. */
export function doubtTotalDilution(
  uses: FactorUse[],
  { injection, instrument }: PrepSources,
  holds: HoldList,
): boolean {
  const [only, ...others] = uses.filter(({ source }) => source === 'included');
  if (instrument.applied || only?.factor !== 'dilution' || others.length > 0 || !looksLikeWholePrep(uses))
    return false;
  return holds.raise({
    code: 'unclear-factors',
    about: String(injection.id),
    message: `The numbers for "${injection.data.sample}" include a dilution of ${only.value}, which may already cover its mass and volume. Say which factors they include, so that none is applied twice.`,
    remedies: [{ kind: 'set-applied' }],
  });
}

/** A format can include a factor without showing it, and so without showing whether anyone entered it. */
function doubtUnstated(factor: Factor, sources: PrepSources, holds: HoldList): boolean {
  const { injection, instrument } = sources;
  const fallback = factor === 'mass' ? undefined : instrument[factor];
  const value = everyClaim(factor, sources)[0]?.value ?? fallback;
  if (instrument.applied || !isRealFactor(value)) return false;
  return holds.raise({
    code: 'unclear-factors',
    about: String(injection.id),
    message: `"${injection.data.sample}" has a ${FACTOR_WORDS[factor]} of ${value}, but the export does not show whether it was entered on the instrument. Say which factors its numbers already include.`,
    remedies: [{ kind: 'set-applied' }],
  });
}

function everyClaim(factor: Factor, sources: PrepSources): Claim[] {
  const typed = sources.injection.prep[factor];
  return typed ? [{ source: 'typed', value: typed }] : claimsOn(factor, sources);
}

/** Where all three factors are included, a file's dilution and multiplier may stand for them together. */
function mayBeOverall(dilution: Claim, sources: PrepSources): boolean {
  if (!FACTORS.every((factor) => isIncluded(factor, sources))) return false;
  const { factors } = sources.injection.data;
  const stated = decimal(factors.dilution ?? 1).times(factors.multiplier ?? 1);
  const [mass] = everyClaim('mass', sources);
  const [volume] = everyClaim('volume', sources);
  if (!mass || !volume) return stated.gt(dilution.value);
  const overall = decimal(volume.value).times(dilution.value).dividedBy(mass.value);
  return stated.dividedBy(overall).minus(1).abs().lte(OVERALL_TOLERANCE);
}
