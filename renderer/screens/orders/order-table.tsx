import { Anchor, Group, Table, Text } from '@mantine/core';
import { Link } from 'wouter';
import type { OrderSummary } from '../../../shared/contract/orders.ts';
import { isOpen } from '../../../shared/lims/order-status.ts';
import { dotted, formatDate } from '../../format.ts';
import { orderPath, samplePath } from './paths.ts';
import { SampleTests } from './sample-tests.tsx';
import { StatusActions } from './status-actions.tsx';
import { StatusBadge } from './status-badge.tsx';
import { Urgency } from './urgency.tsx';

/** An order can hold a thousand. Its drawer pages through them all. */
const SAMPLES_SHOWN = 25;

export function OrderTable({ orders, search }: { orders: OrderSummary[]; search: string }) {
  return (
    <Table stickyHeader horizontalSpacing="sm" layout="fixed">
      <Table.Thead>
        <Table.Tr>
          <Table.Th w={168}>Sample ID</Table.Th>
          <Table.Th w="23%">Name</Table.Th>
          <Table.Th w={180}>Due</Table.Th>
          <Table.Th>Tests</Table.Th>
        </Table.Tr>
      </Table.Thead>
      {orders.map((order) => (
        <Table.Tbody key={order.id} aria-label={`Order ${order.id}`}>
          <OrderHeading order={order} />
          {samplesToShow(order, search).map((sample) => (
            <Table.Tr key={sample.id} style={{ verticalAlign: 'top' }}>
              <Table.Td>
                <Anchor component={Link} href={samplePath(sample.id)}>
                  {sample.id}
                </Anchor>
              </Table.Td>
              <Table.Td>
                {sample.name}{' '}
                <Text span c="dimmed" display="inline-block">
                  {sample.limsId}
                </Text>
              </Table.Td>
              <Table.Td>{isOpen(order.statusId) && <Urgency {...sample} />}</Table.Td>
              <Table.Td>
                <SampleTests tests={sample.tests} flowing />
              </Table.Td>
            </Table.Tr>
          ))}
          {order.samples.length > SAMPLES_SHOWN && (
            <Table.Tr>
              <Table.Td colSpan={4}>
                <Anchor component={Link} href={orderPath(order.id)}>
                  All {order.samples.length} samples
                </Anchor>
              </Table.Td>
            </Table.Tr>
          )}
        </Table.Tbody>
      ))}
    </Table>
  );
}

/** What was searched for is never among those that are left out. */
function samplesToShow({ samples }: OrderSummary, search: string) {
  if (samples.length <= SAMPLES_SHOWN) return samples;
  const found = samples.filter(({ id, name, limsId, regulatorId }) =>
    [id, name, limsId, regulatorId].some((text) => text?.toLowerCase().includes(search.toLowerCase())),
  );
  return (found.length > 0 ? found : samples).slice(0, SAMPLES_SHOWN);
}

function OrderHeading({ order }: { order: OrderSummary }) {
  return (
    <Table.Tr bg="var(--app-surface)">
      <Table.Td colSpan={4}>
        <Group gap="xs" mih={26}>
          <Anchor component={Link} href={orderPath(order.id)} fw={600} c="inherit">
            Order {order.id}
          </Anchor>
          <StatusBadge statusId={order.statusId} />
          <Text c="dimmed" flex={1}>
            {dotted(
              order.clientName,
              order.limsId,
              order.orderedAt && formatDate(order.orderedAt),
              order.samples.length === 0 && 'No samples',
            )}
          </Text>
          <StatusActions order={order} />
        </Group>
      </Table.Td>
    </Table.Tr>
  );
}
