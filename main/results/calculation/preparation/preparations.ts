import { suffixRulesOf } from '../../../../shared/method.ts';
import type { PrepEntry } from '../../../../shared/prep.ts';
import type { InstrumentSettings } from '../../../../shared/settings.ts';
import { type NameParts, readSuffixes } from '../../../../shared/suffixes.ts';
import type { StoredInjection } from '../../../store/injections.ts';
import { foldName } from '../../../store/mirror.ts';
import type { CalculationInput } from '../input.ts';

export interface NamedInjection extends StoredInjection {
  name: NameParts;
  /** Its names disagree, or seem to say something that no suffix rule explains. */
  isNameUnclear: boolean;
}

export interface NamedEntry extends Omit<PrepEntry, 'name'> {
  name: NameParts;
}

/** How a prep sheet's column may say "the first". */
const FIRST_PREPARATION = /^(1|a|first|original|initial|sample)$/;

const HINT_OF_A_SUFFIX = /\d ?x( |$)|(^| )x ?\d|\d:\d|(^| )(dil|dup|spike|spk|(msd?|df) ?\d*( |$))/i;

export function nameInjection(
  injection: StoredInjection,
  instrument: InstrumentSettings,
  sampleIds: string[],
): NamedInjection {
  const { sample, sampleId } = injection.data;
  const inName = readName(sample, instrument, sampleIds);
  const inId = readName(sampleId ?? '', instrument, sampleIds);
  // A Sample ID that only repeats the ID must not drown what the name adds to it, nor the other way round.
  const [leading, other] = inId.isId && !inName.isId ? [inId, inName] : [inName, inId];
  const name = {
    base: leading.base,
    isId: leading.isId && (leading.dilution !== null || other.dilution === null || other.isId),
    dilution: leading.dilution ?? other.dilution,
    preparation: leading.preparation || other.preparation,
    role: leading.role === 'sample' ? other.role : leading.role,
  };
  const differs = (first: string | null, second: string | null) =>
    Boolean(first && second && first !== second);
  const isNameUnclear =
    differs(inName.dilution, inId.dilution) ||
    differs(inName.preparation, inId.preparation) ||
    (instrument.suffixes !== undefined && [inName, inId].some((parts) => hasUnreadSuffix(parts, sampleIds)));
  return { ...injection, name, isNameUnclear };
}

function hasUnreadSuffix({ base, isId }: NameParts, sampleIds: string[]): boolean {
  const withoutIds = sampleIds.reduce((text, id) => text.replaceAll(foldName(id), ' '), foldName(base));
  return !isId && withoutIds !== foldName(base) && HINT_OF_A_SUFFIX.test(withoutIds.replace(/[_()+-]/g, ' '));
}

/** The rows of prep sheets that are this sample's. */
export function nameEntries({ instrument, sample }: CalculationInput): NamedEntry[] {
  return sample.prep.flatMap((entry) => {
    const name = readName(entry.name, instrument, sample.ids);
    if (!name.isId) return [];
    const inColumn = foldName(entry.preparation ?? '');
    const preparation = name.preparation || (FIRST_PREPARATION.test(inColumn) ? '' : inColumn.toUpperCase());
    return [{ ...entry, name: { ...name, preparation } }];
  });
}

function readName(name: string, instrument: InstrumentSettings, sampleIds: string[]): NameParts {
  const isId = (text: string) => sampleIds.some((id) => foldName(id) === foldName(text));
  return readSuffixes(name, suffixRulesOf(instrument), isId);
}
