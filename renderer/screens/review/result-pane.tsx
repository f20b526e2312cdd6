import { Stack, Table } from '@mantine/core';
import { IconArrowMerge } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ResultDetail } from '../../../shared/contract/results.ts';
import { Section } from '../../components/page.tsx';
import { Loaded, Placeholder } from '../../components/query-state.tsx';
import { useEngine } from '../../engine/engine-provider.tsx';
import { formatTime } from '../../format.ts';
import { Delivery } from './delivery.tsx';
import { Findings } from './findings.tsx';
import { Holds } from './holds.tsx';
import { Injections } from './injections.tsx';
import { Flag, Interventions, PublishedEarlier } from './interventions.tsx';
import { Lines } from './lines.tsx';
import { OpenResultContext } from './open-result.ts';
import { QcChecks } from './qc-checks.tsx';
import { ResultHeading } from './result-heading.tsx';
import classes from './review.module.css';

export function ResultPane({ id, onMoved }: { id: number; onMoved(id: number): void }) {
  const { api } = useEngine();
  // Never from the cache: numbers that are about to be replaced must not be offered for approval.
  const detail = useQuery(api.results.get.queryOptions({ input: { id }, gcTime: 0 }));

  return (
    <article className={classes.scroller} aria-label="Open result">
      <Loaded query={detail}>
        {(result) =>
          result ? (
            <OpenResultContext value={{ result, onMoved }}>
              <ResultHeading />
              <Stack p="md" gap="lg">
                <Flag />
                <PublishedEarlier />
                <Holds />
                <Delivery />
                <Interventions />
                <Findings />
                <QcChecks />
                <Lines />
                <Injections />
                <History history={result.history} />
              </Stack>
            </OpenResultContext>
          ) : (
            <Placeholder icon={<IconArrowMerge />} title="This result has moved">
              It has found its sample, and is now listed under that sample’s ID.
            </Placeholder>
          )
        }
      </Loaded>
    </article>
  );
}

function History({ history }: Pick<ResultDetail, 'history'>) {
  if (history.length === 0) return null;
  const entries = history.map((entry, position) => ({ ...entry, position }));
  return (
    <Section title="History">
      <Table withRowBorders={false} verticalSpacing={2} horizontalSpacing={0}>
        <Table.Tbody>
          {entries.map(({ position, at, actor, summary }) => (
            <Table.Tr key={position} style={{ verticalAlign: 'top' }}>
              <Table.Td c="dimmed" w={170}>
                {formatTime(at)}
              </Table.Td>
              <Table.Td w={130}>{actor}</Table.Td>
              <Table.Td>{summary}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Section>
  );
}
