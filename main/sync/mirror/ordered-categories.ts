import { CATEGORIES, CATEGORY_NAMES, type Category } from '../../../shared/lims/categories.ts';

/** By the part of the abbreviation before any hyphen: PES-R and PES-A are both pesticides. */
const BY_ABBREVIATION = new Map<string, Category>([
  ['CAN', 'cannabinoids'],
  ['TER', 'terpenes'],
  ['SOL', 'solvents'],
  ['MIC', 'microbials'],
  ['PES', 'pesticides'],
  ['MYC', 'mycotoxins'],
  ['HVY', 'metals'],
  ['DNA', 'dna'],
  ['HOM', 'homogeneity'],
  // The LIMS spells it with a zero.
  ['H20', 'moisture'],
  ['WA', 'water_activity'],
  ['FMI', 'foreign_matter'],
]);

/** The category in which a test type's results go. Null for one that names none, such as "Other". */
export function categoryOfTestType(testType: {
  name?: string | null;
  abbreviation?: string | null;
}): Category | null {
  const [stem = ''] = (testType.abbreviation ?? '').toUpperCase().split('-');
  const name = testType.name?.trim().toLowerCase();
  return (
    BY_ABBREVIATION.get(stem) ??
    CATEGORY_NAMES.find((category) => CATEGORIES[category].label.toLowerCase() === name) ??
    null
  );
}
