import { Anchor, Table } from '@mantine/core';
import { IconChecklist, IconSearch } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type KeyboardEvent, useEffect, useRef } from 'react';
import { Link, useLocation } from 'wouter';
import type { RunSummary } from '../../../../shared/contract/runs.ts';
import { Age } from '../../../components/age.tsx';
import { type ListControls, Pager } from '../../../components/list-controls.tsx';
import { Loaded, Placeholder } from '../../../components/query-state.tsx';
import { useEngine } from '../../../engine/engine-provider.tsx';
import { runPath } from '../views.ts';
import classes from './run.module.css';
import { RunCounts } from './run-counts.tsx';
import { describeStart } from './words.ts';

export function RunList({ controls }: { controls: ListControls }) {
  const { api } = useEngine();
  const input = { ...controls.query, attentionFirst: true };
  const runs = useQuery(api.runs.list.queryOptions({ input, placeholderData: keepPreviousData, gcTime: 0 }));

  const empty = input.search ? (
    <Placeholder icon={<IconSearch />} title="No run matches">
      Try a sample’s ID, a file’s name or an instrument.
    </Placeholder>
  ) : (
    <Placeholder icon={<IconChecklist />} title="No runs yet">
      A run appears here when an instrument’s export has been read.
    </Placeholder>
  );
  return (
    <div className={classes.column}>
      <div className={classes.scroller}>
        <Loaded query={runs}>{({ items }) => (items.length > 0 ? <Runs runs={items} /> : empty)}</Loaded>
      </div>
      <Pager controls={controls} list={runs.data} />
    </div>
  );
}

function Runs({ runs }: { runs: RunSummary[] }) {
  const [, navigate] = useLocation();
  const table = useRef<HTMLTableElement>(null);
  const links = () => [...(table.current?.querySelectorAll('a') ?? [])];

  // So that Enter opens the first run, unless the person is typing or choosing a view.
  useEffect(() => {
    if (!(document.activeElement instanceof HTMLInputElement)) table.current?.querySelector('a')?.focus();
  }, []);

  function moveFocus(event: KeyboardEvent<HTMLAnchorElement>) {
    if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
    event.preventDefault();
    links()[links().indexOf(event.currentTarget) + (event.key === 'ArrowDown' ? 1 : -1)]?.focus();
  }

  return (
    <Table
      ref={table}
      aria-label="Runs"
      horizontalSpacing="md"
      verticalSpacing={8}
      highlightOnHover
      stickyHeader
    >
      <Table.Thead>
        <Table.Tr>
          <Table.Th>Run</Table.Th>
          <Table.Th>Instrument</Table.Th>
          <Table.Th>Began</Table.Th>
          <Table.Th>Results</Table.Th>
          <Table.Th ta="right">Last read</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {runs.map((run) => (
          <Table.Tr
            key={run.id}
            className={classes.run}
            onClick={(event) => event.target instanceof HTMLAnchorElement || navigate(runPath(run.id))}
          >
            <Table.Td>
              <Anchor
                component={Link}
                href={runPath(run.id)}
                c="inherit"
                fw={run.counts.held + run.counts.parked > 0 ? 600 : 400}
                onKeyDown={moveFocus}
              >
                {run.label}
              </Anchor>
            </Table.Td>
            <Table.Td>{run.instrument.name}</Table.Td>
            <Table.Td c="dimmed">{describeStart(run)}</Table.Td>
            <Table.Td>
              <RunCounts run={run} />
            </Table.Td>
            <Table.Td c="dimmed" ta="right">
              <Age of={run.receivedAt} />
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
