import { type Decimal, decimal } from '../../../../shared/decimal.ts';
import type { PrepField } from '../../../../shared/prep.ts';
import { FACTORS } from '../../../../shared/readings.ts';
import type { FactorUse } from '../../../../shared/workings.ts';
import { listed } from '../../../basics/listed.ts';
import type { HoldList } from '../hold-list.ts';
import { claimsOn, FACTOR_WORDS, isRealFactor, type PrepSources } from './claims.ts';
import { claimedUse, doubtUses, type Use, useOf } from './factor-uses.ts';
import {
  doubtIncludedValues,
  doubtTotalDilution,
  doubtUnseenDilution,
  doubtUnusedFactors,
  doubtWhatIsApplied,
  looksLikeWholePrep,
} from './included.ts';

/** What stands between an injection's numbers and the sample. */
export interface Scaling {
  uses: FactorUse[];
  /** Volume × dilution ÷ mass, less what the numbers include. Null while a hold stands. */
  factor: Decimal | null;
  /** The same as text, to follow the reading. */
  working: string;
  /** Whether the numbers are per gram of sample before `factor` is applied. */
  perGramAlready: boolean;
  /** The whole prep, included or not, which takes a limit from the vial to the sample. Null if unknown. */
  wholeFactor: Decimal | null;
  /** Its place among the dilutions of one extract. Null if unknown. */
  dilution: string | null;
}

export function scalingOf(sources: PrepSources, holds: HoldList): Scaling {
  const { injection, instrument } = sources;
  if (instrument.basis === 'sample') return scalingOfSample(sources, holds);

  const three = FACTORS.map((factor) => useOf(factor, sources));
  const included = three.filter(({ source }) => source === 'included');
  const overall = included.length < FACTORS.length ? overallUse(three, sources) : undefined;
  const uses = overall ? [...included, overall] : three;
  const doubted =
    doubtWhatIsApplied(injection, instrument, holds) ||
    doubtIncludedValues(sources, holds) ||
    doubtUses(uses, sources, holds) ||
    doubtTotalDilution(uses, sources, holds) ||
    (overall !== undefined && doubtOverall(overall, three, sources, holds));

  const toApply = uses.filter(({ source }) => source !== 'included');
  // An overall factor covers what the numbers include too, which must not count twice.
  const toUndo = overall ? included : [];
  return {
    uses: uses.map(({ disputed: _disputed, ...use }) => use),
    factor: doubted ? null : productOf(toApply).dividedBy(productOf(toUndo)),
    working: `${describe(toApply, '×', '÷')}${describe(toUndo, '÷', '×')}`,
    perGramAlready: ['mass', 'volume'].every((name) => included.some(({ factor }) => factor === name)),
    wholeFactor: doubted ? null : wholeFactorOf(overall ? [overall] : three, sources),
    dilution: (overall ?? three.find(({ factor }) => factor === 'dilution'))?.value ?? null,
  };
}

function scalingOfSample(sources: PrepSources, holds: HoldList): Scaling {
  const stated = sources.injection.data.factors.dilution;
  const elsewhere = claimsOn('dilution', sources).find(({ value }) => isRealFactor(value))?.value;
  const dilution = isRealFactor(stated) ? stated : (elsewhere ?? '1');
  const doubted = doubtUnusedFactors(sources, holds) || doubtUnseenDilution(sources, holds);
  return {
    uses: [],
    factor: doubted ? null : decimal(1),
    working: '',
    perGramAlready: true,
    wholeFactor: decimal(dilution),
    dilution,
  };
}

/** One that was typed comes first. A sheet's gives way to a mass that was typed since. */
function overallUse(three: Use[], sources: PrepSources): Use | undefined {
  const overall = claimedUse('overall', sources);
  const isMassTyped = sources.injection.prep.mass !== undefined;
  const isWhole = three.every(({ source }) => source !== 'missing');
  return overall?.source !== 'typed' && isMassTyped && isWhole ? undefined : overall;
}

