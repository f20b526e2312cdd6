import { Alert, Checkbox, Group, SegmentedControl, SimpleGrid, Stack, Table, Text } from '@mantine/core';
import { useSetState } from '@mantine/hooks';
import { IconAlertCircle } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import {
  type WorklistCheck,
  type WorklistPlan,
  type WorklistRow,
  worklistPlanSchema,
} from '../../../../shared/contract/worklist.ts';
import { DownloadButton } from '../../../components/download-button.tsx';
import { Section } from '../../../components/page.tsx';
import { Loaded } from '../../../components/query-state.tsx';
import { useEngine } from '../../../engine/engine-provider.tsx';
import { counted } from '../../../format.ts';
import type { Choice } from '../../../labels.ts';
import { PlanFields } from './plan-fields.tsx';
import { SampleChoice } from './sample-choice.tsx';

const ROWS_SHOWN = 200;

const FORMATS: Choice<WorklistPlan['format']>[] = [
  { value: 'csv', label: 'CSV' },
  { value: 'xlsx', label: 'Excel' },
];

interface WorklistEditorProps {
  instrumentId: number;
  lastPlan: WorklistPlan;
  required: WorklistCheck[];
}

export function WorklistEditor({ instrumentId, lastPlan, required }: WorklistEditorProps) {
  const { api, client } = useEngine();
  const [plan, changePlan] = useSetState(lastPlan);
  const [also, changeAlso] = useSetState({ notReceived: false, measuredElsewhere: false });
  // Null takes every sample, also those that arrive meanwhile.
  const [ticked, setTicked] = useState<string[] | null>(null);

  const samples = useQuery(
    api.worklist.samples.queryOptions({
      input: { instrumentId, ...also },
      placeholderData: keepPreviousData,
    }),
  );
  const sampleIds = (samples.data?.items ?? [])
    .map(({ id }) => id)
    .filter((id) => ticked?.includes(id) ?? true);
  const worklist = { instrumentId, sampleIds, plan };
  const ready = sampleIds.length > 0 && worklistPlanSchema.safeParse(plan).success;
  const preview = useQuery(
    api.worklist.preview.queryOptions({ input: worklist, enabled: ready, placeholderData: keepPreviousData }),
  );

  const exportControls = (
    <Group gap="xs" wrap="nowrap">
      <SegmentedControl
        aria-label="File type"
        size="xs"
        data={FORMATS}
        value={plan.format}
        onChange={(format) => changePlan({ format })}
      />
      <DownloadButton
        variant="filled"
        disabled={!ready || !preview.data?.rows.length}
        file={() => client.worklist.export(worklist)}
      >
        Export
      </DownloadButton>
    </Group>
  );
  return (
    <Stack p="md" gap="lg">
      <PlanFields plan={plan} required={required} onChange={changePlan} />
      <SimpleGrid cols={2} spacing="xl">
        <Section
          title="Samples"
          description="Those that still lack this instrument’s test, rush and due first."
        >
          <Group>
            <Checkbox
              label="Also those not received yet"
              checked={also.notReceived}
              onChange={(event) => changeAlso({ notReceived: event.currentTarget.checked })}
            />
            <Checkbox
              label="Also those measured on another instrument"
              checked={also.measuredElsewhere}
              onChange={(event) => changeAlso({ measuredElsewhere: event.currentTarget.checked })}
            />
          </Group>
          <Loaded query={samples}>
            {(loaded) => <SampleChoice {...loaded} ticked={sampleIds} onChange={setTicked} />}
          </Loaded>
        </Section>
        <Section
          title="Sequence"
          description={ready && preview.data && counted(preview.data.rows.length, 'injection')}
          action={exportControls}
        >
          {ready ? (
            <Loaded query={preview}>{(loaded) => <Sequence {...loaded} />}</Loaded>
          ) : (
            <Text c="dimmed">It needs a sample and a dilution.</Text>
          )}
        </Section>
      </SimpleGrid>
    </Stack>
  );
}

function Sequence({ rows, fault }: { rows: WorklistRow[]; fault: string | null }) {
  if (fault)
    return (
      <Alert color="yellow" icon={<IconAlertCircle />}>
        {fault}
      </Alert>
    );
  return (
    <Table aria-label="Sequence" withTableBorder>
      {rows.length > ROWS_SHOWN && (
        <Table.Caption>The file has {rows.length - ROWS_SHOWN} more.</Table.Caption>
      )}
      <Table.Thead bg="var(--app-surface)">
        <Table.Tr>
          <Table.Th w={40} ta="right">
            No.
          </Table.Th>
          <Table.Th>Sample name</Table.Th>
          <Table.Th>Description</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.slice(0, ROWS_SHOWN).map(({ name, description }, index) => (
          <Table.Tr key={name}>
            <Table.Td ta="right">{index + 1}</Table.Td>
            <Table.Td>{name}</Table.Td>
            <Table.Td c="dimmed">{description}</Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
