import { type Block, findBlocks } from '../table/blocks.ts';
import type { Cell, Row, Table } from '../table/cells.ts';
import type { Labels } from '../table/columns.ts';
import { isLastShort } from '../table/cut-short.ts';
import { type Caption, type Description, readDescribed } from '../table/described.ts';
import type { Details, Format, Warn } from '../table/draft.ts';
import { groupRows } from '../table/grouping.ts';
import { standardsIn, withInternalStandards } from '../table/internal-standards.ts';
import { readAs, requireAmounts } from '../table/peaks.ts';
import { hasRow, type RowTest, rowWith } from '../table/row-tests.ts';

export const AMOUNT = 'Calculated Concentration';
const ADVICE = 'Quantify the samples against standards, and export the results table again.';
/** A peak whose response the curve turns into no one amount. */
const NO_SOLUTION = /^(degenerate|no root|two roots|no intercept|< ?\d points?|#div\/0!|#bad!)$/i;

/** A results table with a row for each sample and transition, by its headings. */
interface ResultsTable<Extra extends string> {
  isHeader: RowTest;
  isCaption?(row: Row): boolean;
  describe(warn: Warn): Omit<Description<Extra>, 'applied'>;
  standard: Labels<'name' | 'area'>;
  captionOf?(block: Block, table: Table): Caption;
}

export function resultsTable<Extra extends string>(layout: ResultsTable<Extra>): Omit<Format, 'id' | 'name'> {
  // Checking the end takes the injections too, so a table is read once for both.
  const readTables = new WeakMap<Table, ReturnType<typeof readTable>>();
  function readOnce(table: Table) {
    const found = readTables.get(table) ?? readTable(table);
    readTables.set(table, found);
    return found;
  }

  function readTable(table: Table) {
    const warnings = new Set<string>();
    const warn: Warn = (sentence) => warnings.add(sentence);
    const blocks = findBlocks(table, layout, warn);
    const rows = blocks.flatMap((block) => {
      // Without the column, nothing shows that a dilution was entered.
      const applied = rowWith(['Dilution Factor'])(block.header) ? { dilution: true } : {};
      return readDescribed(block, { ...layout.describe(warn), applied }, layout.captionOf?.(block, table));
    });
    return { blocks, injections: groupRows(rows), warnings };
  }

  return {
    recognises: (table) => hasRow(table, layout.isHeader),
    checkEnd(table) {
      const sizes = readOnce(table).injections.map(({ readings }) => readings.length);
      return isLastShort(sizes) ? 'doubtful' : 'complete';
    },
    read(table, warn) {
      const { blocks, injections, warnings } = readOnce(table);
      for (const sentence of warnings) warn(sentence);
      return requireAmounts(withInternalStandards(injections, standardsIn(blocks, layout.standard)), ADVICE);
    },
  };
}

/** What SCIEX writes in place of an amount for a peak that it did find. */
export function judgeWords(amount: Cell): Details {
  if (NO_SOLUTION.test(amount.text)) return { ...readAs(amount, ''), flag: 'uncalibrated' };
  // The peak is under the curve's intercept, which is not the same as absent.
  return /^< ?0$/.test(amount.text) ? readAs(amount, '<LOQ') : {};
}

export function isNotCalculated(amount: Cell): boolean {
  return /^(n\/a)?$/i.test(amount.text);
}
