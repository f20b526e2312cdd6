import { Anchor, Button, Checkbox, FileInput, Group, Select, Stack, Table, Text } from '@mantine/core';
import { IconDownload, IconUpload } from '@tabler/icons-react';
import { useState } from 'react';
import type { LimsFile, NewUpload } from '../../../shared/contract/orders.ts';
import { LARGEST_UPLOAD_MB, UPLOADS, type UploadKind, uploadFault } from '../../../shared/uploads.ts';
import { DialogButton } from '../../components/dialog-button.tsx';
import { FormDialog } from '../../components/form-dialog.tsx';
import { download } from '../../download.ts';
import { useEngine } from '../../engine/engine-provider.tsx';
import { useAction, useSignedAction } from '../../engine/use-action.ts';
import { capitalised } from '../../format.ts';
import type { Choice } from '../../labels.ts';
import { useOffline } from './offline.tsx';
import { showWritten } from './show-written.ts';

type Subtype = NonNullable<NewUpload['subtype']>;

const EFFECTS: Record<UploadKind, string> = {
  coa: 'It replaces any draft CoA. The client gets it if you keep it when you publish or complete.',
  addition: 'It stays a draft until the sample is published or its order is completed.',
  image: 'An image has no draft: the client can see it at once.',
  document: 'The client can see it once the order is completed, and in a hosted LIMS perhaps sooner.',
};

const SUBTYPES: Choice<Subtype>[] = [
  { value: 'sample', label: 'The sample' },
  { value: 'microscope', label: 'A view through the microscope' },
  { value: 'micro-plate', label: 'A microbial plate' },
  { value: 'chromatogram', label: 'A chromatogram' },
];

function useDownload(ownerId: string) {
  const { client } = useEngine();
  return useAction(async ({ kind, key }: LimsFile) =>
    download(await client.orders.download({ ownerId, kind, key })),
  );
}

/** The draft where there is one, since that is what the client would get next. */
export function CoaButton({ sampleId, files }: { sampleId: string; files: LimsFile[] }) {
  const offline = useOffline();
  const save = useDownload(sampleId);
  const coa = files.find(({ kind }) => kind === 'coa');
  if (!coa) return null;
  return (
    <Button
      variant="default"
      leftSection={<IconDownload />}
      disabled={offline}
      loading={save.pending}
      onClick={() => save.run(coa)}
    >
      {coa.draft ? 'Draft CoA' : 'Published CoA'}
    </Button>
  );
}

interface FileListProps {
  ownerId: string;
  kinds: UploadKind[];
  files: LimsFile[];
  onChange(): void;
}

export function FileList({ ownerId, kinds, files, onChange }: FileListProps) {
  const offline = useOffline();
  const save = useDownload(ownerId);
  return (
    <Stack gap="sm">
      {files.length === 0 ? (
        <Text c="dimmed">The LIMS lists no files here.</Text>
      ) : (
        <Table layout="fixed" aria-label="Files" horizontalSpacing={0}>
          <Table.Tbody>
            {files.map((file) => (
              <Table.Tr key={file.key}>
                <Table.Td>
                  <Anchor component="button" ta="left" disabled={offline} onClick={() => save.run(file)}>
                    {file.name}
                  </Anchor>
                </Table.Td>
                <Table.Td w={190} c="dimmed">
                  {capitalised(UPLOADS[file.kind].noun)}
                  {(file.kind === 'coa' || file.kind === 'addition') &&
                    (file.draft ? ', draft' : ', published')}
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
      <Group gap="xs">
        {kinds.map((kind) => (
          <DialogButton
            key={kind}
            size="compact-sm"
            leftSection={<IconUpload />}
            disabled={offline}
            dialog={(close) => (
              <UploadDialog
                ownerId={ownerId}
                kind={kind}
                onClose={() => {
                  close();
                  onChange();
                }}
              />
            )}
          >
            Upload {UPLOADS[kind].noun}
          </DialogButton>
        ))}
      </Group>
    </Stack>
  );
}

function UploadDialog({ ownerId, kind, onClose }: { ownerId: string; kind: UploadKind; onClose(): void }) {
  const { client } = useEngine();
  const { noun, endings } = UPLOADS[kind];
  const [file, setFile] = useState<File | null>(null);
  const [subtype, setSubtype] = useState<Subtype>('sample');
  const [cover, setCover] = useState(false);
  const fault = file && uploadFault(kind, file);
  const upload = useSignedAction(async (chosen: File, analyst) => {
    const written = await client.orders.upload({ analyst, ownerId, kind, file: chosen, subtype, cover });
    showWritten(written, `${chosen.name} was uploaded.`);
    onClose();
  });

  return (
    <FormDialog
      title={`Upload ${noun}: ${ownerId}`}
      submitLabel="Upload"
      ready={file !== null && !fault}
      pending={upload.pending}
      onSubmit={() => file && upload.run(file)}
      onClose={onClose}
    >
      <FileInput
        data-autofocus
        label="File"
        description={`Up to ${LARGEST_UPLOAD_MB} MB: ${endings.join(', ')}`}
        placeholder="Choose a file"
        accept={endings.join(',')}
        value={file}
        error={fault}
        onChange={setFile}
      />
      {kind === 'image' && (
        <>
          <Select
            label="It shows"
            data={SUBTYPES}
            value={subtype}
            onChange={(to) => setSubtype(to ?? subtype)}
          />
          <Checkbox
            label="Make it the cover image"
            checked={cover}
            onChange={(event) => setCover(event.currentTarget.checked)}
          />
        </>
      )}
      <Text>{EFFECTS[kind]} An upload cannot be taken back from here.</Text>
    </FormDialog>
  );
}
