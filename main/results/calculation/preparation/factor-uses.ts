import { decimal } from '../../../../shared/decimal.ts';
import type { PrepField } from '../../../../shared/prep.ts';
import type { Factor } from '../../../../shared/readings.ts';
import type { FactorUse } from '../../../../shared/workings.ts';
import { listed } from '../../../basics/listed.ts';
import type { HoldList } from '../hold-list.ts';
import {
  agree,
  type Claim,
  claimsOn,
  describeClaim,
  enteredInFile,
  entriesOf,
  FACTOR_WORDS,
  inFile,
  isRealFactor,
  type PrepSources,
} from './claims.ts';
import { isIncluded } from './included.ts';

/** A factor's value and source. It is `disputed` where its sources disagree, and then has no value. */
export type Use = FactorUse & { disputed?: Claim[] };

/** What was typed for the injection comes first, then what the other sources agree on, then the default. */
export function useOf(factor: Factor, sources: PrepSources): Use {
  const { injection, instrument } = sources;
  const { data, name } = injection;
  const claimed = claimedUse(factor, sources);
  const fallback = factor === 'mass' ? undefined : instrument[factor];
  const use = (source: Use['source'], value: string | null = null) => ({
    ...about(factor, sources),
    source,
    value,
  });

  if (isIncluded(factor, sources)) {
    const stated = factor === 'dilution' ? data.factors.dilution : enteredInFile(factor, data, instrument);
    return use('included', stated ?? claimed?.value ?? fallback);
  }
  if (claimed?.source === 'typed') return claimed;
  // In "Gummy 10x" the suffix may be a product's name, so another source must bear it out.
  const isDoubtful =
    factor === 'dilution' && name.dilution && !decimal(name.dilution).eq(claimed?.value ?? 0);
  if (isDoubtful && !claimed?.disputed) return use('missing');
  if (claimed) return claimed;
  if (fallback) return use('instrument', fallback);
  const isUndiluted = factor === 'dilution' && decimal(inFile(factor, data, instrument) ?? 0).eq(1);
  return isUndiluted ? use('file', '1') : use('missing');
}

export function claimedUse(field: PrepField, sources: PrepSources): Use | undefined {
  const typed = sources.injection.prep[field];
  const claims: Claim[] = typed ? [{ source: 'typed', value: typed }] : claimsOn(field, sources);
  const [first] = claims;
  if (!first) return undefined;
  return agree(claims)
    ? { ...about(field, sources), ...first }
    : { ...about(field, sources), source: 'missing', value: null, disputed: claims };
}

function about(factor: PrepField, { injection }: PrepSources) {
  return { injectionId: injection.id, factor };
}

/** Holds for each factor that is disputed or missing, and for a sheet's row that could not be read. */
export function doubtUses(uses: Use[], sources: PrepSources, holds: HoldList): boolean {
  const { id, data } = sources.injection;
  const unread = entriesOf(sources).filter(({ problem }) => problem);
  const isAllTyped = uses.every(({ source }) => source === 'typed' || source === 'included');
  for (const { problem, row } of isAllTyped ? [] : unread) {
    const factors = uses.filter(({ source }) => source !== 'included').map(({ factor }) => factor);
    holds.raise({
      code: 'conflicting-prep',
      about: `${id} ${row.sheet} ${row.at}`,
      message: `${row.sheet} (${row.at}): ${problem} Correct the sheet, or type the prep of "${data.sample}".`,
      remedies: [{ kind: 'enter-prep', injectionId: id, factors }],
    });
  }

  for (const { factor, disputed } of uses) {
    if (!disputed) continue;
    holds.raise({
      code: 'conflicting-prep',
      about: `${id} ${factor}`,
      message: `The ${FACTOR_WORDS[factor]} of "${data.sample}" is ${listed([...new Set(disputed.map(describeClaim))])}. Type the right one.`,
      remedies: [{ kind: 'enter-prep', injectionId: id, factors: [factor] }],
    });
  }

  const missing = uses.filter(({ source, disputed }) => source === 'missing' && !disputed);
  if (missing.length > 0 && unread.length === 0) doubtMissing(missing, uses, sources, holds);
  return uses.some(({ source }) => source === 'missing') || (unread.length > 0 && !isAllTyped);
}

function doubtMissing(missingUses: Use[], uses: Use[], { injection }: PrepSources, holds: HoldList): void {
  const { id, data, name } = injection;
  const missing = missingUses.map(({ factor }) => factor);
  const sentences = [
    `The export gives no usable ${listed(missing.map((factor) => FACTOR_WORDS[factor]))} for "${data.sample}", and no prep sheet does.`,
  ];
  if (missing.includes('mass') && isRealFactor(data.factors.sampleAmount)) {
    sentences.push(
      `Its sample amount, ${data.factors.sampleAmount}, has no unit; the instrument's settings can give one.`,
    );
  }
  if (missing.includes('dilution') && name.dilution) {
    sentences.push(`Its name may mean a dilution of ${name.dilution}, but the rest of it is no sample's ID.`);
  }
  const dilution = uses.find(({ factor, source }) => factor === 'dilution' && source === 'included')?.value;
  if (isRealFactor(dilution)) {
    sentences.push(
      `Its numbers include a dilution of ${dilution}; if that covers mass and volume, mark them as included.`,
    );
  }
  holds.raise({
    code: 'missing-prep',
    about: String(id),
    message: sentences.join(' '),
    remedies: [{ kind: 'enter-prep', injectionId: id, factors: missing }, { kind: 'set-applied' }],
  });
}
