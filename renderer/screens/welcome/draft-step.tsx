import { Alert, Button, Group, List, Loader, Stack, Text } from '@mantine/core';
import { IconAlertTriangle, IconCircleCheck } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { Link } from 'wouter';
import type { Progress } from '../../../shared/contract/first-run.ts';
import { Section } from '../../components/page.tsx';
import { Loaded } from '../../components/query-state.tsx';
import { useEngine } from '../../engine/engine-provider.tsx';
import { ON_DEMAND } from '../../engine/refresh.ts';
import { useOverview } from '../../engine/use-overview.ts';
import { counted, firstFew } from '../../format.ts';
import { Categories } from '../orders/lims-categories.tsx';
import { Flow } from './flow.tsx';
import { QuickOrder } from './quick-order.tsx';

export function DraftStep({ instrumentId }: { instrumentId: number }) {
  const { api } = useEngine();
  const progress = useQuery(api.firstRun.progress.queryOptions({ input: { instrumentId } }));
  const isDone = Boolean(progress.data?.deliveredSampleId);
  const actions = (
    <>
      <Button component={Link} href="/start/instrument" variant="default">
        Add another instrument
      </Button>
      <Button component={Link} href="/" variant={isDone ? 'filled' : 'default'}>
        {isDone ? 'Done' : 'Finish later'}
      </Button>
    </>
  );
  return (
    <Flow title="The first draft" step="First draft" isDone={isDone} actions={actions}>
      <Stack maw={640} gap="lg">
        <Loaded query={progress}>
          {(loaded) => <Standing instrumentId={instrumentId} progress={loaded} />}
        </Loaded>
      </Stack>
    </Flow>
  );
}

function Standing({ instrumentId, progress }: { instrumentId: number; progress: Progress }) {
  const { instrument, deliveredSampleId, counts, unordered, obstacles } = progress;
  const { connection } = useOverview();
  const isStopped = unordered.length + obstacles.length > 0;
  return (
    <>
      {deliveredSampleId && (
        <>
          <Alert role="status" color="teal" icon={<IconCircleCheck />} title="The first draft is in the LIMS">
            {instrument} has delivered {counted(counts.delivered, 'result')}. Its folder is watched from now
            on. Clients see nothing until a result is published.
          </Alert>
          <DraftInLims sampleId={deliveredSampleId} />
        </>
      )}
      {!deliveredSampleId && !isStopped && <Waiting instrumentId={instrumentId} progress={progress} />}
      {obstacles.length > 0 && (
        <Alert role="status" color="yellow" icon={<IconAlertTriangle />} title="Something needs a person">
          <List size="sm" spacing={4} mb="xs">
            {obstacles.map((obstacle) => (
              <List.Item key={obstacle}>{obstacle}</List.Item>
            ))}
          </List>
          <Group gap="xs">
            <Button component={Link} href="/review" size="compact-sm">
              Open Review
            </Button>
            <Button
              component={Link}
              href={`/settings/instruments/${instrumentId}`}
              variant="default"
              size="compact-sm"
            >
              The instrument’s settings
            </Button>
          </Group>
        </Alert>
      )}
      {unordered.length > 0 && connection.kind === 'embedded' && (
        <QuickOrder unordered={unordered} packageIds={progress.packageIds} />
      )}
      {unordered.length > 0 && connection.kind === 'hosted' && (
        <Section title={`${counted(unordered.length, 'sample')} not found in the LIMS`}>
          <Text>
            No sample has the ID {firstFew(unordered.map(({ limsId }) => limsId))}. Each is tried again as
            orders arrive. If the LIMS knows them by other IDs, assign them in Review.
          </Text>
          <Group>
            <Button component={Link} href="/review" variant="default">
              Assign them in Review
            </Button>
          </Group>
        </Section>
      )}
    </>
  );
}

function Waiting({ instrumentId, progress }: { instrumentId: number; progress: Progress }) {
  const { instruments, connection } = useOverview();
  const health = instruments.find(({ id }) => id === instrumentId)?.health;
  const [file] = health?.waiting ?? [];
  const { queued, held, ignored } = progress.counts;

  function doing(): string {
    if (queued > 0) return connection.message ?? `Sending ${counted(queued, 'result')} to the LIMS.`;
    if (held > 0) return `Review has ${counted(held, 'result')} to look at.`;
    if (file) return `${file.path}: ${file.reason}`;
    if (ignored > 0) return 'So far the folder holds only blanks, standards and checks. Export a sample.';
    return health?.message ?? `Waiting for an export from ${progress.instrument}.`;
  }
  return (
    <Group role="status" gap="xs" wrap="nowrap">
      <Loader size="xs" color="gray" />
      <Text>{doing()}</Text>
    </Group>
  );
}

/** Read from the LIMS itself, so that a person can check it against the instrument's own report. */
function DraftInLims({ sampleId }: { sampleId: string }) {
  const { api } = useEngine();
  const sample = useQuery(
    api.orders.readSample.queryOptions({ input: { sampleId }, meta: ON_DEMAND, gcTime: 0 }),
  );
  return (
    <Section
      title={`What the LIMS holds for ${sampleId}`}
      description="Check it once against a result that you trust."
    >
      <Loaded query={sample}>
        {({ draft }) => <Categories categories={draft} none="The LIMS has no draft for this sample." />}
      </Loaded>
    </Section>
  );
}
