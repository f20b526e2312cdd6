import { Button, Select } from '@mantine/core';
import { IconClipboardList, IconListNumbers, IconPlus } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type KeyboardEvent, useState } from 'react';
import { Link, useLocation, useSearchParams } from 'wouter';
import type { OrderFilter, OrderQuery } from '../../../shared/contract/orders.ts';
import { ORDER_STATUS_NAMES } from '../../../shared/lims/order-status.ts';
import { LONGEST_SEARCH, Pager, SearchBox, useListControls } from '../../components/list-controls.tsx';
import { Page } from '../../components/page.tsx';
import { Loaded, Placeholder } from '../../components/query-state.tsx';
import { useEngine } from '../../engine/engine-provider.tsx';
import { showRefusal, useAction } from '../../engine/use-action.ts';
import type { Choice } from '../../labels.ts';
import { OfflineBanner } from './offline.tsx';
import { OrderDrawer } from './order-drawer.tsx';
import { OrderTable } from './order-table.tsx';
import { orderPath, samplePath } from './paths.ts';
import { SampleDrawer } from './sample-drawer.tsx';
import { useScanner } from './use-scanner.ts';

const OPEN_FILTERS: Choice<OrderFilter>[] = [
  { value: 'open', label: 'All open orders' },
  { value: 'rush', label: 'Rush' },
  { value: 'due', label: 'Due today or late' },
  { value: 'missing', label: 'A test is missing' },
  { value: 'held', label: 'Held or parked' },
];

const FILTERS = [
  { value: 'all', label: 'All orders' },
  { group: 'Open orders', items: OPEN_FILTERS },
  { group: 'By status', items: [...ORDER_STATUS_NAMES.values()] },
];

const SORTS: Choice<OrderQuery['sort']>[] = [
  { value: 'newest', label: 'Newest first' },
  { value: 'urgent', label: 'Rush and due first' },
];

export function OrdersScreen() {
  const { api, client } = useEngine();
  const [, navigate] = useLocation();
  const [opened] = useSearchParams();
  const controls = useListControls();
  const [filter, setFilter] = useState('all');
  const [sort, setSort] = useState<OrderQuery['sort']>('newest');
  const input = {
    ...controls.query,
    sort,
    only: OPEN_FILTERS.find(({ value }) => value === filter)?.value,
    statusId: [...ORDER_STATUS_NAMES].find(([, name]) => name === filter)?.[0],
  };
  const orders = useQuery(api.orders.list.queryOptions({ input, placeholderData: keepPreviousData }));
  const filtered = input.search !== '' || filter !== 'all';
  const closeDrawer = () => navigate('/orders');

  const open = useAction(async ({ code, scanned }: { code: string; scanned: boolean }) => {
    const { sampleIds, orderIds } = await client.orders.lookUp({ code: code.slice(0, LONGEST_SEARCH) });
    const [path, another] = [...sampleIds.map(samplePath), ...orderIds.map(orderPath)];
    if (path && !another) return navigate(path);
    if (!scanned) return;
    // The last sample must not stay open, as if it were the one in hand.
    closeDrawer();
    setFilter('all');
    controls.type(code);
    showRefusal(
      another ? `More than one has the ID ${code}. Choose from the list.` : `No sample has the ID ${code}.`,
    );
  });
  useScanner((code) => {
    if (controls.text.endsWith(code)) controls.type(controls.text.slice(0, -code.length));
    open.run({ code, scanned: true });
  });

  function openTyped({ key }: KeyboardEvent) {
    if (key === 'Enter' && controls.text.trim()) open.run({ code: controls.text, scanned: false });
  }

  return (
    <Page
      title="Orders"
      tools={
        <>
          <search onKeyDown={openTyped}>
            <SearchBox controls={controls} label="Search, or scan a label" width={240} />
          </search>
          <Select<string>
            aria-label="Show"
            w={165}
            maxDropdownHeight={420}
            data={FILTERS}
            value={filter}
            onChange={(chosen) => {
              setFilter(chosen ?? 'all');
              controls.setPage(1);
            }}
          />
          <Select
            aria-label="Sort"
            w={165}
            data={SORTS}
            value={sort}
            onChange={(chosen) => {
              setSort(chosen ?? 'newest');
              controls.setPage(1);
            }}
          />
        </>
      }
      actions={
        <>
          <Button
            component={Link}
            href="/orders/worklist"
            variant="default"
            leftSection={<IconListNumbers />}
          >
            Worklist
          </Button>
          <Button component={Link} href="/orders/new" leftSection={<IconPlus />}>
            New order
          </Button>
        </>
      }
      footer={<Pager controls={controls} list={orders.data} />}
    >
      <OfflineBanner>
        Searching and worklists work. Creating, editing, status changes, files, weights and publishing must
        wait.
      </OfflineBanner>
      <Loaded query={orders}>
        {({ items }) =>
          items.length > 0 ? (
            <OrderTable orders={items} search={input.search} />
          ) : (
            <Placeholder icon={<IconClipboardList />} title={filtered ? 'No order matches' : 'No orders yet'}>
              {filtered
                ? 'Try another ID, client or sample name, or show all orders.'
                : 'The LIMS’s orders appear here. Exports are matched to their samples by ID.'}
            </Placeholder>
          )
        }
      </Loaded>
      <SampleDrawer sampleId={opened.get('sample')} onClose={closeDrawer} />
      <OrderDrawer orderId={opened.get('order')} onClose={closeDrawer} />
    </Page>
  );
}
