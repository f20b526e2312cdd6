import type { Cell, Row, Table } from '../table/cells.ts';
import { fieldsOf, findColumns, headingsOf } from '../table/columns.ts';
import type { Format } from '../table/draft.ts';
import { QPCR_CONVENTIONS, readPlate } from '../table/qpcr.ts';
import { allOf, hasRow, rowWith, rowWithText } from '../table/row-tests.ts';

const COLUMNS = {
  well: ['Well'],
  type: ['Well Type'],
  sample: ['Well Name'],
  sampleId: ['Sample Name'],
  target: ['Target', 'Assay'],
  dye: ['Dye'],
  cq: ['Cq', 'Ct'],
};
/** `Cq (∆R)` or `Cq (∆Rn)`. Saving as Windows-1252 turns the triangle into a question mark, or three letters. */
const CQ_HEADING = /^C[qt] ?\(.{0,3}Rn?\)$/i;

const hasWell = rowWith(COLUMNS.well);
const isHeader = allOf(rowWithText(CQ_HEADING), hasWell);

/** The "Tabular Results" of an AriaMx run. */
export const ariaMx: Format = {
  id: 'agilent-ariamx',
  name: 'Agilent AriaMx tabular results',
  conventions: QPCR_CONVENTIONS,
  recognises: (table) => hasRow(table, isHeader),
  read(table, warn) {
    const types = wellTypes(table);
    return readPlate(
      table,
      {
        isHeader,
        labels: COLUMNS,
        complete: (cells) => ({ type: types.get(cells.well?.text ?? ''), ...cells }),
      },
      warn,
    );
  },
};

/** The results may lack the type that the "Plate Setup" sheet gives. With two plates, it could be either's. */
function wellTypes({ sheets }: Table): Map<string, Cell> {
  const hasTypes = rowWith(COLUMNS.well, COLUMNS.type);
  const isSetup = (row: Row) => hasTypes(row) && !isHeader(row);
  const [setup, rival] = sheets.filter(({ rows }) => rows.some(isSetup));
  const header = setup?.rows.find(isSetup);
  if (!setup || !header || rival) return new Map();
  const columns = findColumns(headingsOf(header), { well: COLUMNS.well, type: COLUMNS.type });
  return new Map(
    setup.rows
      .map((row) => fieldsOf(row, columns))
      .flatMap(({ well, type }) => (well && type ? [[well.text, type]] : [])),
  );
}
