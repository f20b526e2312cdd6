import { appendFileSync, closeSync, existsSync, mkdirSync, openSync, readSync, renameSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { type Logger, pino, stdTimeFunctions } from 'pino';
import { sizeOf } from './health.ts';
import { OWNER_ONLY } from './private-file.ts';

export type Log = Pick<Logger, 'info' | 'warn' | 'error'>;

const LIMITS = { fileBytes: 2 * 2 ** 20, olderFiles: 4 };
const LONGEST_LINE = 16_000;
const PINO_WARN = 40;

/** Appends JSON lines to a file, unbuffered, so that the lines before a crash are there to read. */
export function openLog(path: string, limits = LIMITS): { log: Log; close(): void } {
  let dropped = 0;
  let lineIsOpen = endsInMidLine(path);

  // The file is opened for each line, so that it can be deleted or moved at any time.
  function write(line: string): void {
    const text = [
      lineIsOpen ? '\n' : '',
      dropped > 0 ? remark(`${dropped} lines could not be written`) : '',
      line.length > LONGEST_LINE ? shortened(line) : line,
    ].join('');
    try {
      mkdirSync(dirname(path), { recursive: true });
      if (sizeOf(path) + Buffer.byteLength(text) > limits.fileBytes) rotate(path, limits.olderFiles);
      appendFileSync(path, text, { mode: OWNER_ONLY });
      dropped = 0;
      lineIsOpen = false;
    } catch {
      // A log that cannot be written must not stop the work that it describes.
      dropped += 1;
      lineIsOpen = endsInMidLine(path);
    }
  }

  const log = pino({ base: null, timestamp: stdTimeFunctions.isoTime }, { write });
  return {
    log,
    close() {
      log.level = 'silent';
    },
  };
}

/** A full disk takes part of a line, which must not swallow the next. */
function endsInMidLine(path: string): boolean {
  try {
    const last = Buffer.from('\n');
    const file = openSync(path, 'r');
    try {
      readSync(file, last, 0, 1, Math.max(0, sizeOf(path) - 1));
    } finally {
      closeSync(file);
    }
    return last.toString() !== '\n';
  } catch {
    return false;
  }
}

/** `engine.log` becomes `engine.1.log`, and so on, and the oldest is overwritten. */
function rotate(path: string, olderFiles: number): void {
  const { dir, name, ext } = parse(path);
  const older = (place: number) => join(dir, `${name}.${place}${ext}`);
  // First, so that while a viewer holds the file, each try does not push out an older one.
  if (existsSync(path)) renameSync(path, older(0));
  for (let place = olderFiles; place > 0; place -= 1) {
    if (existsSync(older(place - 1))) renameSync(older(place - 1), older(place));
  }
}

/** Cut between words, because half a secret would escape the support bundle's search for it. */
function shortened(line: string): string {
  const lastBreak = Math.max(line.lastIndexOf(' ', LONGEST_LINE), line.lastIndexOf(',', LONGEST_LINE));
  return remark(`A line was too long. It began: ${line.slice(0, lastBreak)}`);
}

function remark(msg: string): string {
  return `${JSON.stringify({ level: PINO_WARN, time: new Date().toISOString(), msg })}\n`;
}
