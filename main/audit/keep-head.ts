import type { Log } from '../data-folder/log.ts';
import { BRIDGE, headOf, recordAudit } from '../store/audit.ts';
import type { Store } from '../store/store.ts';
import { readHeadFile, writeHeadFile } from './head-file.ts';
import { findLoss, isJustRestored } from './losses.ts';

const EVERY_MS = 1000;

/**
 * Keeps the trail's head in a file beside the database. Call it before anything is recorded, and call what
 * it returns before the store closes. A timer never fires inside a transaction, so the file is never ahead.
 */
export function keepAuditHead(store: Store, dataDir: string, log: Log): () => void {
  let noted = readHeadFile(dataDir);
  let written = noted;
  let restored = isJustRestored(dataDir);
  let failing = false;

  function note(): void {
    // Recorded first, or moving the head on would wipe out the only sign of the loss.
    const loss = findLoss(store, noted, restored);
    if (loss) {
      recordAudit(store, { actor: BRIDGE, ...loss, before: noted ?? undefined, after: headOf(store) });
      log.warn(`Audit trail: ${loss.summary}`);
    }
    restored = false;
    noted = headOf(store);
    if (noted.hash !== written?.hash) writeHeadFile(dataDir, noted);
    written = noted;
  }

  /** A full disk must not stop the engine. The head is noted once there is room. */
  function tryToNote(): void {
    try {
      note();
      failing = false;
    } catch (error) {
      if (!failing) log.error({ err: error }, "The audit trail's head could not be noted");
      failing = true;
    }
  }

  tryToNote();
  const timer = setInterval(tryToNote, EVERY_MS).unref();
  return () => {
    clearInterval(timer);
    tryToNote();
  };
}