/** An overall factor is in doubt beside anything that it may or may not cover. */
function doubtOverall(
  overall: Use,
  three: Use[],
  { injection, entries }: PrepSources,
  holds: HoldList,
): boolean {
  const { id, data } = injection;
  const raise = (message: string, canAccept: boolean) =>
    holds.raise({
      code: 'conflicting-prep',
      about: `${id} overall ${overall.value}`,
      message: `"${data.sample}" has an overall factor of ${overall.value}, which stands for mass, volume and dilution together. ${message}`,
      remedies: [
        { kind: 'enter-prep', injectionId: id, factors: ['overall'] },
        canAccept ? { kind: 'accept' } : { kind: 'set-applied' },
      ],
    });

  const included = three.filter(({ source, value }) => source === 'included' && value !== '1');
  if (included.length > 0) {
    const named = listed(included.map(({ factor }) => `the ${FACTOR_WORDS[factor]}`));
    const isKnown = included.every(({ value }) => value !== null);
    return raise(
      `Its numbers already include ${named}.${isKnown ? ' Accept to apply only the rest.' : ''}`,
      isKnown,
    );
  }
  if (overall.source === 'typed') return false;

  if (three.every(({ value }) => value !== null)) {
    const product = productOf(three);
    const places = decimal(overall.value ?? 0).decimalPlaces();
    if (product.toDecimalPlaces(places).eq(overall.value ?? 0)) return false;
    return raise(
      `They work out to ${product.toSignificantDigits(6).toFixed()}. Accept to use the overall factor.`,
      true,
    );
  }
  const dilution = three.find(({ factor, source }) => factor === 'dilution' && source !== 'instrument');
  const entry = entries.find(({ row }) => row === overall.row);
  const rowDilution = entry?.name.dilution ?? entry?.prep.dilution ?? 0;
  if (!isRealFactor(dilution?.value) || decimal(dilution.value).eq(rowDilution)) return false;
  return raise(`Accept it if it covers this injection's dilution of ${dilution.value}.`, true);
}

function wholeFactorOf(uses: Use[], { injection, instrument }: PrepSources): Decimal | null {
  const { dilution, multiplier, mass } = injection.data.factors;
  const isIncluded = (name: PrepField) =>
    uses.some(({ factor, source }) => factor === name && source === 'included');
  const { dilutionIsOverall } = instrument.ranges ?? {};
  if (dilutionIsOverall && isIncluded('dilution')) {
    const isStated = isRealFactor(dilution) || isRealFactor(multiplier);
    const rest = productOf(uses.filter(({ source }) => source !== 'included'));
    return isStated ? rest.times(dilution ?? 1).times(multiplier ?? 1) : null;
  }
  // A dilution or a multiplier may stand for a mass and volume that are also known by themselves.
  const mayCoverMass = isIncluded('mass') && mass === undefined && dilutionIsOverall === undefined;
  if (isRealFactor(multiplier) || (mayCoverMass && looksLikeWholePrep(uses))) return null;
  return uses.every(({ value }) => value !== null) ? productOf(uses) : null;
}

function productOf(uses: Use[]): Decimal {
  return uses.reduce(
    (product, { factor, value }) =>
      factor === 'mass' ? product.dividedBy(value ?? 1) : product.times(value ?? 1),
    decimal(1),
  );
}

function describe(uses: Use[], times: string, over: string): string {
  const of = (field: PrepField) => uses.find(({ factor }) => factor === field)?.value;
  const steps = [
    of('overall') && `${times} ${of('overall')} mL/g`,
    of('volume') && `${times} ${of('volume')} mL`,
    isRealFactor(of('dilution')) && `${times} ${of('dilution')}`,
    of('mass') && `${over} ${of('mass')} g`,
  ];
  return steps.flatMap((step) => (step ? ` ${step}` : [])).join('');
}
