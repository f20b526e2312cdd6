import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { codeOf } from '../basics/errors.ts';
import { writePrivateFile } from '../data-folder/private-file.ts';
import type { Head } from '../store/audit.ts';

export const HEAD_FILE = 'audit-head.json';

const headSchema = z.object({ id: z.int().min(0), hash: z.string() });

/** Null if the file is missing or is not a head. */
export function readHeadFile(dataDir: string): Head | null {
  try {
    return headSchema.safeParse(JSON.parse(readFileSync(join(dataDir, HEAD_FILE), 'utf8'))).data ?? null;
  } catch (error) {
    if (error instanceof SyntaxError || codeOf(error) === 'ENOENT') return null;
    throw error;
  }
}

export function writeHeadFile(dataDir: string, head: Head): void {
  writePrivateFile(join(dataDir, HEAD_FILE), `${JSON.stringify(head)}\n`);
}
