import type { ParseOutcome } from '../../../shared/readings.ts';
import { type FilePlace, newestReadableExportAt } from '../../store/exports.ts';
import { sheetAt } from '../../store/prep-sheets.ts';
import type { Store } from '../../store/store.ts';
import type { Archive } from '../archive.ts';
import type { FileOutcome } from '../read-file.ts';
import { completenessOf } from '../watching/completeness.ts';
import { type Doubt, STOPS_SHORT } from '../watching/settle.ts';
import { hasShrunk } from './prep-files.ts';
import { compareWithExport } from './record-injections.ts';

const SHRUNK: Doubt = {
  until: 'shrunkSettleMs',
  reason: 'It holds less than it did, so it may be being rewritten. It will be read if it stays so.',
};
const CUT_COPY: ParseOutcome = {
  status: 'refused',
  reason: 'The file now stops in the middle of a line that it held whole before. Export it again.',
};
/** CR, LF, and the zero that comes before either in big-endian UTF-16. */
const LINE_END_BYTES = [0x0d, 0x0a, 0];

/** Why a file that has been read may yet be unfinished, judging by its format and by what it held before. */
export function doubtAbout(store: Store, place: FilePlace, outcome: FileOutcome): Doubt | null {
  if (outcome.unfinished) return STOPS_SHORT;
  if (outcome.status === 'prep') return hasShrunk(store, place, outcome.sheet) ? SHRUNK : null;
  const previous = newestReadableExportAt(store, place);
  if (!previous || outcome.status === 'refused') return null;
  return compareWithExport(store, previous.id, outcome.parsed.injections) === 'less' ? SHRUNK : null;
}

/** A rewrite that stopped after the `12.7` of `12.75` reads well, and only the earlier bytes show the cut. */
export async function refuseCutCopy(
  { store, archive }: { store: Store; archive: Archive },
  place: FilePlace,
  bytes: Uint8Array,
): Promise<ParseOutcome | null> {
  const hash = (newestReadableExportAt(store, place) ?? sheetAt(store, place))?.hash;
  if (!hash || completenessOf(bytes) === 'complete') return null;
  // Without the earlier bytes, a cut value is still held as a revision.
  const earlier = await archive.read(hash).catch(() => new Uint8Array());
  const next = earlier[bytes.length];
  const isCutInLine = next !== undefined && !LINE_END_BYTES.includes(next);
  return isCutInLine && Buffer.compare(earlier.subarray(0, bytes.length), bytes) === 0 ? CUT_COPY : null;
}
