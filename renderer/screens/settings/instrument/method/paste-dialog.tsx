import { Input, Select, Table, Text, Textarea } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { ColumnUse, Paste, PastedRanges } from '../../../../../shared/contract/method.ts';
import { ChoiceGroup } from '../../../../components/choice-group.tsx';
import { labelOf } from '../../../../components/compound-choices.ts';
import { FormDialog } from '../../../../components/form-dialog.tsx';
import { Hint } from '../../../../components/page.tsx';
import { Status } from '../../../../components/status.tsx';
import { useEngine } from '../../../../engine/engine-provider.tsx';
import { messageOf } from '../../../../engine/errors.ts';
import { ON_DEMAND } from '../../../../engine/refresh.ts';
import { counted, dotted } from '../../../../format.ts';
import { type Choice, DECIMAL_MARK_CHOICES } from '../../../../labels.ts';
import type { Draft } from '../draft.ts';
import classes from './method.module.css';
import { keyed } from './rows.ts';

export const USE_LABELS: Record<ColumnUse, string> = {
  analyte: 'Analyte',
  lod: 'LOD',
  loq: 'LOQ',
  top: 'Top of range',
  unit: 'Unit',
  unused: 'Not used',
};
const USE_CHOICES = Object.keys(USE_LABELS)
  .filter((use): use is ColumnUse => use in USE_LABELS)
  .map((value) => ({ value, label: USE_LABELS[value] }));

interface PasteDialogProps {
  draft: Draft;
  compounds: Choice<string>[];
  onPasted(pasted: PastedRanges): void;
  onClose(): void;
}

export function PasteDialog({ draft, compounds, onPasted, onClose }: PasteDialogProps) {
  const { api } = useEngine();
  const { ranges } = draft.method;
  // New text drops the answers that were given for the old.
  const [paste, setPaste] = useState<Pick<Paste, 'text' | 'decimalMark' | 'uses'>>({ text: '' });
  const mappings = draft.analytes.flatMap(({ label, compound }) => (compound ? [[label, compound]] : []));
  const { data, error, isPlaceholderData } = useQuery(
    api.method.readRanges.queryOptions({
      input: {
        ...paste,
        categories: draft.category,
        analytes: Object.fromEntries(mappings),
        unit: ranges.unit,
      },
      placeholderData: keepPreviousData,
      meta: ON_DEMAND,
      gcTime: 0,
    }),
  );
  const pasted = data?.rows.length ? data : undefined;
  const isReady = pasted?.problems.length === 0 && !isPlaceholderData;
  const rows = pasted?.rows ?? [];
  const unknown = rows.filter(({ compound }) => !compound).length;
  const replacing = ranges.analytes.filter(({ analyte }) =>
    rows.some(({ compound }) => compound === analyte),
  );

  return (
    <FormDialog
      title="Paste ranges"
      submitLabel={pasted ? `Use ${counted(rows.length, 'row')}` : 'Use the rows'}
      wide
      ready={isReady}
      onSubmit={() => pasted && isReady && onPasted(pasted)}
      onClose={onClose}
    >
      <Textarea
        label="Rows copied from a spreadsheet"
        description="The analyte, then its LOD, LOQ and top of range. With their headings, the columns can be in any order."
        data-autofocus
        rows={pasted ? 2 : 6}
        wrap="off"
        spellCheck={false}
        value={paste.text}
        error={error && messageOf(error)}
        onChange={(event) => setPaste({ text: event.currentTarget.value })}
      />
      {pasted && (
        <>
          {pasted.ambiguity && (
            <ChoiceGroup
              label={`Decimal mark: ${pasted.ambiguity}`}
              choices={DECIMAL_MARK_CHOICES}
              value={paste.decimalMark}
              onChange={(decimalMark) => setPaste({ ...paste, decimalMark })}
            />
          )}
          <Preview pasted={pasted} compounds={compounds} onUses={(uses) => setPaste({ ...paste, uses })} />
          <div role="status">
            {pasted.problems.length > 0 && <Input.Error mb={4}>{pasted.problems.join(' ')}</Input.Error>}
            <Hint>
              {dotted(
                pasted.unit && `Taken to be in ${pasted.unit}`,
                replacing.length > 0 && `Replaces the figures of ${counted(replacing.length, 'analyte')}`,
                unknown > 0 && `${counted(unknown, 'name')} not recognised, for you to settle in the table`,
              )}
            </Hint>
          </div>
        </>
      )}
    </FormDialog>
  );
}

interface PreviewProps {
  pasted: PastedRanges;
  compounds: Choice<string>[];
  onUses(uses: (ColumnUse | null)[]): void;
}

function Preview({ pasted, compounds, onUses }: PreviewProps) {
  const columns = pasted.columns.map((column, index) => ({ ...column, number: index + 1 }));
  const uses = columns.map(({ use }) => use);
  return (
    <div className={classes.preview}>
      <Table aria-label="As it is read" stickyHeader verticalSpacing={2}>
        <Table.Thead>
          <Table.Tr>
            {columns.map(({ number, heading, use }) => (
              <Table.Th key={number} miw={130}>
                <Select
                  aria-label={`Use of column ${number}`}
                  description={heading}
                  placeholder="Choose"
                  size="xs"
                  data={USE_CHOICES}
                  value={use}
                  error={use === null}
                  onChange={(chosen) => onUses(uses.with(number - 1, chosen))}
                />
              </Table.Th>
            ))}
            <Table.Th miw={150}>In the LIMS</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {pasted.rows.map(keyed).map(({ key, cells, compound }) => (
            <Table.Tr key={key}>
              {columns.map(({ number, use }) => (
                <Table.Td key={number}>
                  <Text c={use === 'unused' ? 'dimmed' : undefined}>{cells[number - 1]}</Text>
                </Table.Td>
              ))}
              <Table.Td>
                {compound ? (
                  labelOf(compounds, compound)
                ) : (
                  <Status look={{ label: 'Not recognised', tone: 'warning' }} />
                )}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </div>
  );
}
