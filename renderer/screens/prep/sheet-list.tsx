import { Anchor, Stack, Table, Text } from '@mantine/core';
import { IconBan, IconScale } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { SheetSummary } from '../../../shared/contract/prep.ts';
import { DialogButton } from '../../components/dialog-button.tsx';
import { Pager, SearchBox, useListControls } from '../../components/list-controls.tsx';
import { Hint, Page } from '../../components/page.tsx';
import { Loaded, Placeholder } from '../../components/query-state.tsx';
import { type Look, Status } from '../../components/status.tsx';
import { useEngine } from '../../engine/engine-provider.tsx';
import { counted, formatTime } from '../../format.ts';
import { ReasonDialog } from './reason-dialog.tsx';

export interface ListFrame {
  tabs: ReactNode;
  actions: ReactNode;
}

export function SheetList({ tabs, actions }: ListFrame) {
  const { api } = useEngine();
  const controls = useListControls();
  const sheets = useQuery(
    api.prep.sheets.queryOptions({ input: controls.query, placeholderData: keepPreviousData }),
  );
  const tools = (
    <>
      {tabs}
      <SearchBox controls={controls} label="Search sheets" />
    </>
  );

  return (
    <Page
      title="Prep"
      tools={tools}
      actions={actions}
      footer={<Pager controls={controls} list={sheets.data} />}
    >
      <Loaded query={sheets}>
        {({ items }) =>
          items.length > 0 ? (
            <SheetTable sheets={items} />
          ) : (
            <Placeholder
              icon={<IconScale />}
              title={controls.query.search ? 'No sheet matches' : 'No prep sheets yet'}
            >
              Import a sheet of masses, volumes and dilutions, or save it in an instrument’s folder, before or
              after the run.
            </Placeholder>
          )
        }
      </Loaded>
    </Page>
  );
}

function SheetTable({ sheets }: { sheets: SheetSummary[] }) {
  return (
    <Table stickyHeader horizontalSpacing="md" verticalSpacing={8}>
      <Table.Thead>
        <Table.Tr>
          <Table.Th>Status</Table.Th>
          <Table.Th w="28%">Sheet</Table.Th>
          <Table.Th>From</Table.Th>
          <Table.Th ta="right">Rows in force</Table.Th>
          <Table.Th>Received</Table.Th>
          <Table.Th aria-label="Actions" />
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {sheets.map((sheet) => (
          <Table.Tr key={sheet.id} style={{ verticalAlign: 'top' }}>
            <Table.Td>
              <Stack gap={2}>
                {looksOf(sheet).map((look) => (
                  <Status key={look.label} look={look} />
                ))}
              </Stack>
            </Table.Td>
            <Table.Td style={{ overflowWrap: 'anywhere' }}>
              <Anchor component={Link} href={`/prep/rows/${sheet.id}`} fw={500}>
                {sheet.path}
              </Anchor>
              {sheet.withdrawnFor && <Text c="dimmed">{sheet.withdrawnFor}</Text>}
              {sheet.refusal && <Text c="dimmed">{sheet.refusal} Its earlier rows still count.</Text>}
              {sheet.warnings.map((warning) => (
                <Hint key={warning}>Warning: {warning}</Hint>
              ))}
            </Table.Td>
            <Table.Td>{sheet.instrumentName ?? `Imported by ${sheet.importedBy}`}</Table.Td>
            <Table.Td ta="right">{sheet.counts.rows}</Table.Td>
            <Table.Td c="dimmed" style={{ whiteSpace: 'nowrap' }}>
              {formatTime(sheet.receivedAt)}
            </Table.Td>
            <Table.Td ta="right">{sheet.counts.rows > 0 && <WithdrawButton sheet={sheet} />}</Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

function looksOf({ counts, withdrawnFor, refusal }: SheetSummary): Look[] {
  if (withdrawnFor) return [{ label: 'Withdrawn', tone: 'quiet', icon: IconBan }];
  const looks: Look[] = [];
  if (refusal) looks.push({ label: 'Newest version refused', tone: 'bad' });
  if (counts.problems > 0) looks.push({ label: counted(counts.problems, 'problem'), tone: 'warning' });
  if (counts.unmatched > 0) looks.push({ label: `${counts.unmatched} with no sample`, tone: 'busy' });
  if (looks.length > 0) return looks;
  return [counts.rows > 0 ? { label: 'In force', tone: 'good' } : { label: 'Empty', tone: 'quiet' }];
}

function WithdrawButton({ sheet: { id, path, counts } }: { sheet: SheetSummary }) {
  const { client } = useEngine();
  return (
    <DialogButton
      size="compact-sm"
      aria-label={`Withdraw ${path}`}
      dialog={(close) => (
        <ReasonDialog
          title={`Withdraw ${path}`}
          submitLabel="Withdraw"
          danger
          decide={(signed) => client.prep.withdrawSheet({ id, ...signed })}
          onClose={close}
        >
          This takes {counted(counts.rows, 'row')} out of force. Results that used them are calculated again,
          and what was sent stays in the LIMS until someone approves a change or rejects it.
        </ReasonDialog>
      )}
    >
      Withdraw…
    </DialogButton>
  );
}
