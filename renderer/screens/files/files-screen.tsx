import { Button, FileButton } from '@mantine/core';
import { IconFiles, IconPlus } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useRef, useState } from 'react';
import { exportStatusSchema } from '../../../shared/contract/exports.ts';
import {
  FilterSelect,
  Pager,
  SearchBox,
  StatusFilter,
  useListControls,
} from '../../components/list-controls.tsx';
import { Page } from '../../components/page.tsx';
import { Loaded, Placeholder } from '../../components/query-state.tsx';
import { useAddress } from '../../components/use-address.ts';
import { useEngine } from '../../engine/engine-provider.tsx';
import { useOverview } from '../../engine/use-overview.ts';
import { startOfLastDays } from '../../format.ts';
import { AddDialog } from './add-dialog.tsx';
import { DropTarget } from './drop-target.tsx';
import { FileDrawer } from './file-drawer.tsx';
import { FileTable } from './file-table.tsx';
import { EXPORT_LOOKS } from './looks.ts';
import { WaitingFiles } from './waiting-files.tsx';

const STATUS_CHOICES = exportStatusSchema.options.map((value) => ({
  value,
  label: EXPORT_LOOKS[value].label,
}));

const PERIODS = [
  { value: 1, label: 'Today' },
  { value: 7, label: 'Last 7 days' },
  { value: 30, label: 'Last 30 days' },
];

export function FilesScreen() {
  const { api } = useEngine();
  const { instruments } = useOverview();
  const controls = useListControls();
  const address = useAddress<'status' | 'instrument' | 'days' | 'file'>();
  const [brought, setBrought] = useState<File[]>([]);
  const resetChooser = useRef<() => void>(null);

  const status = exportStatusSchema.safeParse(address.text('status')).data;
  const instrumentId = instruments.find(({ id }) => id === address.id('instrument'))?.id;
  const days = PERIODS.find(({ value }) => value === address.id('days'))?.value;
  const input = {
    ...controls.query,
    status,
    instrumentId,
    since: days === undefined ? undefined : startOfLastDays(days).toISOString(),
  };
  const files = useQuery(api.exports.list.queryOptions({ input, placeholderData: keepPreviousData }));
  const isFiltered = Boolean(input.search || status || instrumentId || days);

  function filter(changes: Parameters<typeof address.set>[0]) {
    address.set(changes);
    controls.setPage(1);
  }
  const open = (id: number | null) => address.set({ file: id });

  function closeDialog() {
    setBrought([]);
    // Or choosing the same file again would be no change.
    resetChooser.current?.();
  }

  const tools = (
    <>
      <SearchBox controls={controls} label="Search files, or a sample’s ID" width={240} />
      <StatusFilter
        choices={STATUS_CHOICES}
        value={status ?? null}
        onChange={(chosen) => filter({ status: chosen })}
        controls={controls}
      />
      <FilterSelect<number>
        label="Instrument"
        unfiltered="Any instrument"
        width={170}
        choices={instruments.map(({ id, name }) => ({ value: id, label: name }))}
        value={instrumentId ?? null}
        onChange={(instrument) => filter({ instrument })}
      />
      <FilterSelect<number>
        label="Received"
        unfiltered="Any time"
        width={140}
        choices={PERIODS}
        value={days ?? null}
        onChange={(chosen) => filter({ days: chosen })}
      />
    </>
  );
  const actions = (
    <FileButton multiple resetRef={resetChooser} onChange={setBrought}>
      {(props) => (
        <Button variant="default" leftSection={<IconPlus />} {...props}>
          Add files…
        </Button>
      )}
    </FileButton>
  );
  return (
    <Page
      title="Files"
      tools={tools}
      actions={actions}
      footer={<Pager controls={controls} list={files.data} />}
    >
      <WaitingFiles />
      <Loaded query={files}>
        {({ items }) =>
          items.length > 0 ? (
            <FileTable files={items} onOpen={open} />
          ) : (
            <Placeholder icon={<IconFiles />} title={isFiltered ? 'No file matches' : 'No exports yet'}>
              Each file that an instrument saves in its folder is listed here, with what became of it. You can
              also drag files onto this page.
            </Placeholder>
          )
        }
      </Loaded>
      <FileDrawer id={address.id('file')} onClose={() => open(null)} />
      <DropTarget disabled={brought.length > 0} onDrop={setBrought} />
      {brought.length > 0 && (
        <AddDialog files={brought} instrumentId={instrumentId} onOpen={open} onClose={closeDialog} />
      )}
    </Page>
  );
}
