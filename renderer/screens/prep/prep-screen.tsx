import { SegmentedControl } from '@mantine/core';
import { useLocation } from 'wouter';
import { DownloadButton } from '../../components/download-button.tsx';
import { ImportButton } from '../../components/import-button.tsx';
import { useEngine } from '../../engine/engine-provider.tsx';
import { ImportDialog } from './import-dialog.tsx';
import { RowList } from './row-list.tsx';
import { SheetList } from './sheet-list.tsx';

const TABS = [
  { value: 'sheets', label: 'Sheets' },
  { value: 'rows', label: 'Rows' },
];

export function PrepScreen({ tab, sheetId }: { tab: string | undefined; sheetId: string | undefined }) {
  const [, navigate] = useLocation();
  const showsRows = tab === 'rows';
  const frame = {
    tabs: (
      <SegmentedControl
        aria-label="List"
        data={TABS}
        value={showsRows ? 'rows' : 'sheets'}
        onChange={(value) => navigate(`/prep/${value}`)}
      />
    ),
    actions: <Actions />,
  };
  return showsRows ? (
    <RowList key={sheetId} {...frame} sheetId={Number(sheetId) || undefined} />
  ) : (
    <SheetList {...frame} />
  );
}

function Actions() {
  const { client } = useEngine();
  return (
    <>
      <DownloadButton file={() => client.prep.template()}>Template</DownloadButton>
      <ImportButton
        accept=".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods"
        dialog={(file, close) => <ImportDialog file={file} onClose={close} />}
      >
        Import…
      </ImportButton>
    </>
  );
}
