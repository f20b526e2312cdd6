import { UserError } from '../../basics/errors.ts';
import type { Table } from '../table/cells.ts';
import type { Format } from '../table/draft.ts';
import { anyOf, hasRow, rowLabelled, rowWithText } from '../table/row-tests.ts';
import { compoundBlocks, isHeader } from './compound-blocks.ts';

const DATA_FILE = /\.(qgd|lcd|gcd)$/i;

const blocks = compoundBlocks(rowLabelled('ID#'));

/** LabSolutions' Quant Browser: a block for each compound, opening with `ID#` and `Name`. */
export const compoundSummary: Format = {
  ...blocks,
  id: 'shimadzu-compound-summary',
  name: 'Shimadzu compound summary',
  recognises: (table) => blocks.recognises(table) || lacksHeadings(table),
  read(table, warn) {
    if (!blocks.recognises(table)) {
      throw new UserError(
        'The file is a Shimadzu compound summary without headings, so nothing shows which column is the ' +
          'concentration. In the Quant Browser, export the results of all compounds to a file, which keeps ' +
          'the headings; or describe the columns once in the format builder.',
      );
    }
    return blocks.read(table, warn);
  },
};

/** Rows that are copied from the screen keep their data files and statistics, but lose all labels. */
function lacksHeadings(table: Table): boolean {
  return (
    hasRow(table, rowLabelled('%RSD')) &&
    hasRow(table, rowWithText(DATA_FILE)) &&
    !hasRow(table, anyOf(isHeader, rowWithText(/^(conc|result)/i)))
  );
}
