import { randomBytes, randomUUID } from 'node:crypto';
import type { Database } from '../../data-folder/sqlite.ts';
import type { Subject } from './logs.ts';
import { insert, present, update } from './rows.ts';

const SECRET_BYTES = 32;

export type FileKind = 'coa' | 'coa_addition' | 'image' | 'document';

/** A retired file was published once. It is kept as a record, and no longer served. */
type FileState = 'draft' | 'published' | 'retired';

export interface FileRow {
  id: number;
  public_key: string;
  /** Signs the file's URLs. */
  url_secret: string;
  kind: FileKind;
  state: FileState;
  filename: string;
  media_type: string;
  generated: 0 | 1;
}

export interface FileContent {
  filename: string;
  mediaType: string;
  /** A generated CoA has its source instead, until it is first downloaded. */
  bytes?: Uint8Array;
  source?: object;
}

const FILES = 'SELECT * FROM files';

/** An image has no draft: the API has no field to show one in. */
export function addFile(
  database: Database,
  subject: Subject,
  kind: FileKind,
  content: FileContent,
  time: string,
): FileRow {
  const publicKey = randomUUID();
  const id = insert(database, 'files', {
    public_key: publicKey,
    url_secret: randomBytes(SECRET_BYTES).toString('hex'),
    order_number: subject.orderNumber,
    sample_number: subject.sampleNumber ?? null,
    kind,
    state: kind === 'image' ? 'published' : 'draft',
    filename: content.filename,
    media_type: content.mediaType,
    generated: content.source ? 1 : 0,
    created_at: time,
  });
  insert(database, 'file_contents', {
    file_id: id,
    source: content.source ? JSON.stringify(content.source) : null,
    bytes: content.bytes ?? null,
  });
  return present(findFile(database, publicKey));
}

export function findFile(database: Database, publicKey: string): FileRow | undefined {
  return database
    .prepare<[string], FileRow>(`${FILES} WHERE public_key = ? AND state != 'retired'`)
    .get(publicKey);
}

/** Oldest first. An order's files are its documents, without those of its samples. */
export function filesOf(database: Database, { orderNumber, sampleNumber }: Subject): FileRow[] {
  return database
    .prepare<[number, number | null], FileRow>(
      `${FILES} WHERE order_number = ? AND sample_number IS ? AND state != 'retired' ORDER BY id`,
    )
    .all(orderNumber, sampleNumber ?? null);
}

export function filesIn(files: FileRow[], kind: FileKind, state: FileState): FileRow[] {
  return files.filter((file) => file.kind === kind && file.state === state);
}

export function publishFile(database: Database, file: FileRow): void {
  update(database, 'files', { id: file.id }, { state: 'published' });
}

/** A draft is deleted, and a file that a client may have seen is retired. */
export function withdrawFile(database: Database, file: FileRow): void {
  if (file.state === 'draft') database.prepare('DELETE FROM files WHERE id = ?').run(file.id);
  else update(database, 'files', { id: file.id }, { state: 'retired' });
}

/** Null for a generated CoA that has not been rendered yet. */
export function bytesOf(database: Database, file: FileRow): Buffer | null {
  const query = database.prepare<[number], Buffer | null>(
    'SELECT bytes FROM file_contents WHERE file_id = ?',
  );
  return query.pluck().get(file.id) ?? null;
}

export function sourceOf<Source>(database: Database, generated: FileRow): Source {
  const query = database.prepare<[number], string>('SELECT source FROM file_contents WHERE file_id = ?');
  return JSON.parse(present(query.pluck().get(generated.id)));
}

/** The first rendering stands, so that two downloads at once get the same certificate. */
export function keepRendering(database: Database, file: FileRow, bytes: Uint8Array): void {
  database
    .prepare('UPDATE file_contents SET bytes = ? WHERE file_id = ? AND bytes IS NULL')
    .run(bytes, file.id);
}
