import { Anchor, Group, Pagination, Stack, Tabs, Text } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { PAGE_SIZE } from '../../../shared/contract/common.ts';
import type { OrderInLims, OrderSummary } from '../../../shared/contract/orders.ts';
import { isOpen } from '../../../shared/lims/order-status.ts';
import { ORDER_LABELS } from '../../../shared/order-forms.ts';
import { DialogButton } from '../../components/dialog-button.tsx';
import { Loaded } from '../../components/query-state.tsx';
import { useEngine } from '../../engine/engine-provider.tsx';
import { ON_DEMAND } from '../../engine/refresh.ts';
import { dotted, formatDate } from '../../format.ts';
import { Facts, LogTable, RecordDrawer } from './drawer-parts.tsx';
import { FileList } from './files.tsx';
import { EditOrderDialog, ORDER_TEXT_FIELDS } from './forms/order-fields.tsx';
import { AddSampleDialog } from './forms/sample-dialogs.tsx';
import { OfflineBanner, useOffline } from './offline.tsx';
import { samplePath } from './paths.ts';
import { SampleTests } from './sample-tests.tsx';
import { StatusActions } from './status-actions.tsx';
import { StatusBadge } from './status-badge.tsx';
import { Urgency } from './urgency.tsx';

export function OrderDrawer({ orderId, onClose }: { orderId: string | null; onClose(): void }) {
  return (
    <RecordDrawer title={orderId && `Order ${orderId}`} onClose={onClose}>
      {orderId && <MirroredOrder key={orderId} orderId={orderId} />}
    </RecordDrawer>
  );
}

function MirroredOrder({ orderId }: { orderId: string }) {
  const { api } = useEngine();
  const mirrored = useQuery(api.orders.get.queryOptions({ input: { orderId } }));
  return <Loaded query={mirrored}>{(order) => <OrderDetails order={order} />}</Loaded>;
}

function OrderDetails({ order }: { order: OrderSummary }) {
  const { api } = useEngine();
  const offline = useOffline();
  const input = { orderId: order.id };
  const inLims = useQuery(
    api.orders.readOrder.queryOptions({
      input,
      queryKey: [...api.orders.readOrder.queryKey({ input }), order.statusId, order.samples.length],
      meta: ON_DEMAND,
      gcTime: 0,
      enabled: !offline,
      placeholderData: keepPreviousData,
    }),
  );
  const fromLims = (show: (loaded: OrderInLims) => ReactNode) =>
    (!offline || inLims.data) && <Loaded query={inLims}>{show}</Loaded>;

  return (
    <Stack gap="md">
      <Group gap="xs">
        <StatusBadge statusId={order.statusId} />
        <Text flex={1}>{dotted(order.clientName, order.orderedAt && formatDate(order.orderedAt))}</Text>
        <DialogButton
          size="compact-sm"
          disabled={offline || !inLims.data}
          dialog={(close) =>
            inLims.data && (
              <EditOrderDialog
                orderId={order.id}
                order={inLims.data}
                onClose={() => {
                  close();
                  inLims.refetch();
                }}
              />
            )
          }
        >
          Edit
        </DialogButton>
        <DialogButton
          size="compact-sm"
          disabled={offline || !isOpen(order.statusId)}
          dialog={(close) => <AddSampleDialog orderId={order.id} onClose={close} />}
        >
          Add a sample
        </DialogButton>
        <StatusActions order={order} />
      </Group>
      <OfflineBanner>Its documents, details and every change must wait.</OfflineBanner>
      <Tabs defaultValue="samples">
        <Tabs.List mb="md">
          <Tabs.Tab value="samples">Samples ({order.samples.length})</Tabs.Tab>
          <Tabs.Tab value="documents">Documents</Tabs.Tab>
          <Tabs.Tab value="details">Details</Tabs.Tab>
          <Tabs.Tab value="log">Log</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="samples">
          <Samples order={order} />
        </Tabs.Panel>
        <Tabs.Panel value="documents">
          {fromLims(({ files }) => (
            <FileList ownerId={order.id} kinds={['document']} files={files} onChange={inLims.refetch} />
          ))}
        </Tabs.Panel>
        <Tabs.Panel value="details">
          {fromLims(({ form, licences, clientEmail }) => (
            <Facts
              facts={[
                ['Client’s email', clientEmail],
                [ORDER_LABELS.clientLicenceId, licences.find(({ id }) => id === form.clientLicenceId)?.name],
                ...ORDER_TEXT_FIELDS.map((key): [string, string] => [ORDER_LABELS[key], form[key]]),
                [ORDER_LABELS.comments, form.comments],
              ]}
            />
          ))}
        </Tabs.Panel>
        <Tabs.Panel value="log">
          {fromLims(({ log }) => (
            <LogTable log={log} />
          ))}
        </Tabs.Panel>
      </Tabs>
    </Stack>
  );
}

function Samples({ order: { samples, statusId } }: { order: OrderSummary }) {
  const [page, setPage] = useState(1);
  return (
    <Stack gap="md">
      {samples.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map((sample) => (
        <Stack key={sample.id} gap={4}>
          <Group gap="xs">
            <Anchor component={Link} href={samplePath(sample.id)}>
              {sample.id}
            </Anchor>
            <Text flex={1}>{dotted(sample.name, sample.limsId)}</Text>
            {isOpen(statusId) && <Urgency {...sample} />}
          </Group>
          <SampleTests tests={sample.tests} />
        </Stack>
      ))}
      <Pagination
        size="sm"
        hideWithOnePage
        withControls={false}
        total={Math.ceil(samples.length / PAGE_SIZE)}
        value={page}
        onChange={setPage}
      />
    </Stack>
  );
}
