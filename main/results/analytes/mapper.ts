import { type Category, categoryLabel } from '../../../shared/lims/categories.ts';
import type { Compound } from '../../../shared/lims/compounds.ts';
import { categoriesOf, type InstrumentSettings } from '../../../shared/settings.ts';
import { remember } from '../remember.ts';
import { type CategoryIndex, indexCategory } from './category-index.ts';
import { readElementLabel } from './elements.ts';
import { matchName } from './match-name.ts';
import { isTotal, suggestKeys } from './suggest.ts';

export type Mapping =
  /** `compound` is the main key, never a synonym. */
  | { kind: 'compound'; category: Category; compound: Compound }
  | { kind: 'left-out' }
  /** `reason` is a sentence for the analyst, and `suggestions` are up to five keys. */
  | { kind: 'unknown'; reason: string; suggestions: string[] };

type MappingSettings = Pick<InstrumentSettings, 'category' | 'analytes' | 'onlyListedAnalytes'>;
type Analytes = MappingSettings['analytes'];

/** It remembers what it has seen, so settings are to be replaced, never changed in place. */
export type AnalyteMapper = (label: string, instrument: MappingSettings) => Mapping;

interface Fit {
  category: Category;
  compound: Compound;
}

/** Far longer than any name. A longer label is not worth the time to compare. */
const MAX_LABEL_LENGTH = 200;
const MAX_REMEMBERED = 10_000;
const WAY_OUT = 'Choose its compound, or leave it out.';

/** Maps a file's labels to the LIMS's compounds: as the instrument lists them, or by name if certain. */
export function createAnalyteMapper(compounds: readonly Compound[]): AnalyteMapper {
  const indexes = new Map<Category, CategoryIndex>();
  const looseLists = new WeakMap<Analytes, Map<string, Set<string | null>>>();
  const mappings = new Map<string, Mapping>();

  const indexOf = (category: Category) =>
    remember(indexes, category, () => indexCategory(category, compounds));

  function listedKeys(label: string, analytes: Analytes): (string | null)[] {
    if (Object.hasOwn(analytes, label)) return [analytes[label] ?? null];
    const looseList = remember(looseLists, analytes, () => indexLoosely(analytes));
    return looseList.size === 0 ? [] : [...(looseList.get(loosely(label)) ?? [])];
  }

  return (label, instrument) => {
    const listed = listedKeys(label, instrument.analytes);
    const [key] = listed;
    if (listed.length > 1) {
      const reason = `The instrument's list of analytes has "${label}" in several spellings, which disagree.`;
      const keys = listed.filter((candidate) => candidate !== null);
      return unknown(`${reason} ${WAY_OUT}`, suggestKeys('', [], keys));
    }
    if (key === null || (key === undefined && instrument.onlyListedAnalytes)) return { kind: 'left-out' };

    if (mappings.size >= MAX_REMEMBERED) mappings.clear();
    return remember(mappings, JSON.stringify([label, key, instrument.category]), () => {
      const categories = categoriesOf(instrument).map(indexOf);
      return key === undefined ? mapByName(label, categories) : mapAsListed(label, key, categories);
    });
  };
}

function mapAsListed(label: string, key: string, indexes: CategoryIndex[]): Mapping {
  const fits = indexes.flatMap(({ category, byKey }) => {
    const compound = byKey.get(key);
    return compound ? [{ category, compound }] : [];
  });
  if (fits.length > 0) return mapFits(label, fits, indexes);
  const reason = `"${label}" is set to "${key}", which the LIMS does not list under ${namesOf(indexes, 'or')}.`;
  return unknown(`${reason} ${WAY_OUT}`, suggestKeys(key, indexes));
}

function mapByName(label: string, indexes: CategoryIndex[]): Mapping {
  const reason = `"${label}" is not a name that the LIMS lists under ${namesOf(indexes, 'or')}. ${WAY_OUT}`;
  if (label.length > MAX_LABEL_LENGTH) return unknown(reason, []);

  const fits = indexes.flatMap((index) =>
    matchName(label, index).map((compound) => ({ category: index.category, compound })),
  );
  if (fits.length > 0) return mapFits(label, fits, indexes);
  return unknown(explainNearMiss(label) ?? reason, suggestKeys(label, indexes));
}

function mapFits(label: string, fits: Fit[], indexes: CategoryIndex[]): Mapping {
  const [only] = fits;
  if (only && fits.length === 1) return { kind: 'compound', ...only };

  const keys = [...new Set(fits.map(({ compound }) => compound.name))];
  const reason =
    keys.length > 1
      ? `"${label}" could be ${keys.join(' or ')}. ${WAY_OUT}`
      : `"${label}" is listed under both ${namesOf(fits, 'and')}. ` +
        'Give the instrument only one of these categories, or leave it out.';
  return unknown(reason, suggestKeys(label, indexes, keys));
}

/** For labels whose likeliest suggestion would be the wrong choice, or needs thought. */
function explainNearMiss(label: string): string | null {
  if (/^\s*thc\s*$/i.test(label)) return `"${label}" does not say which THC it is. ${WAY_OUT}`;
  if (isTotal(label)) {
    return `"${label}" looks like a total, which must not be sent as one of its parts. ${WAY_OUT}`;
  }
  if (/[a-z][ -]d\d+\s*$|\bistd\b/i.test(label)) {
    return `"${label}" looks like an internal standard. If it is, leave it out; if not, choose its compound.`;
  }
  if (/^\s*(ic|iac|ipc|scc|internal control)(?![a-z])/i.test(label)) {
    return `"${label}" looks like an internal control, which is not a result. If it is, leave it out.`;
  }
  if (readElementLabel(label)?.helperMass) {
    return `"${label}" looks like a mass that is measured only to correct another. If it is, leave it out.`;
  }
  return null;
}

function unknown(reason: string, suggestions: string[]): Mapping {
  return { kind: 'unknown', reason, suggestions };
}

function namesOf(places: { category: Category }[], conjunction: 'and' | 'or'): string {
  return places.map(({ category }) => categoryLabel(category)).join(` ${conjunction} `);
}

function loosely(label: string): string {
  return label.trim().replace(/\s+/g, ' ').toLowerCase();
}

function indexLoosely(analytes: Analytes): Map<string, Set<string | null>> {
  const keysByLabel = new Map<string, Set<string | null>>();
  for (const [label, key] of Object.entries(analytes)) {
    remember(keysByLabel, loosely(label), () => new Set<string | null>()).add(key);
  }
  return keysByLabel;
}
