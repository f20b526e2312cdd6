import { Checkbox, Group, Table, Text } from '@mantine/core';
import { IconBan, IconReplace, IconScale, IconTrash } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { ListedRow, RowFilter } from '../../../shared/contract/prep.ts';
import { CUT_OFF_PROBLEM } from '../../../shared/prep-sheets.ts';
import { DialogButton } from '../../components/dialog-button.tsx';
import { Pager, SearchBox, StatusFilter, useListControls } from '../../components/list-controls.tsx';
import { Hint, Page, PageFooter } from '../../components/page.tsx';
import { Loaded, Placeholder } from '../../components/query-state.tsx';
import { type Look, Status } from '../../components/status.tsx';
import { useEngine } from '../../engine/engine-provider.tsx';
import { counted } from '../../format.ts';
import type { Choice } from '../../labels.ts';
import { ReasonDialog } from './reason-dialog.tsx';
import { lookOfMatch, RowCells, RowHeadings } from './row-cells.tsx';
import type { ListFrame } from './sheet-list.tsx';

const FILTERS: Choice<RowFilter>[] = [
  { value: 'in-force', label: 'In force' },
  { value: 'problems', label: 'Problems' },
  { value: 'unmatched', label: 'No sample yet' },
  { value: 'out-of-force', label: 'Out of force' },
];

export function RowList({ tabs, actions, sheetId }: ListFrame & { sheetId: number | undefined }) {
  const { api } = useEngine();
  const controls = useListControls();
  const [filter, setFilter] = useState<RowFilter | null>(null);
  const [ticked, setTicked] = useState<number[]>([]);
  const input = { ...controls.query, sheetId, filter: filter ?? undefined };
  const rows = useQuery(api.prep.rows.queryOptions({ input, placeholderData: keepPreviousData }));
  // Only rows that can be seen are acted on.
  const selected = rows.data?.items.filter(({ id }) => ticked.includes(id)) ?? [];

  const tools = (
    <>
      {tabs}
      <SearchBox controls={controls} label={sheetId ? 'Search this sheet' : 'Search rows'} width={240} />
      <StatusFilter choices={FILTERS} value={filter} onChange={setFilter} controls={controls} />
    </>
  );
  const footer = (
    <>
      {selected.length > 0 && <Decisions rows={selected} onDone={() => setTicked([])} />}
      <Pager controls={controls} list={rows.data} />
    </>
  );
  return (
    <Page title="Prep" tools={tools} actions={actions} footer={footer}>
      <Loaded query={rows}>
        {({ items }) =>
          items.length > 0 ? (
            <RowTable rows={items} ticked={selected.map(({ id }) => id)} onTick={setTicked} />
          ) : (
            <Placeholder
              icon={<IconScale />}
              title={input.search || filter ? 'No row matches' : 'No rows yet'}
            />
          )
        }
      </Loaded>
    </Page>
  );
}

interface RowTableProps {
  rows: ListedRow[];
  ticked: number[];
  onTick(ids: number[]): void;
}

function RowTable({ rows, ticked, onTick }: RowTableProps) {
  const all = ticked.length === rows.length;
  const toggle = (id: number) =>
    onTick(ticked.includes(id) ? ticked.filter((other) => other !== id) : [...ticked, id]);
  return (
    <Table stickyHeader horizontalSpacing="sm" verticalSpacing={8}>
      <Table.Thead>
        <Table.Tr>
          <Table.Th w={1} pl="md">
            <Checkbox
              aria-label="Select every row"
              checked={all}
              indeterminate={!all && ticked.length > 0}
              onChange={() => onTick(all ? [] : rows.map(({ id }) => id))}
            />
          </Table.Th>
          <Table.Th>Status</Table.Th>
          <RowHeadings />
          <Table.Th>Sheet</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map((row) => (
          <Table.Tr key={row.id} style={{ verticalAlign: 'top' }}>
            <Table.Td pl="md">
              <Checkbox
                aria-label={`Select ${row.name}`}
                checked={ticked.includes(row.id)}
                onChange={() => toggle(row.id)}
              />
            </Table.Td>
            <Table.Td>
              <Status look={lookOf(row)} />
            </Table.Td>
            <RowCells
              row={row}
              remark={row.withdrawnFor ?? (row.standing === 'cut-off' ? CUT_OFF_PROBLEM : null)}
            />
            <Table.Td style={{ overflowWrap: 'anywhere' }}>
              {row.sheet}
              <Hint>{row.standing === 'current' ? row.at : `Was in ${row.at}`}</Hint>
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

function lookOf(row: ListedRow): Look {
  if (row.withdrawnFor !== null) return { label: 'Withdrawn', tone: 'quiet', icon: IconBan };
  if (row.standing === 'replaced') return { label: 'Replaced', tone: 'quiet', icon: IconReplace };
  if (row.standing === 'removed') return { label: 'Removed', tone: 'quiet', icon: IconTrash };
  return row.standing === 'cut-off' ? { label: 'Cut off', tone: 'warning' } : lookOfMatch(row);
}

function Decisions({ rows, onDone }: { rows: ListedRow[]; onDone(): void }) {
  const { client } = useEngine();
  const ids = rows.map(({ id }) => id);
  const count = counted(rows.length, 'row');
  return (
    <PageFooter>
      <Group gap="xs">
        <Text mr="xs">{count} selected</Text>
        <DialogButton
          dialog={(close) => (
            <ReasonDialog
              title={`Keep ${count}`}
              submitLabel="Keep"
              decide={(signed) => client.prep.keepRows({ ids, ...signed }).then(onDone)}
              onClose={close}
            >
              A row that is kept counts, although it was withdrawn or its file no longer holds it.
            </ReasonDialog>
          )}
        >
          Keep…
        </DialogButton>
        <DialogButton
          dialog={(close) => (
            <ReasonDialog
              title={`Withdraw ${count}`}
              submitLabel="Withdraw"
              danger
              decide={(signed) => client.prep.withdrawRows({ ids, ...signed }).then(onDone)}
              onClose={close}
            >
              A withdrawn row no longer counts, and the results that used it are calculated again.
            </ReasonDialog>
          )}
        >
          Withdraw…
        </DialogButton>
      </Group>
    </PageFooter>
  );
}
