import { Alert, Box, Drawer, Group, Select, Stack, Text } from '@mantine/core';
import { IconAlertOctagon } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { TraceFile, TraceQuery, TraceVersion } from '../../../../shared/contract/trace.ts';
import { DownloadButton } from '../../../components/download-button.tsx';
import { Hint, Section } from '../../../components/page.tsx';
import { Loaded } from '../../../components/query-state.tsx';
import { useFocusReturn } from '../../../components/use-focus-return.ts';
import { useEngine } from '../../../engine/engine-provider.tsx';
import { useOpenResult } from '../open-result.ts';
import { TraceSections } from './trace-section.tsx';

const WHOLE_RESULT = '';

export function TraceDrawer({ about: first = WHOLE_RESULT, onClose }: { about?: string; onClose(): void }) {
  const { api, client } = useEngine();
  const { id } = useOpenResult().result;
  const [about, setAbout] = useState(first);
  const [version, setVersion] = useState<TraceVersion>();
  const input = { id, version, about: about || undefined };
  const trace = useQuery(api.trace.get.queryOptions({ input, gcTime: 0, placeholderData: keepPreviousData }));
  useFocusReturn();

  return (
    <Drawer opened size={940} title={`Trace${trace.data ? ` of ${trace.data.title}` : ''}`} onClose={onClose}>
      <Loaded query={trace}>
        {({ versions, numbers, warning, sections, files, version: shown }) => (
          <Stack gap="lg">
            <Group gap="xs" align="flex-end" wrap="nowrap">
              <Select
                label="Number"
                w={170}
                data={[
                  { value: WHOLE_RESULT, label: 'The whole result' },
                  ...numbers.map((number) => ({ value: number.about, label: number.label })),
                ]}
                value={about}
                onChange={(value) => setAbout(value ?? WHOLE_RESULT)}
              />
              <Select
                label="Version"
                flex={1}
                data={versions.map(({ version: value, label }) => ({ value: String(value), label }))}
                value={String(shown)}
                onChange={(value) =>
                  setVersion(versions.find((one) => String(one.version) === value)?.version)
                }
              />
              <DownloadButton file={() => client.trace.report({ id, version: shown, format: 'html' })}>
                Report
              </DownloadButton>
              <DownloadButton file={() => client.trace.report({ id, version: shown, format: 'xlsx' })}>
                Workbook
              </DownloadButton>
            </Group>
            {warning && (
              <Alert color="red" icon={<IconAlertOctagon />}>
                {warning}
              </Alert>
            )}
            <TraceSections sections={sections.filter(({ appendix }) => !appendix)} />
            <Files files={files} query={{ id, version: shown }} />
            <TraceSections sections={sections.filter(({ appendix }) => appendix)} />
          </Stack>
        )}
      </Loaded>
    </Drawer>
  );
}

function Files({ files, query }: { files: TraceFile[]; query: TraceQuery }) {
  const { client } = useEngine();
  if (files.length === 0) return null;
  return (
    <Section title="Archived files" description="A download is checked against the file’s hash first.">
      {files.map(({ kind, path, hash }) => (
        <Group key={hash} gap="xs" px={8} wrap="nowrap">
          <Box flex={1} miw={0}>
            <Text>
              {kind}: {path}
            </Text>
            <Hint>SHA-256 {hash}</Hint>
          </Box>
          <DownloadButton aria-label={`Download ${path}`} file={() => client.trace.file({ ...query, hash })}>
            Download
          </DownloadButton>
        </Group>
      ))}
    </Section>
  );
}
