import type { Proposal } from '../../shared/contract/first-run.ts';
import { CATEGORY_NAMES, type Category, categoryLabel } from '../../shared/lims/categories.ts';
import type { Compound } from '../../shared/lims/compounds.ts';
import { listed } from '../basics/listed.ts';
import { type CategoryIndex, indexCategory } from '../results/analytes/category-index.ts';
import { matchName } from '../results/analytes/match-name.ts';

interface Fit {
  category: Category;
  labels: string[];
}

/** One stray name, such as the solvent's peak in a run of terpenes, does not make a second test. */
const FEWEST_FOR_ANOTHER = 2;
/** These bound the work, and no method comes near them. */
const MOST_LABELS = 500;
const LONGEST_LABEL = 200;

const indexesByList = new WeakMap<readonly Compound[], CategoryIndex[]>();

/** The categories under which the LIMS lists the labels, where that leaves no doubt. */
export function proposeCategories(allLabels: string[], compounds: readonly Compound[]): Proposal['category'] {
  const labels = allLabels.slice(0, MOST_LABELS);
  const ask = (evidence: string) => ({ value: null, evidence });
  if (compounds.length === 0) return ask('The LIMS’s list of compounds has not arrived yet.');
  const [best, ...others] = fitsOf(labels, compounds);
  if (!best) return ask('The LIMS lists none of the export’s labels under any test.');

  const rival = others.find((other) => best.labels.every((label) => other.labels.includes(label)));
  if (rival) {
    return ask(
      `The labels fit ${categoryLabel(best.category)} and ${categoryLabel(rival.category)} equally.`,
    );
  }

  const chosen = [best];
  for (const other of others) {
    // A label that two of an instrument's categories list could not be mapped.
    const overlaps = chosen.some((fit) => fit.labels.some((label) => other.labels.includes(label)));
    if (!overlaps && other.labels.length >= FEWEST_FOR_ANOTHER) chosen.push(other);
  }
  const counts = listed(chosen.map((fit) => `${fit.labels.length} under ${categoryLabel(fit.category)}`));
  const evidence = `The export has ${labels.length === 1 ? 'one label' : `${labels.length} labels`}. The LIMS lists ${counts}.`;
  const covered = chosen.flatMap((fit) => fit.labels).length;
  if (covered * 2 < labels.length) return ask(`${evidence} That is too few to go by.`);
  return { value: chosen.map(({ category }) => category), evidence };
}

/** Best first. */
function fitsOf(labels: string[], compounds: readonly Compound[]): Fit[] {
  const indexes =
    indexesByList.get(compounds) ?? CATEGORY_NAMES.map((name) => indexCategory(name, compounds));
  indexesByList.set(compounds, indexes);
  return indexes
    .map((index) => ({
      category: index.category,
      labels: labels.filter((label) => label.length <= LONGEST_LABEL && matchName(label, index).length > 0),
    }))
    .filter((fit) => fit.labels.length > 0)
    .sort((first, second) => second.labels.length - first.labels.length);
}
