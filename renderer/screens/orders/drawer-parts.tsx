import { Drawer, Table, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { LimsLog } from '../../../shared/contract/orders.ts';
import { formatTime } from '../../format.ts';

interface RecordDrawerProps {
  /** Null closes it. */
  title: string | null;
  onClose(): void;
  children: ReactNode;
}

export function RecordDrawer({ title, onClose, children }: RecordDrawerProps) {
  return (
    <Drawer
      opened={title !== null}
      size={700}
      title={title}
      onClose={onClose}
      // Mantine's own would close the drawer along with a dialog or a menu that is open over it.
      closeOnEscape={false}
      onKeyDown={({ key, target, currentTarget }) => {
        if (key === 'Escape' && target instanceof Node && currentTarget.contains(target)) onClose();
      }}
    >
      {children}
    </Drawer>
  );
}

/** What is not given is left out. */
export function Facts({ facts }: { facts: [label: string, value: string | number | null | undefined][] }) {
  const given = facts.filter(([, value]) => (value ?? '') !== '');
  if (given.length === 0) return <Text c="dimmed">No details are given.</Text>;
  return (
    <Table layout="fixed" horizontalSpacing={0}>
      <Table.Tbody>
        {given.map(([label, value]) => (
          <Table.Tr key={label}>
            <Table.Th scope="row" w={190}>
              {label}
            </Table.Th>
            <Table.Td style={{ whiteSpace: 'pre-line' }}>{value}</Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

export function LogTable({ log }: { log: LimsLog }) {
  if (log.length === 0) return <Text c="dimmed">The LIMS has logged nothing.</Text>;
  const entries = log.map((entry, index) => ({ ...entry, number: log.length - index }));
  return (
    <Table layout="fixed" aria-label="The LIMS’s log">
      <Table.Tbody>
        {entries.map(({ number, at, by, message }) => (
          <Table.Tr key={number} style={{ verticalAlign: 'top' }}>
            <Table.Td w={170}>{at && formatTime(at)}</Table.Td>
            <Table.Td>{message}</Table.Td>
            <Table.Td w={130} c="dimmed">
              {by}
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
