import type { Answers, ProposedNumbers } from '../../shared/contract/first-run.ts';
import { decimal } from '../../shared/decimal.ts';
import { type InstrumentUnit, parseInstrumentUnit } from '../../shared/instrument-units.ts';
import { FACTORS, type Factor, type Injection, type Reading } from '../../shared/readings.ts';
import { listed } from '../basics/listed.ts';
import { FACTOR_WORDS, isRealFactor } from '../results/calculation/preparation/claims.ts';

type Basis = NonNullable<Answers['basis']>;
type Prep = Pick<ProposedNumbers, 'questions' | 'included' | 'given' | 'lacking'>;

/** From 1 mg/mL up, an amount in a volume may be the product's own, as in a tincture. */
const STRONG_MICROGRAMS_PER_ML = 1000;
const NO_PREP: Prep = { questions: {}, included: [], given: [], lacking: [] };

/** What the numbers mean, as far as the file shows it, and what must be asked where it does not. */
export function proposeNumbers(
  injections: Injection[],
  readings: Reading[],
  answers: Answers,
): ProposedNumbers {
  const units = [...new Set(readings.flatMap(({ unit }) => unit ?? []))];
  const unusable = units.find((unit) => !parseInstrumentUnit(unit));
  const lacksUnit = readings.length === 0 || readings.some(({ unit }) => unit === null);
  const questions: Prep['questions'] = {};
  if (unusable) {
    questions.unitOverride = `The export says “${unusable}”, which cannot be converted to an amount in a sample.`;
  } else if (lacksUnit) {
    questions.unit = `The export gives no unit${units.length > 0 ? ' for some of its analytes' : ''}.`;
  }

  const answer = unusable ? answers.unitOverride : answers.unit;
  const isAsked = unusable !== undefined || lacksUnit;
  if (isAsked && !answer) return { ...NO_PREP, units, basis: null, questions, isQpcr: false };
  const inForce = [...new Set([...(unusable ? [] : units), ...(isAsked && answer ? [answer] : [])])];
  const kinds = inForce.flatMap((unit) => parseInstrumentUnit(unit) ?? []);

  const proposal = proposeBasis(listed(inForce), kinds, injections);
  const basis = answers.basis ?? proposal.value;
  if (basis === 'sample' && !unusable && kinds.some(({ kind }) => kind === 'per-volume')) {
    questions.unitOverride = `${listed(inForce)} is an amount in a solution. Give the unit that the numbers are really in, or the same one if it means each mL of the product.`;
  }
  const prep = basis === 'vial' ? proposePrep(injections, answers) : NO_PREP;
  return {
    ...prep,
    units,
    basis: proposal,
    questions: { ...questions, ...prep.questions },
    isQpcr: kinds.some((unit) => unit.kind === 'lims' && unit.unit === 'cq'),
  };
}

function proposeBasis(named: string, units: InstrumentUnit[], injections: Injection[]) {
  const bases = new Set(units.map(basisOf));
  const [only = null] = bases.size === 1 ? bases : [];
  const propose = (value: Basis | null, evidence: string) => ({ value, evidence });
  if (only === 'vial') return propose('vial', `${named} is an amount in a solution.`);
  if (only === null) {
    return propose(null, `${named} can describe the vial or the sample, and the export does not say which.`);
  }
  const unapplied = FACTORS.filter((factor) =>
    injections.some(
      (injection) => injection.applied[factor] === false && isRealFactor(statedIn(injection, factor)),
    ),
  );
  if (unapplied.length === 0) return propose('sample', `A figure in ${named} describes the sample.`);
  const factors = listed(unapplied.map((factor) => `the ${FACTOR_WORDS[factor]}`));
  return propose(
    null,
    `A figure in ${named} describes the sample, but the export also gives ${factors}, as if yet to be applied.`,
  );
}

function basisOf(unit: InstrumentUnit): Basis | null {
  if (unit.kind === 'parts') return null;
  if (unit.kind === 'per-volume') return decimal(unit.scale).lt(STRONG_MICROGRAMS_PER_ML) ? 'vial' : null;
  return unit.kind === 'lims' && unit.unit.endsWith('/ml') ? null : 'sample';
}

function proposePrep(injections: Injection[], answers: Answers): Prep {
  const unclear = injections.map(unclearFactorsOf).find((factors) => factors.length > 0);
  const questions: Prep['questions'] = {};
  if (unclear) {
    questions.applied = `The export gives ${listed(unclear)}, and does not show what its numbers already include.`;
    if (!answers.applied) return { ...NO_PREP, questions };
  }

  const isIncluded = (injection: Injection, factor: Factor) => {
    if (unclear) return answers.applied?.includes(factor);
    const stated = statedIn(injection, factor);
    return injection.applied[factor] === true && (stated === undefined || isRealFactor(stated));
  };
  const included = FACTORS.filter((factor) => injections.every((injection) => isIncluded(injection, factor)));
  const lacking = FACTORS.filter((factor) =>
    injections.some((injection) => !isIncluded(injection, factor) && !isGiven(injection, factor)),
  );
  const given = FACTORS.filter((factor) => !included.includes(factor) && !lacking.includes(factor));

  const amount = injections.find(({ factors }) => !factors.mass && isRealFactor(factors.sampleAmount));
  if (amount && !included.includes('mass')) {
    questions.sampleAmountUnit = `The export gives a sample amount of ${amount.factors.sampleAmount}, with no unit.`;
  }
  return { questions, included, given, lacking };
}

function unclearFactorsOf(injection: Injection): string[] {
  const { multiplier } = injection.factors;
  const unclear = FACTORS.filter(
    (factor) => injection.applied[factor] === undefined && isRealFactor(statedIn(injection, factor)),
  ).map((factor) => `a ${FACTOR_WORDS[factor]} of ${statedIn(injection, factor)}`);
  return isRealFactor(multiplier) ? [...unclear, `a multiplier of ${multiplier}`] : unclear;
}

/** A mass or volume of 1 is what software writes where none was entered. */
function isGiven(injection: Injection, factor: Factor): boolean {
  const stated = statedIn(injection, factor);
  if (stated === undefined || decimal(stated).lte(0)) return false;
  return factor === 'dilution' || !decimal(stated).eq(1) || injection.typedOnes?.includes(factor) === true;
}

function statedIn({ factors }: Injection, factor: Factor): string | undefined {
  return factor === 'mass' ? (factors.mass ?? factors.sampleAmount) : factors[factor];
}
