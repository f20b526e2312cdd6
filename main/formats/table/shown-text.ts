import { type CellObject, SSF, utils, type WorkBook } from 'xlsx';
import { remembering } from './remember.ts';

const GENERAL = 'General';
/** The library gives an .xls no type. */
const EXCEL_TYPES = ['xlsx', 'xlsb', undefined];
const FIXED_PLACES = /^0(?:\.(0+))?$/;

/**
 * For a workbook that was loaded without the text that its cells show. Formatting every number is a fifth of
 * the library's work, so this formats only those whose text can say more than their value, each once.
 * Returns false for a workbook that needs the library's own text.
 */
export function addShownText(book: WorkBook): boolean {
  // Other kinds of workbook store the text, and a workbook can give the default format another meaning.
  if (!EXCEL_TYPES.includes(book.bookType) || SSF.get_table()[0] !== GENERAL) return false;
  const date1904 = Boolean(book.Workbook?.WBProps?.date1904);
  const formatterOf = remembering((format: string) => createFormatter(format, date1904));

  function addTo(cell: CellObject | undefined): boolean {
    if (cell?.t === 'e') {
      cell.w = utils.format_cell(cell);
      return typeof cell.w === 'string';
    }
    if (typeof cell?.v !== 'number' || cell.z === GENERAL) return true;
    // The formats that Excel builds in for other languages have only a number.
    if (typeof cell.z !== 'string') return false;
    cell.w = formatterOf(cell.z)(cell.v);
    return true;
  }

  return Object.values(book.Sheets).every((sheet) => {
    const rows: (CellObject | undefined)[][] = sheet['!data'] ?? [];
    return rows.every((cells) => cells.every(addTo));
  });
}

function createFormatter(format: string, date1904: boolean): (value: number) => string {
  const show = remembering((value: number): string => {
    try {
      return SSF.format(format, value, { date1904 });
    } catch {
      // The library, too, leaves a cell without text if it cannot apply the format.
      return '';
    }
  });
  const fixed = FIXED_PLACES.exec(format);
  if (!fixed) return show;
  // A number that is shown rounded is read by its value alone.
  const places = fixed[1]?.length ?? 0;
  const hasMorePlaces = new RegExp(`\\.\\d{${places + 1},}$`);
  return (value) => (hasMorePlaces.test(String(value)) ? '' : show(value));
}
