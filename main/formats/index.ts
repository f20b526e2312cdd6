import type { ParsedExport, ParseOptions, ParseOutcome } from '../../shared/readings.ts';
import { UserError } from '../basics/errors.ts';
import { readTaught } from './custom/index.ts';
import { inMebibytes, MAX_EXPORT_BYTES, tooLarge } from './limits.ts';
import { FORMATS } from './registry.ts';
import { CutShortError, endsInFigure } from './table/cut-short.ts';
import { interpret } from './table/interpret.ts';
import { openTables } from './table/open.ts';
import { UNKNOWN_FORMAT } from './unknown-format.ts';

/** Reads one export, whatever its name. Bad input is a refusal; only a fault in a reader throws. */
export function parseExport(bytes: Uint8Array, options: ParseOptions = {}): ParseOutcome {
  try {
    return read(bytes, options);
  } catch (error) {
    if (error instanceof CutShortError) return { status: 'refused', reason: error.message, unfinished: true };
    if (error instanceof UserError) return { status: 'refused', reason: error.message };
    throw error;
  }
}

function read(bytes: Uint8Array, options: ParseOptions): ParseOutcome {
  if (bytes.length > MAX_EXPORT_BYTES) throw new UserError(tooLarge(inMebibytes(MAX_EXPORT_BYTES)));

  const taught = options.layouts?.length ? readTaught(options.layouts, [...openTables(bytes)], options) : {};
  if ('parsed' in taught) return outcomeOf(taught.parsed, taught.unfinished);

  for (const table of openTables(bytes)) {
    const format = FORMATS.find((candidate) => candidate.recognises(table));
    if (!format) continue;
    if (table.damage && !format.readsText) throw new UserError(table.damage);
    // A workbook that opens is whole.
    const lacksEnd = table.delimiter !== null && format.checkEnd?.(table) === 'doubtful';
    const parsed = interpret(format, table, options);
    return outcomeOf(parsed, lacksEnd || (!format.conventions?.typedByHand && endsInFigure(table, parsed)));
  }
  if (taught.hint) throw new UserError(taught.hint);
  throw new UserError(UNKNOWN_FORMAT);
}

function outcomeOf(parsed: ParsedExport, unfinished: boolean): ParseOutcome {
  return { status: 'read', parsed, ...(unfinished && { unfinished }) };
}
