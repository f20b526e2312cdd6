import { closeSync, fstatSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MAX_EXPORT_BYTES } from '../../formats/limits.ts';
import { type FoundFile, stampOf } from './scan.ts';

/** `bytes` is null for a file that is too large to read. */
export type FileContent = 'changed' | { bytes: Uint8Array | null };

/**
 * Reads a file if it is still as the scan found it. The open file is asked before and after, because
 * a listing may be cached and a writer may resume at any time. It blocks, so it belongs in the folder worker.
 */
export function readUnchanged(folder: string, file: FoundFile): FileContent {
  const descriptor = openSync(join(folder, file.path), 'r');
  const isUnchanged = () => stampOf(fstatSync(descriptor)) === file.stamp;
  try {
    if (!isUnchanged()) return 'changed';
    if (file.size > MAX_EXPORT_BYTES) return { bytes: null };
    const bytes = readFileSync(descriptor);
    return bytes.length === file.size && isUnchanged() ? { bytes } : 'changed';
  } finally {
    closeSync(descriptor);
  }
}
