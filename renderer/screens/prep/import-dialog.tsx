import { Alert, Checkbox, Group, MultiSelect, ScrollArea, Select, Table } from '@mantine/core';
import { IconAlertCircle } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useId, useState } from 'react';
import type { PrepFile, PrepPreview } from '../../../shared/contract/prep.ts';
import type { Category } from '../../../shared/lims/categories.ts';
import { FormDialog } from '../../components/form-dialog.tsx';
import { Hint } from '../../components/page.tsx';
import { Loading } from '../../components/query-state.tsx';
import { Status } from '../../components/status.tsx';
import { useEngine } from '../../engine/engine-provider.tsx';
import { messageOf } from '../../engine/errors.ts';
import { ON_DEMAND } from '../../engine/refresh.ts';
import { showDone, useSignedAction } from '../../engine/use-action.ts';
import { counted, formatTime } from '../../format.ts';
import { CATEGORY_CHOICES, DECIMAL_MARK_CHOICES } from '../../labels.ts';
import { lookOfMatch, RowCells, RowHeadings } from './row-cells.tsx';

export function ImportDialog({ file, onClose }: { file: File; onClose(): void }) {
  const { client } = useEngine();
  const [categories, setCategories] = useState<Category[]>([]);
  const [decimalMark, setDecimalMark] = useState<PrepFile['decimalMark']>();
  const [isNewVersion, setIsNewVersion] = useState(true);
  const {
    data: preview,
    error,
    isPlaceholderData,
  } = useQuery({
    queryKey: ['prep-preview', useId(), decimalMark],
    queryFn: () => client.prep.preview({ file, decimalMark }),
    placeholderData: keepPreviousData,
    meta: ON_DEMAND,
    gcTime: 0,
  });

  const save = useSignedAction(async ({ namesake }: PrepPreview, analyst) => {
    const replaces = isNewVersion ? namesake?.id : undefined;
    await client.prep.import({ analyst, file, decimalMark, categories, replaces });
    showDone(`${file.name} was imported.`);
    onClose();
  });
  // The rows on show must be those of the decimal mark that is chosen.
  const ready =
    preview !== undefined && !isPlaceholderData && (!preview.needsCategories || categories.length > 0);

  return (
    <FormDialog
      title={`Import ${file.name}`}
      submitLabel={preview ? `Import ${counted(preview.rowCount, 'row')}` : 'Import'}
      wide={!error}
      ready={ready}
      pending={save.pending}
      onSubmit={() => ready && save.run(preview)}
      onClose={onClose}
    >
      {error && (
        <Alert color="red" icon={<IconAlertCircle />}>
          {messageOf(error)}
        </Alert>
      )}
      {!preview && !error && <Loading />}
      {preview && (
        <>
          <Group align="flex-start" gap="sm">
            {preview.needsCategories && (
              <MultiSelect
                label="Prepared for"
                description="For the rows that name no test."
                required
                searchable
                w={360}
                data={CATEGORY_CHOICES}
                value={categories}
                onChange={setCategories}
              />
            )}
            {(decimalMark || preview.rows.some(({ problem }) => problem?.includes('decimal mark'))) && (
              <Select
                label="Decimal mark"
                description="The sheet itself does not settle it."
                data={DECIMAL_MARK_CHOICES}
                value={decimalMark ?? null}
                onChange={(mark) => setDecimalMark(mark ?? undefined)}
              />
            )}
          </Group>
          <PreviewTable preview={preview} categories={categories} />
          {preview.namesake && (
            <Checkbox
              label={`A new version of the sheet that ${preview.namesake.importedBy} imported on ${formatTime(preview.namesake.receivedAt)}`}
              description="Its rows replace that sheet’s. Untick this for another sheet with the same name."
              checked={isNewVersion}
              onChange={(event) => setIsNewVersion(event.currentTarget.checked)}
            />
          )}
        </>
      )}
    </FormDialog>
  );
}

function PreviewTable({
  preview: { rows, rowCount, warnings },
  categories,
}: {
  preview: PrepPreview;
  categories: Category[];
}) {
  return (
    <>
      <ScrollArea.Autosize
        mah="42dvh"
        type="auto"
        viewportProps={{ tabIndex: 0, role: 'region', 'aria-label': 'Rows' }}
      >
        <Table stickyHeader>
          <Table.Thead>
            <Table.Tr>
              <Table.Th>Status</Table.Th>
              <RowHeadings />
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {rows.map((row) => (
              <Table.Tr key={row.at} style={{ verticalAlign: 'top' }}>
                <Table.Td>
                  <Status look={lookOfMatch(row)} />
                </Table.Td>
                <RowCells row={{ ...row, categories: row.categories ?? categories }} />
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </ScrollArea.Autosize>
      {rowCount > rows.length && <Hint>And {counted(rowCount - rows.length, 'more row')}.</Hint>}
      {rows.some(({ problem }) => problem) && (
        <Hint>A row with a problem holds its sample’s result until the sheet is corrected.</Hint>
      )}
      {warnings.map((warning) => (
        <Hint key={warning}>Warning: {warning}</Hint>
      ))}
    </>
  );
}
