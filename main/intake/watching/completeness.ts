/**
 * What the bytes say about whether their writer has finished.
 * `doubtful` may be a writer's pause or just its habit; `unfilled` was sized first and awaits its content.
 */
export type Completeness = 'complete' | 'doubtful' | 'unfilled';

const ZIP_START = Buffer.from('504b0304', 'hex');
const ZIP_END_RECORD = Buffer.from('504b0506', 'hex');
/** The end record is 22 bytes, and a comment may follow it. */
const ZIP_END_REACH = 22 + 0xffff;
const OLE_START = Buffer.from('d0cf11e0a1b11ae1', 'hex');
/** A finished .xls pads its last stream with NULs, to at most this size. */
const OLE_PADDING = 4096;
const SNIFFED_BYTES = 512;
const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const DOS_END_OF_FILE = 0x1a;

type TextEncoding = 'bytes' | 'utf-16le' | 'utf-16be';

export function completenessOf(content: Uint8Array): Completeness {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.byteLength);
  const filled = bytes.findLastIndex((byte) => byte !== 0) + 1;
  const trailingNuls = bytes.length - filled;
  if (filled === 0) return 'unfilled';

  if (startsWith(bytes, ZIP_START)) {
    if (bytes.subarray(-ZIP_END_REACH).includes(ZIP_END_RECORD)) return 'complete';
    return trailingNuls > 0 ? 'unfilled' : 'doubtful';
  }
  if (startsWith(bytes, OLE_START)) return trailingNuls > OLE_PADDING ? 'doubtful' : 'complete';

  const encoding = textEncodingOf(bytes.subarray(0, Math.min(filled, SNIFFED_BYTES)));
  if (encoding) return completenessOfText(bytes, encoding);
  // Other binary files may well end in NULs, and must reach the point where they are refused by name.
  return trailingNuls > 0 ? 'doubtful' : 'complete';
}

function startsWith(bytes: Buffer, start: Buffer): boolean {
  return bytes.subarray(0, start.length).equals(start);
}

/** Null for a file that is not text. */
function textEncodingOf(head: Buffer): TextEncoding | null {
  const [first, second, third, fourth] = head;
  if ((first === 0xff && second === 0xfe) || (first && !second && third && !fourth)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (!first && second && !third && fourth)) return 'utf-16be';
  return head.includes(0) ? null : 'bytes';
}

function completenessOfText(bytes: Buffer, encoding: TextEncoding): Completeness {
  const width = encoding === 'bytes' ? 1 : 2;
  const wholeCharacters = bytes.length - (bytes.length % width);
  const fromEnd = (count: number): number | null => {
    const offset = wholeCharacters - count * width;
    if (offset < 0) return null;
    return encoding === 'utf-16be' ? bytes.readUInt16BE(offset) : bytes.readUIntLE(offset, width);
  };

  // A single NUL is how some programs end a text.
  if (fromEnd(1) === 0 && fromEnd(2) === 0) return 'unfilled';
  if (wholeCharacters < bytes.length) return 'doubtful';
  const last = fromEnd(1) === DOS_END_OF_FILE ? fromEnd(2) : fromEnd(1);
  return last === LINE_FEED || last === CARRIAGE_RETURN ? 'complete' : 'doubtful';
}
