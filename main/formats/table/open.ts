import { UserError } from '../../basics/errors.ts';
import type { Table } from './cells.ts';
import { splitEveryWay } from './delimited.ts';
import { decodeText } from './encoding.ts';
import { readWorkbook } from './workbook.ts';

/** A zip archive, a compound file, or the bare records of an early Excel. */
const WORKBOOK_START = /^(504b0304|d0cf11e0|090[0248]..00)/;
/** "CDF" and a version: the netCDF container of an ANDI (AIA) file. */
const NETCDF_START = /^4344460[125]/;
const WORKBOOK_MARKUP = /<table[\s>]|urn:schemas-microsoft-com:office:spreadsheet/i;

/** The tables that the bytes could be, likeliest first. */
export function openTables(content: Uint8Array): Iterable<Table> {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.byteLength);
  const start = bytes.toString('hex', 0, 4);
  if (WORKBOOK_START.test(start)) return [readWorkbook(bytes)];
  if (bytes.toString('latin1', 0, 5) === '%PDF-') {
    throw new UserError('The file is a PDF report. Export the results as CSV, text or Excel.');
  }
  if (NETCDF_START.test(start)) {
    throw new UserError(
      'The file is an ANDI (AIA) chromatogram, which is neither text nor a workbook, and whose amounts can be ' +
        'area percent. Export the quantitation report as CSV, text or Excel.',
    );
  }

  const text = decodeText(bytes);
  const trimmed = text.trimStart();
  if (trimmed === '') throw new UserError('The file is empty. Export it again.');
  if (trimmed.startsWith('<') && WORKBOOK_MARKUP.test(trimmed)) return [readWorkbook(trimmed)];
  // The workbook library never sees delimited text, because it would turn IDs into dates.
  return splitEveryWay(text);
}
