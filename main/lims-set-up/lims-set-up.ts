import { UserError } from '../basics/errors.ts';
import { type LimsAdmin, openLimsAdmin } from '../local-lims/admin/index.ts';
import { type AuditEntry, recordAudit } from '../store/audit.ts';
import { getPreference, PREFERENCES } from '../store/preferences.ts';
import type { Store } from '../store/store.ts';
import type { LimsConnection } from '../sync/connection.ts';

interface LimsSetUpOptions {
  dataDir: string;
  store: Store;
  connection: LimsConnection;
}

/** A form that a person has saved. Without an `id`, it is for something new. */
export interface Change<Fields> {
  analyst: string;
  id?: number;
  fields: Fields;
}

/** The embedded LIMS's administration, for a running engine. It is opened at its first use. */
export class LimsSetUp {
  readonly #options: LimsSetUpOptions;
  #admin: LimsAdmin | null = null;

  constructor(options: LimsSetUpOptions) {
    this.#options = options;
  }

  get isInUse(): boolean {
    return !getPreference(this.#options.store, PREFERENCES.connection);
  }

  get admin(): LimsAdmin {
    this.requireInUse();
    this.#admin ??= openLimsAdmin(this.#options.dataDir);
    return this.#admin;
  }

  requireInUse(): void {
    if (!this.isInUse) throw new UserError('Results go to a hosted LIMS, so make this change there.');
  }

  /** Puts a change that was made in the audit trail, and brings it into the mirror. */
  async record(entry: Omit<AuditEntry, 'subject'>): Promise<void> {
    const { store, connection } = this.#options;
    if (JSON.stringify(entry.before) === JSON.stringify(entry.after) && entry.after !== undefined) return;
    recordAudit(store, { ...entry, subject: 'embedded:LIMS' });
    const changedAt = Date.now();
    connection.syncNow();
    await connection.caughtUpTo(changedAt);
  }

  close(): void {
    this.#admin?.close();
    this.#admin = null;
  }
}
