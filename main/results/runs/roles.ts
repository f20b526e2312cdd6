import { CONTROL_KINDS, type ControlKind, type QcSettings, USUAL_QC_NAMES } from '../../../shared/qc.ts';
import type { Injection } from '../../../shared/readings.ts';
import { remember } from '../remember.ts';

/** Such a blank cleans the instrument or sets its zero, and is not judged. */
const NOT_A_CHECK = ['cal', 'calib', 'calibration', 'rinse', 'wash', 'solvent', 'std', 'standard'];
const SPIKED = ['spike', 'spiked', 'spk', 'fortified'];
/** These belong to a sample, whose order may not have come yet. */
const OF_A_SAMPLE = ['dup', 'duplicate', 'ms', 'msd', ...SPIKED];

/** Each name of a run is tried against every word of these lists, whenever the run is looked at. */
const knownWords = new Map<string, string>();
const MOST_REMEMBERED = 2000;

/** The control that a name says an injection is. */
export function controlNamed(name: string, { names, notChecks = [] }: QcSettings): ControlKind | null {
  if (hasWord(name, notChecks)) return null;
  const kind = CONTROL_KINDS.find((candidate) =>
    hasWord(name, names[candidate] ?? USUAL_QC_NAMES[candidate]),
  );
  if (kind !== 'blank') return kind ?? null;
  if (hasWord(name, SPIKED)) return 'lcs';
  return !names.blank && hasWord(name, NOT_A_CHECK) ? null : kind;
}

/** What the export types as a blank or QC is judged whatever its name, the latter as an LCS. */
export function controlOf(
  { name, kind, kindFrom }: Pick<Injection, 'kind' | 'kindFrom'> & { name: string },
  qc: QcSettings,
): ControlKind | null {
  const named = controlNamed(name, qc);
  if (named || hasWord(name, [...(qc.notChecks ?? []), ...NOT_A_CHECK, ...OF_A_SAMPLE])) return named;
  if (kind === 'blank' && kindFrom === 'file') return 'blank';
  return kind === 'qc' && (kindFrom === 'file' || /^qc/i.test(name)) ? 'lcs' : null;
}

/** It checks a calibration, and so bears on all that the calibration is used for. */
export function isIcv(name: string): boolean {
  return hasWord(name, ['ICV']);
}

/** Names go by whole words: `CCV-1` and `CCV2` have `CCV`, but `MBX` has no `MB`. */
function hasWord(name: string, texts: string[]): boolean {
  const words = wordsOf(name);
  return texts.some((text) => wordsOf(text).trim() !== '' && words.includes(wordsOf(text)));
}

function wordsOf(text: string): string {
  if (knownWords.size >= MOST_REMEMBERED) knownWords.clear();
  return remember(
    knownWords,
    text,
    () => ` ${(text.toLowerCase().match(/\p{L}+|\p{N}+/gu) ?? []).join(' ')} `,
  );
}
