import { parseInstrumentUnit } from '../../../shared/instrument-units.ts';
import type { Cell } from '../table/cells.ts';
import { isUnit } from '../table/units.ts';

const BRACKETED = /^(.*\S)\s*[([]([^()[\]]+)[)\]][*:]?$/;
const LAST_WORD = /^(.*?[^ _,])(?: in |[ _,]+)([^ _:]+):?$/;
const PERCENT_SIGN = /^(?:% ?(.+)|(.*[^ ]) ?%):?$/;
const UNKNOWN_UNIT = /^(pp[a-z]{1,2}|[µμumnp]M|[µμumnpk]?(g|mol)\/\S+|% ?[a-z]{1,3})$/i;
/** What a balance reports in place of moisture content, as opposed to a name such as `%THC`. */
const DRYING_MODE = /^% ?(DC|AM|AD)$/i;

export interface SplitHeading {
  label: string;
  unit?: string;
}

/** Also true for a unit that cannot be converted, such as ppt, which must hold a result and not be passed over. */
export function looksLikeUnit(text: string): boolean {
  return isUnit(text) || UNKNOWN_UNIT.test(text);
}

/** Takes a unit off the end. The "total" of `THC (total)` and the G of `Aflatoxin G` are part of the name. */
export function splitHeading(text: string): SplitHeading {
  const [, beforeBracket = '', bracketed = ''] = BRACKETED.exec(text) ?? [];
  if (looksLikeUnit(bracketed.trim())) return { label: beforeBracket, unit: bracketed.trim() };
  const [, beforeWord = '', word = ''] = LAST_WORD.exec(text) ?? [];
  if (parseInstrumentUnit(word) || UNKNOWN_UNIT.test(word)) return { label: beforeWord, unit: word };
  if (isUnit(text) || DRYING_MODE.test(text)) return { label: text, unit: text };
  const [, afterSign, beforeSign] = PERCENT_SIGN.exec(text) ?? [];
  const label = afterSign ?? beforeSign;
  return label ? { label, unit: '%' } : { label: text.replace(/ ?:$/, '') };
}

/** Whatever a factor's heading has in brackets is its unit, so that `Volume (gal)` is never read as mL. */
export function factorUnit(heading: string): string | undefined {
  const word = LAST_WORD.exec(heading)?.[2] ?? '';
  return BRACKETED.exec(heading)?.[2]?.trim() ?? (isUnit(word) ? word : undefined);
}

/**
 * An amount with its unit. A layout's fixed unit is set beside the file's own, never over it, so that
 * the two hold the result where they disagree.
 */
export function withUnit(amount: Cell, inFile: Cell | undefined, fixed: string | undefined) {
  if (inFile?.text && !/^-+$/.test(inFile.text)) {
    return { amount: { ...amount, headingUnit: amount.headingUnit ?? fixed }, unit: inFile };
  }
  return { amount, unit: fixed ? { text: fixed, row: amount.row, column: amount.column } : undefined };
}
