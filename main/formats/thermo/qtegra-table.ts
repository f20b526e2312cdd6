import type { Format } from '../table/draft.ts';
import { anyOf, hasRow } from '../table/row-tests.ts';
import { CONVENTIONS } from './qtegra-columns.ts';
import { isGridHeader, readGrids } from './qtegra-grid.ts';
import { isListHeader, readSampleLists } from './qtegra-sample-list.ts';

/** The two tables that Qtegra saves from a LabBook's Concentrations view. */
export const qtegraTable: Format = {
  id: 'thermo-qtegra-table',
  name: 'Thermo Qtegra table',
  conventions: CONVENTIONS,
  recognises: (table) => hasRow(table, anyOf(isListHeader, isGridHeader)),
  read: (table, warn) =>
    hasRow(table, isListHeader) ? readSampleLists(table, warn) : readGrids(table, warn),
};
