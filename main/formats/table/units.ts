import { isDeepStrictEqual } from 'node:util';
import { decimal, toPlain } from '../../../shared/decimal.ts';
import { parseInstrumentUnit } from '../../../shared/instrument-units.ts';

const GRAMS: [RegExp, string][] = [
  [/^(g|gm|grams?)$/i, '1'],
  [/^(mg|milligrams?)$/i, '0.001'],
  [/^[uµμ]g$/i, '0.000001'],
  [/^kg$/i, '1000'],
];

const MILLILITRES: [RegExp, string][] = [
  [/^(ml|cc|cm[3³]|millilit(re|er)s?)$/i, '1'],
  [/^[uµμ]l$/i, '0.001'],
  [/^(l|lit(re|er)s?)$/i, '1000'],
];

export function gramsIn(unit: string): string | undefined {
  return scaleIn(GRAMS, unit);
}

export function millilitresIn(unit: string): string | undefined {
  return scaleIn(MILLILITRES, unit);
}

function scaleIn(scales: [RegExp, string][], unit: string): string | undefined {
  return scales.find(([pattern]) => pattern.test(unit.replace(/[ .]/g, '')))?.[1];
}

/** Whether the text is a unit of concentration, mass or volume. */
export function isUnit(text: string): boolean {
  return Boolean(parseInstrumentUnit(text) ?? gramsIn(text) ?? millilitresIn(text));
}

/** What turns one concentration of a solution into another, as 0.001 does µg/L into ppm. */
export function scaleBetween(from: string, to: string): string | undefined {
  if (sameUnit(from, to)) return '1';
  const [first, second] = [from, to].map((text) => {
    const unit = parseInstrumentUnit(text);
    return unit?.kind === 'per-volume' || unit?.kind === 'parts' ? unit.scale : undefined;
  });
  return first && second && toPlain(decimal(first).dividedBy(second));
}

/** True for two spellings of one unit, and for equals such as µg/mL and mg/L. */
export function sameUnit(first: string, second: string): boolean {
  if (first === second) return true;
  const parsed = parseInstrumentUnit(first);
  return parsed !== null && isDeepStrictEqual(parsed, parseInstrumentUnit(second));
}

/** A unit in a cell of its own may stand in brackets. */
export function withoutBrackets(text: string): string {
  return text.replace(/^[([](.*)[)\]]$/, '$1');
}
