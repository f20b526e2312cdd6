import { Group, Text } from '@mantine/core';
import type { RunSummary } from '../../../../shared/contract/runs.ts';
import { type Look, RESULT_LOOKS, Status } from '../../../components/status.tsx';
import { APPROVAL_LOOK } from './words.ts';

export function RunCounts({ run: { counts, awaitingApproval } }: { run: RunSummary }) {
  const all: [number, string, Look][] = [
    [counts.parked, 'parked', RESULT_LOOKS.parked],
    [counts.held - awaitingApproval, 'held', RESULT_LOOKS.held],
    [awaitingApproval, 'to approve', APPROVAL_LOOK],
    [counts.queued, 'queued', RESULT_LOOKS.queued],
    [counts.delivered, 'sent', RESULT_LOOKS.delivered],
    [counts.rejected, 'rejected', RESULT_LOOKS.rejected],
  ];
  const present = all.filter(([count]) => count > 0);
  if (present.length === 0) return <Text c="dimmed">No samples</Text>;
  return (
    <Group gap="sm" style={{ rowGap: 0 }}>
      {present.map(([count, words, look]) => (
        <Status key={words} look={look}>
          {count} {words}
        </Status>
      ))}
    </Group>
  );
}
