import { existsSync, readdirSync } from 'node:fs';
import { dataPaths } from '../data-folder/folder.ts';
import { clearPendingRestores, pendingRestores } from '../data-folder/pending-restores.ts';
import { BRIDGE, recordAudit } from '../store/audit.ts';
import { EMBEDDED_LIMS } from '../store/connection.ts';
import { checkDeliveriesSince, doubtLostWork, forgetMirror } from '../store/restored.ts';
import type { Store } from '../store/store.ts';

/**
 * Call it before anything starts. A restored bridge has forgotten what people rejected since its backup, so
 * nothing that they may have seen goes without a person. A restored LIMS is sent again what it has lost.
 */
export function recoverFromRestores(store: Store, dataDir: string): void {
  const { archive } = dataPaths(dataDir);
  const restores = pendingRestores(dataDir);
  if (restores.length === 0) return;

  store.transaction(() => {
    for (const { database, backupAt } of restores) {
      if (database === 'bridge') {
        doubtLostWork(store, existsSync(archive) ? readdirSync(archive) : []);
      } else {
        forgetMirror(store, EMBEDDED_LIMS);
        checkDeliveriesSince(store, EMBEDDED_LIMS, backupAt);
      }
      recordAudit(store, {
        actor: BRIDGE,
        subject: 'data',
        summary: `Restored ${database}.sqlite as it was at ${backupAt}`,
      });
    }
  });
  clearPendingRestores(dataDir);
}
