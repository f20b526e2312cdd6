import type { Role } from '../../../shared/layout.ts';
import { isAmountWord, isBlank } from '../table/amounts.ts';
import type { Cell, Content } from '../table/cells.ts';
import { labelKey } from '../table/columns.ts';
import { splitHeading } from './heading-units.ts';

/** The usual headings, folded by `labelKey`. For each role, the earlier pattern is the likelier. */
export const USUAL_HEADINGS: [Role, RegExp][] = [
  ['sample', /^(samples?|samplename|probe|probenname|muestra|échantillon)$/],
  ['sample', /^(sample|lab|lims|specimen)?(id|id1|code)$|^(sample|lab)(no|number|#)$/],
  ['sampleId', /^(sample|lab|lims)id$/],
  ['dataFile', /^(data)?file(name)?$/],
  ['peakType', /^peaktype$/],
  ['type', /^(sample|injection)?type$/],
  ['resultId', /^result(id|#|no|number)$/],
  ['date', /^(test|run|analysis|start)?date(time|andtime|acquired|analy[sz]ed|tested)?$|^timestamp$|^datum$/],
  ['time', /^(start)?time$/],
  ['mass', /^(sample)?(mass|weight|wt)$/],
  ['volume', /^(final|extract|extraction)?vol(ume)?$/],
  ['dilution', /^dil(ution)?(factor)?$|^df$/],
  ['analyte', /^(analyte|compound|component|element|parameter|peak)s?(name)?$/],
  ['analyte', /^name$/],
  ['amount', /^(final|end|test)(results?|amount|conc|concentration)$/],
  ['amount', /^(results?|amount|conc|concentration|value|content|reading)$/],
  ['amount', /^(reported|calc|calculated)(conc|concentration|amount|amt)/],
  ['unit', /^(result|amount|conc)?units?$|^uom$/],
  ['lod', /^(lod|mdl)$/],
  ['loq', /^l?loq$/],
];

/** Headings that name the only analyte of a meter or balance. */
export const SOLE_ANALYTES = [
  { analyte: 'Moisture', unit: undefined, pattern: /^%?(moisture(content)?|mc|lossondrying)$/ },
  { analyte: 'Water activity', unit: 'aw', pattern: /^(aw|wateractivity)$/ },
];

export function keyOf(heading: string): string {
  return labelKey(splitHeading(heading).label);
}

export function usualRole(heading: string): Role | undefined {
  const key = keyOf(heading);
  return USUAL_HEADINGS.find(([, pattern]) => pattern.test(key))?.[0];
}

/** Whether passing over such a column could change what the amounts mean. */
export function changesMeaning(heading: string): boolean {
  const roles: (Role | undefined)[] = ['unit', 'mass', 'volume', 'dilution'];
  return roles.includes(usualRole(heading)) || /dilut|multipl|^factor$/.test(keyOf(heading));
}

/** For a heading such as `CBN Area` or `CBN (LOQ)`, whose figures stand beside an amount and are none. */
export function isAboutAmount(heading: string): boolean {
  return /(?<![a-z])(area|height|counts|cps|intensity|l?lo[dq]|mdl|limit|r?sd|rt|recovery)(?![a-z])/i.test(
    heading,
  );
}

const FIGURE = /^[<>≤≥]?=? ?[-+−]?[.,]?\d[\d.,' ]*(e[-+]?\d+)? ?(%\D*|aw|pp[a-z]|[µμumn]?g(\/\S+)?)?$/i;

export function isFigure(cell: Content | undefined): boolean {
  return cell !== undefined && (cell.number !== undefined || FIGURE.test(cell.text));
}

/** A figure, or a word such as ND. */
export function isAmount(cell: Cell): boolean {
  return !isBlank(cell) && (isFigure(cell) || isAmountWord(cell));
}
