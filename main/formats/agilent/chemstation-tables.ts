import { UserError } from '../../basics/errors.ts';
import { type Cell, describeRow, type Row } from '../table/cells.ts';
import { findColumns, headingsOf, type Labels } from '../table/columns.ts';
import type { Conventions } from '../table/draft.ts';
import type { Line, RuledTable } from '../table/fixed-width.ts';

export const END_OF_REPORT = /^ *\*\*\* End of Report \*\*\*/i;
export const UNNAMED_PEAK = '?';

export const PRINTED_CONVENTIONS: Conventions = { noPeak: /^-$/, zeroIsNoPeak: true };

export function columnsOf<Field extends string>({ header }: RuledTable, labels: Labels<Field>) {
  return findColumns(headingsOf(header), labels);
}

/** Each page names the data file again, so a report runs on until another is named or its end mark has passed. */
export function cutIntoReports(lines: Line[], dataFile: RegExp, endMark: RegExp): Line[][] {
  const reports: Line[][] = [];
  let open: string | undefined;
  for (const line of lines) {
    const path = dataFile.exec(line.text)?.[1];
    if (path !== undefined && path !== open) reports.push([]);
    open = endMark.test(line.text) ? undefined : (path ?? open);
    reports.at(-1)?.push(line);
  }
  return reports;
}

/** The last part of a path. A data "file" is a folder, so the path may end in a backslash. */
export function fileName(path: Cell): Cell {
  return { ...path, text: path.text.split('\\').findLast(Boolean) ?? '' };
}

export function noAmounts(cause: string): UserError {
  return new UserError(
    `This ChemStation report ${cause}. Export an External Standard or Internal Standard report from a calibrated method.`,
  );
}

/** Half a name could be another sample's or compound's, and the report does not show how to join the two. */
export function wrappedName(row: Row): UserError {
  return new UserError(
    `A name runs on into ${describeRow(row)}. Shorten it in ChemStation, and export the report again.`,
  );
}
