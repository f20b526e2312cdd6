import { CATEGORY_NAMES, type Category, categoryLabel } from '../../../shared/lims/categories.ts';
import type { Block } from '../table/blocks.ts';
import { filledCells, type Row } from '../table/cells.ts';
import { isLabel } from '../table/columns.ts';

/** Words that mean a test wherever they stand. "Solvent" and "DNA" do not, on a sheet about extracting. */
const TELLING_WORDS: [Category, RegExp][] = [
  ['cannabinoids', /\b(potency|cannabinoids?)\b/],
  ['terpenes', /\b(terpenes?|terps?|terpenoids?)\b/],
  ['metals', /\bmetals?\b/],
  ['pesticides', /\b(pesticides?|pests?)\b/],
  ['mycotoxins', /\b(mycotoxins?|mycos?)\b/],
  ['solvents', /\bresidual solvents?\b/],
  ['microbials', /\b(microbials?|microbiology|microbiological)\b/],
];
const TEST_KEY = /^(tests?|category|analysis|assay|panel)\s*(:|$)/i;

/** The categories of a cell such as `Pesticides & mycotoxins`. Null unless every part of it is understood. */
export function categoriesNamed(text: string): Category[] | null {
  const parts = text.split(/[,;/&+]|\band\b/i).filter((part) => part.trim());
  const found = parts.map((part): Category[] => {
    const named = CATEGORY_NAMES.filter(
      (name) => isLabel(name, part, `${part}s`) || isLabel(part, categoryLabel(name)),
    );
    return named.length > 0 ? named : categoriesMentioned(part);
  });
  return found.length > 0 && found.every((part) => part.length > 0)
    ? [...new Set(found.flat())].sort()
    : null;
}

/** The test that a block's tab or title names. The nearest title wins over the tab, which may hold several. */
export function categoriesInTitle({ above, header }: Block): Category[] | null {
  const tab = header.sheet ?? '';
  const found = [...above.map(categoriesInRow), categoriesNamed(tab) ?? categoriesMentioned(tab)];
  return found.find((categories) => categories.length > 0) ?? null;
}

function categoriesInRow(row: Row): Category[] {
  const texts = filledCells(row).map(({ text }) => text);
  const key = texts.findIndex((text) => TEST_KEY.test(text));
  if (key >= 0)
    return categoriesNamed(texts[key]?.replace(TEST_KEY, '').trim() || texts[key + 1] || '') ?? [];
  // A row with figures is the last of the block above.
  return texts.slice(1).some((text) => /^[\d.,]+$/.test(text)) ? [] : categoriesMentioned(texts[0] ?? '');
}

function categoriesMentioned(text: string): Category[] {
  const words = text.toLowerCase().replace(/[^\p{L}]+/gu, ' ');
  return TELLING_WORDS.flatMap(([category, pattern]) => (pattern.test(words) ? [category] : [])).sort();
}
