import { Button, Group, Progress, ScrollArea, Stack, Text, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type {
  Completion,
  CompletionProgress,
  SampleToComplete,
} from '../../../shared/contract/completion.ts';
import type { Concern } from '../../../shared/contract/publishing.ts';
import { FormDialog } from '../../components/form-dialog.tsx';
import { Loaded } from '../../components/query-state.tsx';
import { useEngine } from '../../engine/engine-provider.tsx';
import { ON_DEMAND } from '../../engine/refresh.ts';
import { showDone, useAction, useSignedAction } from '../../engine/use-action.ts';
import { counted } from '../../format.ts';
import { type CoaChoices, SamplesToComplete } from './complete-samples.tsx';
import { Concerns } from './concerns.tsx';

const STAGES: Record<CompletionProgress['stage'], string> = {
  reading: 'Reading the samples',
  certificates: 'Making the CoAs',
  checking: 'Checking that nothing has changed',
  completing: 'Completing the order',
};

export function CompleteDialog({ orderId, onClose }: { orderId: string; onClose(): void }) {
  const { api, client } = useEngine();
  const input = { orderId };
  const preview = useQuery(
    api.completion.preview.queryOptions({
      input,
      meta: ON_DEMAND,
      gcTime: 0,
      // What is being confirmed must not change unasked.
      refetchOnWindowFocus: false,
      refetchOnReconnect: false,
    }),
  );
  const progress = useQuery(api.completion.progress.queryOptions({ input })).data;
  const [message, setMessage] = useState('');
  const [coas, setCoas] = useState<CoaChoices>(new Map());

  const stop = useAction(() => client.completion.stop(input));
  const complete = useSignedAction(async (shown: Completion, analyst) => {
    const samples = shown.samples.map(({ id, version }) => ({ id, version, coa: coas.get(id) }));
    const { completed } = await client.completion.complete({ orderId, analyst, message, samples });
    showDone(
      completed
        ? `Order ${orderId} is Completed.`
        : `Stopped. Order ${orderId} is still In Progress, and any CoAs that were made are drafts.`,
    );
  });

  const { data, error, isFetching } = preview;
  async function submit() {
    if (!data || complete.pending) return;
    if (await complete.run(data)) return onClose();
    setCoas(new Map());
    await preview.refetch();
  }

  /** While it is completing, the dialog stays until the engine says whether it stopped in time. */
  function cancel() {
    if (isFetching || complete.pending) stop.run();
    if (!complete.pending) onClose();
  }

  const working = (isFetching || complete.pending) && progress;
  const isDecided = data?.samples.every(
    ({ id, coa, refusals }) => !refusals.length && (coa !== 'choose' || coas.has(id)),
  );
  return (
    <FormDialog
      title={`Complete order ${orderId}`}
      submitLabel="Complete and email the client"
      wide
      ready={isDecided === true && !error && !isFetching}
      pending={complete.pending}
      onSubmit={submit}
      onClose={cancel}
    >
      <Loaded query={preview}>
        {(loaded) =>
          loaded ? (
            <Summary completion={loaded} coas={coas} onChoose={setCoas} />
          ) : (
            <Button variant="default" onClick={() => preview.refetch()}>
              The check was stopped. Check again
            </Button>
          )
        }
      </Loaded>
      {!working && data?.samples.every(({ refusals }) => refusals.length === 0) && (
        <TextInput
          label="Message to the client (optional)"
          description={!isDecided && 'First choose above what becomes of each draft CoA.'}
          inputWrapperOrder={['label', 'input', 'description']}
          maxLength={2000}
          value={message}
          onChange={(event) => setMessage(event.currentTarget.value)}
        />
      )}
      {working && <Working {...working} />}
    </FormDialog>
  );
}

interface SummaryProps {
  completion: Completion;
  coas: CoaChoices;
  onChoose(coas: CoaChoices): void;
}

function Summary({ completion: { samples, clientName, clientEmail, documents }, ...choosing }: SummaryProps) {
  const refusals = concernsOf(samples, 'refusals');

  return (
    <ScrollArea.Autosize mah="44dvh" type="auto" offsetScrollbars="present" viewportProps={{ tabIndex: 0 }}>
      {refusals.length > 0 ? (
        <Concerns title="It cannot be completed yet" color="red" concerns={refusals} />
      ) : (
        <Stack gap="sm">
          <Text>
            {clientEmail
              ? `The LIMS emails ${clientName ?? 'the client'} at ${clientEmail}, who gets`
              : `${clientName ?? 'The client'}, for whom the LIMS gives no email address, gets`}{' '}
            what is listed here for {counted(samples.length, 'sample')}, with any CoA additions
            {documents.length > 0 && ` and the order’s documents (${documents.join(', ')})`}. What is
            published cannot be taken back, only revised.
          </Text>
          <Concerns title="Check first" color="yellow" concerns={concernsOf(samples, 'warnings')} />
          <SamplesToComplete samples={samples} {...choosing} />
        </Stack>
      )}
    </ScrollArea.Autosize>
  );
}

/** What several samples share is said once. */
function concernsOf(samples: SampleToComplete[], kind: 'refusals' | 'warnings'): Concern[] {
  const shared = new Map<string, { concern: Concern; ids: string[] }>();
  for (const sample of samples) {
    for (const concern of sample[kind]) {
      const key = JSON.stringify(concern);
      shared.set(key, { concern, ids: [...(shared.get(key)?.ids ?? []), sample.id] });
    }
  }
  return [...shared.values()].map(({ concern, ids }) => {
    const about = ids.length > 1 && ids.length === samples.length ? 'Every sample' : ids.join(', ');
    return { ...concern, message: `${about}: ${concern.message}` };
  });
}

function Working({ stage, done, total }: CompletionProgress) {
  const isLast = stage === 'completing';
  return (
    <Stack gap={4}>
      <Group justify="space-between" role="status">
        <Text>
          {STAGES[stage]}
          {!isLast && `: ${done + 1} of ${total}`}
        </Text>
        <Text c="dimmed">
          {isLast ? 'It can no longer be stopped.' : 'Cancel stops it, with nothing published.'}
        </Text>
      </Group>
      <Progress aria-label={STAGES[stage]} value={(100 * done) / Math.max(total, 1)} />
    </Stack>
  );
}
