import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { flushFolder } from '../../data-folder/durable.ts';
import { writePrivateFile } from '../../data-folder/private-file.ts';
import type { Database } from '../../data-folder/sqlite.ts';

// An order's number is on its jars and certificates, and in each of its samples' IDs, so it must not come
// round again after a restore. Numbers are therefore reserved, before use, in a file outside the database.
const FILE = 'lims-order-numbers.json';
/** A block at a time, so that few orders wait for a second write. Only a restore skips the unused rest. */
const BLOCK = 100;

const reservationSchema = z.object({ lims: z.string(), upTo: z.int() });
type Reservation = z.infer<typeof reservationSchema>;

/** Returns the number. Call it in a writing transaction, which keeps other processes off the file. */
export function reserveNextOrderNumber(database: Database): number {
  const last = database.prepare<[], number>("SELECT seq FROM sqlite_sequence WHERE name = 'orders'");
  const next = (last.pluck().get() ?? 0) + 1;
  const reserved = readReservation(database);
  const lims = identityOf(database);
  if (reserved?.lims === lims && reserved.upTo >= next) return next;

  const upTo = Math.max(reserved?.upTo ?? 0, Math.ceil(next / BLOCK) * BLOCK);
  writePrivateFile(pathOf(database), `${JSON.stringify({ lims, upTo } satisfies Reservation)}\n`);
  flushFolder(dirname(database.name));
  return next;
}

/**
 * Moves a restored database's counter past every number that the lost one can have used, and returns the
 * next. Null if the folder has no record for this LIMS, as on a new PC, and nobody gave `lastUsed`.
 */
export function skipUsedOrderNumbers(database: Database, lastUsed: number | undefined): number | null {
  const reserved = readReservation(database);
  if (reserved?.lims !== identityOf(database) && lastUsed === undefined) return null;
  const highest = Math.max(reserved?.upTo ?? 0, lastUsed ?? 0);
  return database.transaction(() => {
    const { changes } = database
      .prepare("UPDATE sqlite_sequence SET seq = max(seq, CAST(? AS INTEGER)) WHERE name = 'orders'")
      .run(highest);
    if (changes === 0)
      database.prepare("INSERT INTO sqlite_sequence VALUES ('orders', CAST(? AS INTEGER))").run(highest);
    return reserveNextOrderNumber(database);
  })();
}

/** The millisecond at which the lab got its first key, which renewing the key leaves alone. */
function identityOf(database: Database): string {
  return database.prepare<[], string>('SELECT created_at FROM api_keys ORDER BY id').pluck().get() ?? '';
}

function pathOf(database: Database): string {
  return join(dirname(database.name), FILE);
}

/** A file that is missing or damaged is written again from the database. */
function readReservation(database: Database): Reservation | null {
  try {
    return reservationSchema.parse(JSON.parse(readFileSync(pathOf(database), 'utf8')));
  } catch {
    return null;
  }
}
