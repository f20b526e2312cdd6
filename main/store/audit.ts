import { digest } from '../basics/digest.ts';
import { now, type Store } from './store.ts';

/** The actor of whatever no person did. */
export const BRIDGE = 'Assay Bridge';

export type AuditSubject =
  | `result:${number}`
  | `instrument:${number}`
  | `prep:${number}`
  | `order:${string}`
  | `sample:${string}`
  | 'analysts'
  | 'connection'
  | 'embedded:LIMS'
  | 'limits'
  | 'data';

/** The trail's notes on its own end: that entries were lost to a restore, or with no known cause. */
export type TrailSubject = 'trail:restored' | 'trail:broken';

export interface AuditEntry {
  actor: string;
  subject: AuditSubject | TrailSubject;
  summary: string;
  /** Give both in the same shape, so that they can be compared field by field. */
  before?: unknown;
  after?: unknown;
}

/** An entry as it is stored, with `before` and `after` as JSON. */
export interface AuditRow {
  id: number;
  at: string;
  actor: string;
  subject: string;
  summary: string;
  before: string | null;
  after: string | null;
  hash: string;
}

/** An entry's number and hash, which vouch for it and for every entry before it. */
export type Head = Pick<AuditRow, 'id' | 'hash'>;

export const EMPTY_HEAD: Head = { id: 0, hash: '' };

/** SQL for an entry's subject, by the name that it has now. */
export const ABOUT = `coalesce(CASE
  WHEN subject GLOB 'result:*' THEN (
    SELECT coalesce(sample_id, name_in_file) || ' · ' || (settings ->> 'name')
    FROM results JOIN instruments ON instruments.id = instrument_id
    WHERE results.id = CAST(substr(subject, 8) AS INTEGER))
  WHEN subject GLOB 'prep:*' THEN (SELECT path FROM prep_sheets WHERE id = substr(subject, 6))
  WHEN subject GLOB 'instrument:*' THEN (
    SELECT settings ->> 'name' FROM instruments WHERE instruments.id = CAST(substr(subject, 12) AS INTEGER))
  WHEN subject GLOB 'trail:*' THEN 'Audit trail'
  END, upper(substr(subject, 1, 1)) || replace(substr(subject, 2), ':', ' '))`;

/** Callers pass no secret. This is for the one that slips, since nothing can be taken out of the trail. */
const SECRET_FIELDS = new Set(['apiKey', 'apiSecret', 'password', 'pin', 'pinHash', 'secret', 'token']);

/** Call it in the transaction of the change that it records. */
export function recordAudit(store: Store, { actor, subject, summary, before, after }: AuditEntry): void {
  const row = {
    id: entriesMade(store) + 1,
    at: now(),
    actor: asStored(actor),
    subject: asStored(subject),
    summary: asStored(summary),
    before: withoutSecrets(before),
    after: withoutSecrets(after),
  };
  store.run(
    `INSERT INTO audit (id, at, actor, subject, summary, before, after, hash)
     VALUES (@id, @at, @actor, @subject, @summary, @before, @after, @hash)`,
    { ...row, hash: hashOf(row, headOf(store).hash) },
  );
}

export function hashOf(row: Omit<AuditRow, 'hash'>, previousHash: string): string {
  return digest([previousHash, row.id, row.at, row.actor, row.subject, row.summary, row.before, row.after]);
}

export function headOf(store: Store): Head {
  return store.get<Head>('SELECT id, hash FROM audit ORDER BY id DESC LIMIT 1') ?? EMPTY_HEAD;
}

export function holdsHead(store: Store, { id, hash }: Head): boolean {
  return id === 0 || store.get('SELECT 1 FROM audit WHERE id = ? AND hash = ?', id, hash) !== undefined;
}

/** The highest number that an entry has had, whether or not it is still there. */
export function entriesMade(store: Store): number {
  const counted = store.count("SELECT seq AS count FROM sqlite_sequence WHERE name = 'audit'");
  return Math.max(counted, headOf(store).id);
}

export function historyOf(store: Store, subject: AuditSubject) {
  return store.all<{ at: string; actor: string; summary: string }>(
    'SELECT at, actor, summary FROM audit WHERE subject = ? ORDER BY id',
    subject,
  );
}

/** Half of a surrogate pair would come back from SQLite as other text, and fail its hash. */
function asStored(text: string): string {
  return Buffer.from(text).toString();
}

function withoutSecrets(value: unknown): string | null {
  const hide = (field: string, inner: unknown) =>
    SECRET_FIELDS.has(field) && typeof inner === 'string' ? '(not recorded)' : inner;
  return JSON.stringify(value, hide) ?? null;
}
