import { Alert, Button, Group, Stack, Table, Text } from '@mantine/core';
import { IconAlertCircle, IconDatabaseExport } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useRef } from 'react';
import type { Upkeep } from '../../../shared/contract/upkeep.ts';
import { DownloadButton } from '../../components/download-button.tsx';
import { Figure } from '../../components/figure.tsx';
import { Hint, Section } from '../../components/page.tsx';
import { Loaded } from '../../components/query-state.tsx';
import { useEngine } from '../../engine/engine-provider.tsx';
import { showDone, useSignedAction } from '../../engine/use-action.ts';
import { useOverview } from '../../engine/use-overview.ts';
import { formatTime } from '../../format.ts';

const DATABASES = { bridge: 'Settings, results and audit trail', lims: 'The embedded LIMS' };
const KINDS = { daily: 'Daily', manual: 'On request', upgrade: 'Before an upgrade' };
const BYTES_IN_MB = 1024 * 1024;

export function UpkeepSettings() {
  const { api, client } = useEngine();
  const { version, dataDir } = useOverview();
  const upkeep = useQuery(api.upkeep.get.queryOptions());
  const bundleButton = (
    <DownloadButton file={() => client.upkeep.supportBundle()}>Save a support bundle</DownloadButton>
  );
  return (
    <Stack gap="xl">
      <Section
        title="Backups"
        description="Each database is copied and checked once a day, while work goes on."
        action={<BackUpButton />}
      >
        <Loaded query={upkeep}>{(loaded) => <Backups {...loaded} />}</Loaded>
      </Section>
      <Section
        title="Support"
        description="Settings, counts and logs, without secrets or results. It names folders, files and samples, and is sent nowhere."
        action={bundleButton}
      />
      <Section title="This PC">
        <Text>
          Assay Bridge {version} keeps its data in {dataDir}
        </Text>
      </Section>
    </Stack>
  );
}

function BackUpButton() {
  const { client } = useEngine();
  const underWay = useRef<AbortController>(null);
  const backUp = useSignedAction(async (cancel: AbortController, analyst) => {
    underWay.current = cancel;
    try {
      await client.upkeep.backUp({ analyst }, { signal: cancel.signal });
      showDone('The backup was made and checked.');
    } catch (error) {
      if (!cancel.signal.aborted) throw error;
    }
  });
  return (
    <Group gap="xs" flex="none">
      {backUp.pending && (
        <Button variant="default" onClick={() => underWay.current?.abort()}>
          Cancel
        </Button>
      )}
      <Button
        leftSection={<IconDatabaseExport />}
        loading={backUp.pending}
        onClick={() => backUp.run(new AbortController())}
      >
        Back up now
      </Button>
    </Group>
  );
}

function Backups({ folder, backups, problem }: Upkeep) {
  return (
    <>
      {problem && (
        <Alert color="red" icon={<IconAlertCircle />} title="The daily backup failed">
          {problem}
        </Alert>
      )}
      {backups.length === 0 ? (
        <Text c="dimmed">No backup yet.</Text>
      ) : (
        <Table>
          <Table.Thead>
            <Table.Tr>
              <Table.Th>Made</Table.Th>
              <Table.Th>Of</Table.Th>
              <Table.Th>Kind</Table.Th>
              <Table.Th ta="right">Size</Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {backups.map(({ name, at, database, kind, bytes }) => (
              <Table.Tr key={name} title={name}>
                <Table.Td>{formatTime(at)}</Table.Td>
                <Table.Td>{DATABASES[database]}</Table.Td>
                <Table.Td>{KINDS[kind]}</Table.Td>
                <Table.Td ta="right">
                  <Figure value={(bytes / BYTES_IN_MB).toFixed(1)} unit="MB" />
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
      <Hint>
        They are in {folder}, on the same disk as the databases: have the lab’s own backup copy that folder
        and “archive” beside it. To go back to one, quit Assay Bridge and run “assay-bridge restore”.
      </Hint>
    </>
  );
}
