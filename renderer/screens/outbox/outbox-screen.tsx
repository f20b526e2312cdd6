import { Button, SegmentedControl } from '@mantine/core';
import { IconMailCheck, IconRefresh, IconSearch } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { TextLink } from '../../components/link.tsx';
import { Pager, SearchBox, useListControls } from '../../components/list-controls.tsx';
import { Page } from '../../components/page.tsx';
import { Loaded, Placeholder } from '../../components/query-state.tsx';
import { useAddress } from '../../components/use-address.ts';
import { useEngine } from '../../engine/engine-provider.tsx';
import { showDone, useAction } from '../../engine/use-action.ts';
import { OutboxTable } from './outbox-table.tsx';
import { Standstill } from './standstill.tsx';
import { countIn, OUTBOX_LOOKS, VIEW_NAMES, VIEW_STATES } from './views.ts';

const ALL = 'all';

export function OutboxScreen() {
  const { api, client } = useEngine();
  const controls = useListControls();
  const address = useAddress<'view'>();
  const view = VIEW_NAMES.find((name) => name === address.text('view'));
  const input = { ...controls.query, states: view && VIEW_STATES[view] };
  const entries = useQuery(api.outbox.list.queryOptions({ input, placeholderData: keepPreviousData }));
  const { data: counts } = useQuery(api.outbox.counts.queryOptions());
  const retry = useAction(async () => {
    await client.overview.syncNow();
    showDone('The LIMS is being tried again.');
  });

  const tabs = VIEW_NAMES.map((name) => {
    const { label } = OUTBOX_LOOKS[name];
    const count = counts && countIn(name, counts);
    return { value: name, label: count ? `${label} (${count})` : label };
  });
  function show(name: string) {
    address.set({ view: name === ALL ? null : name });
    controls.setPage(1);
  }

  const tools = (
    <SegmentedControl<string>
      aria-label="View"
      data={[{ value: ALL, label: 'All' }, ...tabs]}
      value={view ?? ALL}
      onChange={show}
    />
  );
  const actions = (
    <>
      <SearchBox controls={controls} label="Search the outbox" width={200} />
      <Button
        variant="default"
        leftSection={<IconRefresh />}
        loading={retry.pending}
        onClick={() => retry.run()}
      >
        Retry now
      </Button>
    </>
  );
  const empty =
    view || input.search ? (
      <Placeholder icon={<IconSearch />} title="No delivery matches" />
    ) : (
      <Placeholder
        icon={<IconMailCheck />}
        title="The outbox is empty"
        action={<TextLink href="/review/sent">See what was sent</TextLink>}
      >
        A result is listed here from its release until it has been read back from the LIMS.
      </Placeholder>
    );
  return (
    <Page
      title="Outbox"
      tools={tools}
      actions={actions}
      footer={<Pager controls={controls} list={entries.data} />}
    >
      <Standstill queued={counts?.queued ?? 0} />
      <Loaded query={entries}>
        {({ items }) => (items.length > 0 ? <OutboxTable entries={items} /> : empty)}
      </Loaded>
    </Page>
  );
}
