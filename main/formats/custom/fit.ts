import { headingsTaught, type Layout, type LayoutDraft, labelsTaught } from '../../../shared/layout.ts';
import { UserError } from '../../basics/errors.ts';
import type { Sheet, Table } from '../table/cells.ts';
import { alignedTable, findLabels } from './labels.ts';
import {
  createMatcher,
  type Header,
  isLiker,
  isWhole,
  type Likeness,
  likeliestHeader,
  quoted,
} from './match.ts';
import { missingHeadings } from './read-table.ts';
import { sheetsFor, upright, type View, viewsOf } from './views.ts';

/** The place in a file that is most like a layout. */
export interface Fit<Taught extends LayoutDraft = LayoutDraft> {
  layout: Taught;
  table: Table;
  sheet: Sheet;
  view: View;
  /** A report has no row of headings. */
  likeness: Likeness | Header;
}

/** The ways to split a file that a layout of this shape may read. */
export function tablesFor({ shape }: Pick<LayoutDraft, 'shape'>, tables: Table[]): Table[] {
  return shape === 'report' && tables[0] ? [...tables, ...alignedTable(tables[0])] : tables;
}

export function bestFit<Taught extends LayoutDraft>(
  layout: Taught,
  tables: Table[],
): Fit<Taught> | undefined {
  let best: Fit<Taught> | undefined;
  for (const table of tablesFor(layout, tables)) {
    const chosen = sheetsFor(layout, table);
    // The other sheets show whether a file that lacks the layout's sheet has only renamed it.
    for (const sheet of chosen.length > 0 ? chosen : table.sheets) {
      for (const { view, likeness } of placesIn(layout, sheet, table.delimiter)) {
        if (likeness && isLiker(likeness, best?.likeness)) best = { layout, table, sheet, view, likeness };
      }
    }
    if (best && isWhole(best.likeness)) break;
  }
  return best;
}

function placesIn(layout: LayoutDraft, sheet: Sheet, delimiter: string | null) {
  if (layout.shape === 'report') {
    return [{ view: upright(sheet.rows), likeness: findLabels(sheet.rows, labelsTaught(layout), delimiter) }];
  }
  const match = createMatcher(headingsTaught(layout));
  return viewsOf(layout, sheet, match).map((view) => ({ view, likeness: likeliestHeader(view.rows, match) }));
}

/** Why the layout cannot read the file, or undefined if it fits. */
export function misfitOf({ layout, table, view, likeness }: Fit): string | undefined {
  if (sheetsFor(layout, table).length === 0) {
    return `The workbook has no sheet named "${layout.sheet}". Rename the sheet, or edit the layout.`;
  }
  if (isWhole(likeness)) return undefined;
  return layout.shape === 'report'
    ? `The report has no ${quoted(likeness.missing)}. Export it again with every line, or edit the layout.`
    : missingHeadings(likeness, view);
}

/** Of several layouts that fit, the one that reads all that the others do, and more. */
export function closestOf(fits: Fit<Layout>[]): Fit<Layout> | undefined {
  const reads = ({ layout }: Fit) =>
    [...headingsTaught(layout), ...labelsTaught(layout)]
      .filter(({ role }) => role !== 'ignored')
      .map(({ role, text }) => `${role} ${text.toLowerCase()}`);
  const covers = (wider: string[], other: string[]) =>
    wider.length > other.length && other.every((one) => wider.includes(one));

  const closest = fits.find((fit) =>
    fits.every((other) => other === fit || covers(reads(fit), reads(other))),
  );
  if (closest || fits.length === 0) return closest;
  throw new UserError(
    `The layouts ${quoted(fits.map(({ layout }) => layout.name))} each fit the file, and could read it differently. Remove or edit one.`,
  );
}
