import { parseInstrumentUnit } from '../../../shared/instrument-units.ts';
import type { LimitTable } from '../../../shared/limits.ts';
import { CATEGORIES, CATEGORY_NAMES, type Category } from '../../../shared/lims/categories.ts';
import type { LimsUnit } from '../../../shared/lims/units.ts';
import { labelKey } from '../table/columns.ts';

// What people write in a table of limits, and what it means.

const OTHER_CATEGORY_NAMES: [RegExp, Category][] = [
  [/^(heavymetals?|elementalimpurities)$/, 'metals'],
  [/^residualpesticides?$|^pesticideresidues?$/, 'pesticides'],
  [/^residualsolvents?((and|or)processingchemicals?)?$/, 'solvents'],
  [/^(microbiology|microbiological|microbialimpurities|microbes)$/, 'microbials'],
  [/^potency$/, 'cannabinoids'],
  [/^foreignmaterial$/, 'foreign_matter'],
  [/^moisturecontent$/, 'moisture'],
];

export function categoryFrom(text: string): Category | undefined {
  const key = labelKey(text);
  return (
    CATEGORY_NAMES.find((name) => [key, `${key}s`].includes(labelKey(CATEGORIES[name].label))) ??
    OTHER_CATEGORY_NAMES.find(([pattern]) => pattern.test(key))?.[1]
  );
}

/** By their size in ppm. A unit with no equal in the LIMS is not converted, as that would change its decimals. */
const MASS_FRACTIONS: Record<string, LimsUnit> = { '0.001': 'ppb', '1': 'ppm', '1000': 'mg/g', '10000': '%' };
const MG_PER_ML = '1000';

export function unitFrom(text: string): LimsUnit | undefined {
  const unit = parseInstrumentUnit(text.replace(/ per /i, '/').replace(/\/ ?package$/i, '/container'));
  if (!unit) return undefined;
  if (unit.kind === 'lims') return unit.unit;
  if (unit.kind === 'per-volume') return unit.scale === MG_PER_ML ? 'mg/ml' : undefined;
  return MASS_FRACTIONS[unit.scale];
}

/** Also true of a unit that is not known, which must not be taken for part of a name. */
export function looksLikeUnit(text: string): boolean {
  return (
    parseInstrumentUnit(text) !== null || /^pp[a-z]\b|^%|^([mnpuµμ]?g|mcg|cfu|mpn) ?(\/|per )/i.test(text)
  );
}

/** "<LOQ" is not among them: it allows a trace. */
const ANY_DETECTION_WORDS =
  /^(nd|(not|non|none)detect(ed|able)?|anydetection|nodetection|absent|negative|zerotolerance)((in|per)?\d+(g|grams?))?$/;

export function meansAnyDetection(text: string): boolean {
  return ANY_DETECTION_WORDS.test(labelKey(text)) || /^< ?LOD$/i.test(text);
}

/** "None" is not among them: it may as well mean that none is allowed. */
export function meansNoLimit(text: string): boolean {
  return /^[-–—]+$/.test(text) || /^(na|notapplicable|nolimit|exempt|notrequired)$/.test(labelKey(text));
}

/** A sign may say what fails or what passes. For an upper limit, both come to the same. */
export function comparatorFrom(text: string): LimitTable['comparator'] | undefined {
  const words = text.toLowerCase().replace(/[ _-]/g, '');
  if (/^(>|<=|≤|above|over|greaterthan|exceeds|max|maximum|nmt|notmorethan)$/.test(words)) return 'above';
  if (/^(>=|≥|<|atorabove|atorover|greaterthanorequalto|lessthan)$/.test(words)) return 'at-or-above';
  return undefined;
}

export function withoutFootnoteMark(text: string): string {
  return text.replace(/ ?[*†‡]{1,4}$/, '');
}
