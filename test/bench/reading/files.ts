import { utils, write } from 'xlsx';

const MS_IN_DAY = 86_400_000;
const SERIAL_OF_1970 = 25_569;

/** As an instrument's PC writes it: Windows line ends, and no quotation marks. */
export function asText(rows, delimiter: string): string {
  return rows.map((row) => `${row.map((cell) => cell.text ?? cell).join(delimiter)}\r\n`).join('');
}

/** As Excel saves it: shared strings, and figures and dates as numbers. */
export function asWorkbook(rows, bookType: 'xlsx' | 'xls'): Buffer {
  const sheet = utils.aoa_to_sheet(
    rows.map((row) => row.map(stored)),
    { dense: true },
  );
  return write(utils.book_new(sheet, 'Results'), {
    type: 'buffer',
    bookType,
    bookSST: true,
    compression: true,
  });
}

function stored(cell) {
  if (typeof cell === 'string') return cell || undefined;
  if (cell.date) return { t: 'n', v: cell.date.getTime() / MS_IN_DAY + SERIAL_OF_1970, z: cell.shownAs };
  return Number(cell.text);
}
