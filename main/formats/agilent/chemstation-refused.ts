import { UserError } from '../../basics/errors.ts';
import type { Table } from '../table/cells.ts';
import type { Format } from '../table/draft.ts';
import { linesOf } from '../table/fixed-width.ts';
import { hasRow, rowLabelled } from '../table/row-tests.ts';

const INSTEAD = 'Under Specify Report, export the TXT or XLS file instead.';
/** One or two numbers, a quoted peak type such as "BB  ", then more numbers. */
const BARE_PEAK = /^([\d.]+,){1,2}"[A-Z +]{2,8}",[-"\d]/;

const hasKey = (table: Table, key: string) => hasRow(table, rowLabelled(key));

function isBareRows(table: Table): boolean {
  // This spares cutting most large tables into lines.
  if (table.text?.includes('"') === false) return false;
  const lines = linesOf(table);
  return lines.length > 0 && lines.every(({ text }) => BARE_PEAK.test(text));
}

/** Report00.CSV has the sample and the headings. REPORT01.CSV and the rest have only rows. */
export const chemStationCsv: Format = {
  id: 'agilent-chemstation-csv',
  name: 'Agilent ChemStation CSV set',
  readsText: true,
  recognises: (table) =>
    (hasKey(table, 'Number of Columns') && hasKey(table, 'Column 1')) || isBareRows(table),
  read() {
    throw new UserError(
      `The file is one of a ChemStation CSV set, which keeps the sample and its numbers in separate files. ${INSTEAD}`,
    );
  },
};

export const chemStationXml: Format = {
  id: 'agilent-chemstation-xml',
  name: 'Agilent ChemStation XML result',
  readsText: true,
  recognises: ({ text }) => text !== undefined && /^\s*</.test(text) && /<ChemStationResult[\s>]/.test(text),
  read() {
    throw new UserError(
      `The file is a ChemStation XML result, in which area percent can pass for an amount. ${INSTEAD}`,
    );
  },
};
