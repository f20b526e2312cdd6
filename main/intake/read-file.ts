import { type ParseOptions, type ParseOutcome, parseOptionsSchema } from '../../shared/readings.ts';
import { MAX_EXPORT_BYTES } from '../formats/limits.ts';
import type { PrepOutcome } from '../formats/prep-sheet/prep-sheet.ts';
import { UNKNOWN_FORMAT } from '../formats/unknown-format.ts';
import { getInstrument } from '../store/instruments.ts';
import type { Store } from '../store/store.ts';
import type { Parser } from './parsing/parser.ts';

/** What a file in a watched folder turns out to be. */
export type FileOutcome = ParseOutcome | PrepOutcome;

export const TOO_LARGE: ParseOutcome = {
  status: 'refused',
  reason: `The file is larger than ${MAX_EXPORT_BYTES / 2 ** 20} MB, the most that is read. Export fewer samples at a time.`,
};

/** The settings that decide how an instrument's files are read, and the same as the text kept with each export. */
export function readingSettingsOf(store: Store, instrumentId: number) {
  const options = parseOptionsSchema.parse(getInstrument(store, instrumentId).settings);
  return { options, readWith: JSON.stringify(options) };
}

/** An export if any reader takes it for one, and only otherwise a prep sheet. */
export async function readFile(
  parser: Parser,
  bytes: Uint8Array,
  options: ParseOptions,
  onlyPrep = false,
): Promise<FileOutcome> {
  const asExport = await parser.parse(bytes, options);
  if (asExport.status === 'read' && !onlyPrep) return asExport;
  if (asExport.status === 'read') {
    return { status: 'refused', reason: 'It holds results, and this folder is read only for prep sheets.' };
  }
  if (asExport.unfinished) return asExport;

  const asPrep: PrepOutcome = await parser.run('prep', bytes, { decimalMark: options.decimalMark });
  if (asPrep.status === 'prep' || asPrep.resembles === 'prep' || onlyPrep) return asPrep;
  if (!asPrep.resembles || asExport.reason !== UNKNOWN_FORMAT) return asExport;
  return {
    status: 'refused',
    reason: `${asExport.reason} Nor is it taken for a prep sheet. ${asPrep.reason}`,
  };
}
