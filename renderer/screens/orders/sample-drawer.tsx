import { Anchor, Button, Group, Stack, Tabs, Text } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Link } from 'wouter';
import type { OrderedSample, OrderHead, SampleInLims } from '../../../shared/contract/orders.ts';
import { isOpen } from '../../../shared/lims/order-status.ts';
import { SAMPLE_LABELS } from '../../../shared/order-forms.ts';
import { Age } from '../../components/age.tsx';
import { DialogButton } from '../../components/dialog-button.tsx';
import { Hint, Section } from '../../components/page.tsx';
import { Loaded } from '../../components/query-state.tsx';
import { useEngine } from '../../engine/engine-provider.tsx';
import { ON_DEMAND } from '../../engine/refresh.ts';
import { dotted, formatDay } from '../../format.ts';
import { Concerns } from './concerns.tsx';
import { Facts, LogTable, RecordDrawer } from './drawer-parts.tsx';
import { CoaButton, FileList } from './files.tsx';
import { EditSampleDialog } from './forms/sample-dialogs.tsx';
import { WeightDialog } from './forms/weight-dialog.tsx';
import { Categories } from './lims-categories.tsx';
import { OfflineBanner, useOffline } from './offline.tsx';
import { orderPath } from './paths.ts';
import { PublishDialog } from './publish-dialog.tsx';
import { SampleTests } from './sample-tests.tsx';
import { StatusBadge } from './status-badge.tsx';
import { Urgency } from './urgency.tsx';

export function SampleDrawer({ sampleId, onClose }: { sampleId: string | null; onClose(): void }) {
  return (
    <RecordDrawer title={sampleId && `Sample ${sampleId}`} onClose={onClose}>
      {sampleId && <MirroredSample key={sampleId} sampleId={sampleId} />}
    </RecordDrawer>
  );
}

function MirroredSample({ sampleId }: { sampleId: string }) {
  const { api } = useEngine();
  const mirrored = useQuery(api.orders.getSample.queryOptions({ input: { sampleId } }));
  return <Loaded query={mirrored}>{(loaded) => <SampleDetails {...loaded} />}</Loaded>;
}

function SampleDetails({ sample, order }: { sample: OrderedSample; order: OrderHead }) {
  const { api } = useEngine();
  const offline = useOffline();
  const input = { sampleId: sample.id };
  // The LIMS is asked again when a test or the order changes state, and not at every change.
  const queryKey = [...api.orders.readSample.queryKey({ input }), sample.tests, order.statusId];
  const inLims = useQuery(
    api.orders.readSample.queryOptions({
      input,
      queryKey,
      meta: ON_DEMAND,
      gcTime: 0,
      enabled: !offline,
      placeholderData: keepPreviousData,
    }),
  );

  const flagged = useQuery(api.publishing.flagged.queryOptions({ input }));

  return (
    <Stack gap="md">
      <Stack gap="xs">
        <Group justify="space-between" gap="xs">
          <Text fw={600}>{dotted(sample.name, sample.limsId && `Lab ID ${sample.limsId}`)}</Text>
          {isOpen(order.statusId) && <Urgency {...sample} />}
        </Group>
        <Group gap="xs">
          <Anchor component={Link} href={orderPath(order.id)}>
            Order {order.id}
          </Anchor>
          <StatusBadge statusId={order.statusId} />
          <Text c="dimmed">{order.clientName}</Text>
        </Group>
        <SampleTests tests={sample.tests} />
        {offline && sample.readAt && (
          <Hint>
            Its due date and other PCs’ results were last read <Age of={sample.readAt} />.
          </Hint>
        )}
      </Stack>
      <Concerns title="Flagged" color="red" concerns={flagged.data ?? []} />
      <OfflineBanner>Its values, files, edits and publishing must wait.</OfflineBanner>
      {(!offline || inLims.data) && (
        <Loaded query={inLims}>
          {(loaded) => (
            <InLims
              sampleId={sample.id}
              sample={loaded}
              reading={inLims.isFetching}
              readAgain={inLims.refetch}
            />
          )}
        </Loaded>
      )}
    </Stack>
  );
}

interface InLimsProps {
  sampleId: string;
  sample: SampleInLims;
  reading: boolean;
  readAgain(): void;
}

function InLims({ sampleId, sample, reading, readAgain }: InLimsProps) {
  const offline = useOffline();
  const { draft, published, files, weight, log } = sample;
  const thenRead = (close: () => void) => () => {
    close();
    readAgain();
  };

  return (
    <>
      <Group gap="xs">
        <DialogButton
          disabled={offline}
          dialog={(close) => <PublishDialog sampleId={sampleId} onTried={readAgain} onClose={close} />}
        >
          Publish…
        </DialogButton>
        <CoaButton sampleId={sampleId} files={files} />
        <DialogButton
          disabled={offline}
          dialog={(close) => (
            <EditSampleDialog sampleId={sampleId} sample={sample} onClose={thenRead(close)} />
          )}
        >
          Edit
        </DialogButton>
        <DialogButton
          disabled={offline}
          dialog={(close) => <WeightDialog sampleId={sampleId} weight={weight} onClose={thenRead(close)} />}
        >
          {weight.amount === null ? 'Weight on hand' : `${weight.amount} ${weight.unit ?? ''} on hand`}
        </DialogButton>
        <Button variant="subtle" ml="auto" disabled={offline} loading={reading} onClick={() => readAgain()}>
          Refresh
        </Button>
      </Group>
      <Tabs defaultValue="results">
        <Tabs.List mb="md">
          <Tabs.Tab value="results">Results</Tabs.Tab>
          <Tabs.Tab value="files">Files ({files.length})</Tabs.Tab>
          <Tabs.Tab value="details">Details</Tabs.Tab>
          <Tabs.Tab value="log">Log</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="results">
          <Stack gap="lg">
            <Section title="Draft" description="What the LIMS holds now, from every PC.">
              <Categories categories={draft} none="The LIMS has no draft for this sample." />
            </Section>
            <Section title="Published" description="What the client has.">
              <Categories categories={published} none="Nothing is published for this sample." />
            </Section>
          </Stack>
        </Tabs.Panel>
        <Tabs.Panel value="files">
          <FileList
            ownerId={sampleId}
            kinds={['coa', 'addition', 'image']}
            files={files}
            onChange={readAgain}
          />
        </Tabs.Panel>
        <Tabs.Panel value="details">
          <SampleFacts sample={sample} />
        </Tabs.Panel>
        <Tabs.Panel value="log">
          <LogTable log={log} />
        </Tabs.Panel>
      </Tabs>
    </>
  );
}

const PLAIN_FIELDS = [
  'strain',
  'regulatorId',
  'regulatorBatchId',
  'batchId',
  'unitDescription',
  'unitWeight',
  'unitsPerServing',
  'servingsPerContainer',
  'notes',
] as const;

function SampleFacts({ sample: { form, typeName, testPackages } }: { sample: SampleInLims }) {
  return (
    <Facts
      facts={[
        [SAMPLE_LABELS.typeId, typeName],
        [SAMPLE_LABELS.testPackageIds, testPackages.map(({ name }) => name).join(', ')],
        [SAMPLE_LABELS.collectedOn, form.collectedOn && formatDay(form.collectedOn)],
        ...PLAIN_FIELDS.map((key): [string, string | number | null] => [SAMPLE_LABELS[key], form[key]]),
      ]}
    />
  );
}
