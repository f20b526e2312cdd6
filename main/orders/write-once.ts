import { z } from 'zod';
import type { Written } from '../../shared/contract/orders.ts';
import { digest } from '../basics/digest.ts';
import { UserError } from '../basics/errors.ts';
import type { Lab } from '../lab.ts';
import { LimsError } from '../lims/errors.ts';
import { type AuditEntry, recordAudit } from '../store/audit.ts';
import type { Store } from '../store/store.ts';
import type { Link } from '../sync/link.ts';

/** After this, the same request is taken to be meant anew. */
const REMEMBERED_MS = 24 * 60 * 60 * 1000;

export interface Write {
  /** What makes another request a repeat of this one. */
  identity: unknown[];
  /** The IDs of whatever in the LIMS looks like its outcome. A new one shows that it was carried out. */
  find(): Promise<string[]>;
  /** Returns the ID of what it made. */
  send(): Promise<string>;
  /** The ID is null where the outcome is not known. */
  entry(id: string | null): AuditEntry;
}

/**
 * The API cannot tell a repeat from a new request. So a write is noted before it is sent, and while it has
 * no answer, even across a restart, its repeat first looks for it in the LIMS.
 */
export async function writeOnce({ store, syncTiming }: Lab, link: Link, write: Write): Promise<Written> {
  const key = digest([link.lims, write.identity]);
  const waitMs = syncTiming.longestRetryMs;
  const lookedAt = Date.now();
  const earlier = unanswered(store, key);
  const found = await write.find();

  function done(id: string, wasEarlier: boolean): Written {
    store.transaction(() => {
      if (forget(store, key)) recordAudit(store, write.entry(id));
    });
    return { id, earlier: wasEarlier };
  }

  const made = earlier && found.find((id) => !earlier.foundBefore.includes(id));
  if (made) return done(made, true);
  const latest = unanswered(store, key);
  const leftMs = latest ? waitMs - Math.abs(lookedAt - latest.sentAt) : 0;
  if (leftMs > 0) {
    throw new UserError(
      `The last attempt may still reach the LIMS, so nothing was sent. Try again in ${Math.ceil(leftMs / 1000)} s.`,
    );
  }

  store.run(
    'INSERT OR REPLACE INTO unanswered_writes VALUES (?, ?, ?)',
    key,
    Date.now(),
    JSON.stringify(found),
  );
  try {
    return done(await write.send(), false);
  } catch (error) {
    if (!(error instanceof LimsError) || error.kind !== 'try-later') {
      forget(store, key);
      throw error;
    }
    const arrived = (await write.find().catch(() => [])).find((id) => !found.includes(id));
    if (arrived) return done(arrived, false);

    const entry = write.entry(null);
    recordAudit(store, { ...entry, summary: `${entry.summary} (the LIMS did not confirm it)` });
    throw new UserError(
      `${error.message} It may have been done all the same. If you try again unchanged, the LIMS is searched for it first.`,
    );
  }
}

function unanswered(store: Store, key: string) {
  store.run('DELETE FROM unanswered_writes WHERE sent_at < ?', Date.now() - REMEMBERED_MS);
  const sql = 'SELECT sent_at AS sentAt, found_before AS json FROM unanswered_writes WHERE key = ?';
  const row = store.get<{ sentAt: number; json: string }>(sql, key);
  return row && { sentAt: row.sentAt, foundBefore: z.array(z.string()).parse(JSON.parse(row.json)) };
}

function forget(store: Store, key: string): boolean {
  return store.run('DELETE FROM unanswered_writes WHERE key = ?', key) > 0;
}
