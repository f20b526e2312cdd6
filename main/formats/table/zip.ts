import { crc32, inflateRawSync } from 'node:zlib';
import { codeOf, UserError } from '../../basics/errors.ts';
import { inMebibytes, MAX_UNPACKED_BYTES, tooLarge } from '../limits.ts';

const DIRECTORY_END = Buffer.from('PK\x05\x06', 'latin1');
const STORED = 0;
/** In place of a size or offset, it means that the figure is in a ZIP64 field. */
const ZIP64 = 0xffffffff;

interface Entry {
  method: number;
  checksum: number;
  data: Buffer;
}

/**
 * Unpacks every part once, under the size limit, and throws if one fails its checksum. The workbook
 * library does neither, and its buffers lie outside the worker's memory limit.
 */
export function checkZip(bytes: Buffer, checkPart: (content: Buffer) => void): void {
  let room = MAX_UNPACKED_BYTES;
  for (const entry of entriesOf(bytes)) {
    const content = unpack(entry, room);
    if (!content || content.length > room) {
      throw new UserError(tooLarge(`${inMebibytes(MAX_UNPACKED_BYTES)} unpacked`));
    }
    if (crc32(content) !== entry.checksum) throw new Error('A part of the archive fails its checksum.');
    checkPart(content);
    room -= content.length;
  }
}

function unpack({ method, data }: Entry, room: number): Buffer | null {
  try {
    return method === STORED ? data : inflateRawSync(data, { maxOutputLength: room + 1 });
  } catch (error) {
    if (codeOf(error) === 'ERR_BUFFER_TOO_LARGE') return null;
    throw error;
  }
}

/** The offsets are those of the central directory and local headers in the ZIP specification. */
function* entriesOf(bytes: Buffer): Generator<Entry> {
  const end = bytes.lastIndexOf(DIRECTORY_END);
  if (end < 0) throw new Error('The archive has no directory.');
  let record = bytes.readUInt32LE(end + 16);

  for (let left = bytes.readUInt16LE(end + 10); left > 0; left -= 1) {
    const header = bytes.readUInt32LE(record + 42);
    const start = header + 30 + bytes.readUInt16LE(header + 26) + bytes.readUInt16LE(header + 28);
    const packedSize = bytes.readUInt32LE(record + 20);
    yield {
      method: bytes.readUInt16LE(record + 10),
      checksum: bytes.readUInt32LE(record + 16),
      // A deflated stream marks its own end.
      data: bytes.subarray(start, packedSize === ZIP64 ? undefined : start + packedSize),
    };
    const [name, extra, comment] = [record + 28, record + 30, record + 32];
    record += 46 + bytes.readUInt16LE(name) + bytes.readUInt16LE(extra) + bytes.readUInt16LE(comment);
  }
}
