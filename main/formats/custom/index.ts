import type { Layout, LayoutDraft } from '../../../shared/layout.ts';
import type { ParsedExport, ParseOptions } from '../../../shared/readings.ts';
import { UserError } from '../../basics/errors.ts';
import type { Table } from '../table/cells.ts';
import { endsInFigure } from '../table/cut-short.ts';
import type { Reader } from '../table/draft.ts';
import { interpret } from '../table/interpret.ts';
import { bestFit, closestOf, type Fit, misfitOf } from './fit.ts';
import { isNear } from './match.ts';
import { readReport } from './read-report.ts';
import { readTable } from './read-table.ts';

const LEAST_SHARE_FOR_HINT = 1 / 3;

interface Read {
  parsed: ParsedExport;
  unfinished: boolean;
}

/** What the layouts make of a file that none of them reads. */
interface Unread {
  /** Why the likeliest does not fit, to say if no built-in reader knows the file either. */
  hint?: string;
}

/**
 * Reads a file with the layout that fits it. One that nearly fits refuses the file, since a built-in
 * reader could take another column for the one that was renamed.
 */
export function readTaught(layouts: Layout[], tables: Table[], options: ParseOptions): Read | Unread {
  const fits = layouts.flatMap((layout) => bestFit(layout, tables) ?? []);
  const chosen = closestOf(fits.filter((fit) => !misfitOf(fit)));
  if (chosen) {
    const parsed = readFit(chosen, chosen.layout.name, options);
    return { parsed, unfinished: !chosen.layout.typedByHand && endsInFigure(chosen.table, parsed) };
  }

  const [likeliest] = fits.sort((a, b) => b.likeness.share - a.likeness.share);
  if (!likeliest || likeliest.likeness.share < LEAST_SHARE_FOR_HINT) return {};
  const hint = `The file does not fit the layout "${likeliest.layout.name}". ${misfitOf(likeliest)}`;
  if (isNear(likeliest.likeness)) throw new UserError(hint);
  return { hint };
}

export function readFit({ layout, table }: Fit, name: string, options: ParseOptions): ParsedExport {
  if (table.damage) throw new UserError(table.damage);
  return interpret(readerOf(layout, name), table, options);
}

function readerOf(layout: LayoutDraft, name: string): Reader {
  return {
    id: `custom:${name}`,
    name: `the layout "${name}"`,
    conventions: { typedByHand: layout.typedByHand },
    read: (table, warn) =>
      layout.shape === 'report' ? readReport(layout, table) : readTable(layout, table, warn),
  };
}
