import { UserError } from '../../basics/errors.ts';
import { recordAudit } from '../../store/audit.ts';
import { getExport, markDismissed } from '../../store/exports.ts';
import type { Store } from '../../store/store.ts';

/** Takes a refused file off the count. It stays listed, and counts again if it changes and is refused anew. */
export function dismissExport(store: Store, analyst: string, exportId: number): void {
  store.transaction(() => {
    const stored = getExport(store, exportId);
    if (stored?.status !== 'refused') throw new UserError('Only a refused file can be dismissed.');
    markDismissed(store, exportId);
    recordAudit(store, {
      actor: analyst,
      subject: `instrument:${stored.instrumentId}`,
      summary: `Dismissed the refused file ${stored.path}`,
      before: { status: 'refused' },
      after: { status: 'dismissed' },
    });
  });
}
