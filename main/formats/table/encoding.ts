import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { UserError } from '../../basics/errors.ts';

const BYTE_ORDER_MARKS = [
  ['fffe0000', 'utf-32le'],
  ['0000feff', 'utf-32be'],
  ['fffe', 'utf-16le'],
  ['feff', 'utf-16be'],
] as const;

const SNIFFED_BYTES = 512;
const DOS_END_OF_FILE = '\x1a';

/** Text with every line ending in `\n`, and no byte-order mark. */
export function decodeText(bytes: Buffer): string {
  const text = iconv.decode(bytes, encodingOf(bytes));
  if (text.includes('\0')) {
    throw new UserError(
      'The file is neither text nor a workbook, or is only partly written. ' +
        'Export the results as CSV, text or Excel.',
    );
  }
  return text
    .replaceAll('\ufeff', '')
    .replaceAll(DOS_END_OF_FILE, '')
    .replace(/\r+\n|\r/g, '\n');
}

function encodingOf(bytes: Buffer) {
  const start = bytes.toString('hex', 0, 4);
  const marked = BYTE_ORDER_MARKS.find(([mark]) => start.startsWith(mark));
  if (marked) return marked[1];

  // In UTF-16 without a mark, every second byte of Latin text is zero.
  const head = bytes.subarray(0, SNIFFED_BYTES);
  const mostlyZero = (side: number) =>
    head.filter((byte, index) => byte === 0 && index % 2 === side).length > head.length / 4;
  if (mostlyZero(1)) return 'utf-16le';
  if (mostlyZero(0)) return 'utf-16be';
  return isUtf8(bytes) ? 'utf-8' : 'windows-1252';
}
