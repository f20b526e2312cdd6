import { Group, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { RunSummary } from '../../../shared/contract/runs.ts';
import { Age } from '../../components/age.tsx';
import { TextLink } from '../../components/link.tsx';
import { Hint, Section } from '../../components/page.tsx';
import { Loaded } from '../../components/query-state.tsx';
import { RESULT_LOOKS, Status } from '../../components/status.tsx';
import { useEngine } from '../../engine/engine-provider.tsx';
import { dotted, formatClock } from '../../format.ts';
import { RunCounts } from '../review/run/run-counts.tsx';
import { RUNS_PATH, runPath } from '../review/views.ts';
import classes from './today.module.css';

const MOST_SHOWN = 9;

export function RecentRuns() {
  const { api } = useEngine();
  const runs = useQuery(api.runs.list.queryOptions({ input: {} }));
  return (
    <Section title="Latest runs" action={<TextLink href={RUNS_PATH}>All runs</TextLink>}>
      <Loaded query={runs}>
        {({ items }) => (
          <ul className={classes.panel}>
            {items.slice(0, MOST_SHOWN).map((run) => (
              <Run key={run.id} run={run} />
            ))}
            {items.length === 0 && (
              <Text component="li" c="dimmed">
                No runs yet. One appears here a moment after an instrument saves an export in its folder.
              </Text>
            )}
          </ul>
        )}
      </Loaded>
    </Section>
  );
}

function Run({ run }: { run: RunSummary }) {
  const { id, label, instrument, startedAt, receivedAt, counts } = run;
  const wentThrough =
    counts.delivered > 0 && counts.held + counts.parked + counts.queued + counts.rejected === 0;
  return (
    <Group component="li" justify="space-between" wrap="nowrap">
      <div>
        <TextLink href={runPath(id)} fw={500}>
          {label}
        </TextLink>
        <Hint>
          {dotted(instrument.name, startedAt && `Began ${formatClock(startedAt)}`)} · Read{' '}
          <Age of={receivedAt} />
        </Hint>
      </div>
      <TextLink href={runPath(id)} c="inherit" flex="none" maw="60%">
        {wentThrough ? (
          <Status look={RESULT_LOOKS.delivered}>
            {counts.delivered === 1 ? 'In the LIMS' : `All ${counts.delivered} in the LIMS`}
          </Status>
        ) : (
          <RunCounts run={run} />
        )}
      </TextLink>
    </Group>
  );
}
