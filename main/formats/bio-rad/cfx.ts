import { UserError } from '../../basics/errors.ts';
import type { Format } from '../table/draft.ts';
import { QPCR_CONVENTIONS, readPlate } from '../table/qpcr.ts';
import { anyOf, hasRow, rowWith } from '../table/row-tests.ts';

const COLUMNS = {
  well: ['Well'],
  type: ['Content'],
  sample: ['Sample'],
  target: ['Target'],
  dye: ['Fluor'],
  cq: ['Cq'],
  // Never the amount: it is the replicates', and is 0 for a non-detect.
  meanCq: ['Cq Mean'],
};

const isHeader = rowWith(COLUMNS.well, COLUMNS.dye, COLUMNS.cq);
const isOtherExport = rowWith(COLUMNS.well, COLUMNS.dye, COLUMNS.type);

/** The "Quantification Cq Results" or "Quantification Summary" of CFX Maestro and CFX Manager. */
export const cfx: Format = {
  id: 'biorad-cfx',
  name: 'Bio-Rad CFX Cq results',
  conventions: QPCR_CONVENTIONS,
  recognises: (table) => hasRow(table, anyOf(isHeader, isOtherExport)),
  read(table, warn) {
    if (!hasRow(table, isHeader)) {
      throw new UserError(
        'This CFX table has no "Cq" column. Export the "Quantification Cq Results" instead.',
      );
    }
    return readPlate(table, { isHeader, labels: COLUMNS }, warn);
  },
};
