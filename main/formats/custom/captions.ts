import { type LayoutDraft, labelsTaught, type Taught } from '../../../shared/layout.ts';
import { UserError } from '../../basics/errors.ts';
import { addressOf, describeRow, type Row } from '../table/cells.ts';
import { findLabels, type Labelled } from './labels.ts';

/** What the labels outside a sheet's tables say of each table, and the rows that they are in. */
export function findCaptions(layout: LayoutDraft, rows: Row[], headers: Row[], delimiter: string | null) {
  const taught = headers.length > 0 ? labelsTaught(layout) : [];
  const byHeader = new Map<Row, Labelled[]>(headers.map((header) => [header, []]));
  const { matches } = findLabels(
    rows.filter((row) => !byHeader.has(row)),
    taught,
    delimiter,
  );

  for (const one of taught) {
    const labels = matches.filter(({ text }) => text === one.text);
    const isShared = labels.length === 1 && (headers.length === 1 || canBeShared(one, layout));
    for (const [index, header] of headers.entries()) {
      const label = labels[isShared ? 0 : index];
      const at = label?.cell.row.number ?? 0;
      const isAbove = at < header.number && at > (headers[index - 1]?.number ?? 0);
      if (!label || !(isShared || isAbove)) {
        throw new UserError(
          `The table at ${describeRow(header)} has no "${one.text}" above it. Export the file again with that line, or edit the layout.`,
        );
      }
      byHeader.get(header)?.push(label);
    }
    const spare = labels[headers.length];
    if (spare) {
      throw new UserError(
        `"${one.text}" is there again in cell ${addressOf(spare.cell)}, with no headings under it. Export the file again with headings over each table.`,
      );
    }
  }
  return { byHeader, rows: new Set(matches.map(({ cell }) => cell.row)) };
}

/** Where each table is one sample's or one analyte's, a table that lost its label must not take another's. */
function canBeShared({ role }: Taught, { beside }: LayoutDraft): boolean {
  return role === 'date' || role === 'time' || (beside.sample === undefined && beside.analyte === undefined);
}
