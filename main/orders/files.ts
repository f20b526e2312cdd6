import type { FileOwner, LimsFile, NewUpload, Written } from '../../shared/contract/orders.ts';
import type { FileRecord, FullOrder, SampleDetails } from '../../shared/lims/records.ts';
import { UPLOADS, type UploadKind, uploadFault } from '../../shared/uploads.ts';
import { hashOf } from '../basics/digest.ts';
import { UserError } from '../basics/errors.ts';
import type { Lab } from '../lab.ts';
import type { LimsClient } from '../lims/client.ts';
import { writeOnce } from './write-once.ts';

interface FoundFile extends LimsFile {
  record: FileRecord;
}

export function filesOfSample(sample: SampleDetails): FoundFile[] {
  return [
    ...filesOfKind('coa', true, [sample.coa_draft]),
    ...filesOfKind('coa', false, [sample.coa]),
    ...filesOfKind('addition', true, sample.coa_additions_draft),
    ...filesOfKind('addition', false, sample.coa_additions),
    ...filesOfKind('image', false, sample.images),
  ];
}

export function filesOfOrder(order: FullOrder): FoundFile[] {
  return filesOfKind('document', false, order.files);
}

/** For the page, which is not to have a file's address. */
export function withoutRecord({ record: _record, ...file }: FoundFile): LimsFile {
  return file;
}

function filesOfKind(kind: UploadKind, draft: boolean, records: (FileRecord | null | undefined)[]) {
  return records.flatMap((record, index): FoundFile[] => {
    if (!record) return [];
    const name = record.filename || UPLOADS[kind].noun;
    return [{ kind, draft, name, record, key: record.public_key || [kind, draft, index, name].join(' ') }];
  });
}

async function readFiles(client: LimsClient, { kind, ownerId }: FileOwner): Promise<FoundFile[]> {
  return kind === 'document'
    ? filesOfOrder(await client.order(ownerId))
    : filesOfSample(await client.sample(ownerId));
}

/** A file's address lasts an hour, so its owner is read again for a new one. */
export async function downloadFile(client: LimsClient, wanted: FileOwner & { key: string }): Promise<File> {
  const file = (await readFiles(client, wanted)).find(({ key }) => key === wanted.key);
  if (!file)
    throw new UserError('The LIMS has replaced or removed this file. Refresh to see what it has now.');
  const content = await client.download(file.record);
  // Whatever it holds, a browser is not to take it for a page.
  return new File([content], file.name, { type: 'application/octet-stream' });
}

export async function uploadFile(lab: Lab, upload: NewUpload): Promise<Written> {
  const { analyst, kind, ownerId, file, cover, subtype } = upload;
  const fault = uploadFault(kind, file);
  if (fault) throw new UserError(fault);

  const { link } = lab.connection;
  const { client } = link;
  const content = { filename: file.name, content: new Uint8Array(await file.arrayBuffer()) };
  const sha256 = hashOf(content.content);
  const senders: Record<UploadKind, () => Promise<void>> = {
    coa: () => client.uploadCoa(ownerId, content),
    addition: () => client.uploadCoaAddition(ownerId, content),
    image: () => client.uploadImage(ownerId, content, { cover, subtype }),
    document: () => client.uploadOrderDocument(ownerId, content),
  };
  return writeOnce(lab, link, {
    identity: ['upload', kind, ownerId, sha256],
    async find() {
      const files = await readFiles(client, upload);
      return files.filter((found) => found.kind === kind && found.name === file.name).map(({ key }) => key);
    },
    send: () => senders[kind]().then(() => ''),
    entry: () => ({
      actor: analyst,
      subject: kind === 'document' ? `order:${ownerId}` : `sample:${ownerId}`,
      summary: `Uploaded the ${UPLOADS[kind].noun} ${file.name}`,
      after: { name: file.name, bytes: file.size, sha256 },
    }),
  });
}
