import { Checkbox, Select, Table, Text } from '@mantine/core';
import {
  type ImportChoices,
  type ImportedRow,
  labelKeyOf,
  type SettledRow,
} from '../../../../../shared/limit-import.ts';
import type { Category } from '../../../../../shared/lims/categories.ts';
import { bySuggestion, LAZY_DROPDOWN } from '../../../../components/compound-choices.ts';
import { Status } from '../../../../components/status.tsx';
import { Caution } from '../caution.tsx';
import { useAnalytes } from '../use-analytes.ts';
import { describeLimit } from '../wording.ts';

interface ImportedRowsProps {
  category: Category;
  rows: SettledRow[];
  choices: ImportChoices;
  onChange(choices: ImportChoices): void;
}

export function ImportedRows({ category, rows, choices, onChange }: ImportedRowsProps) {
  const analytes = useAnalytes(category);

  function setLeftOut({ cell }: ImportedRow, isLeftOut: boolean) {
    const others = [...choices.leftOut].filter((other) => other !== cell);
    onChange({ ...choices, leftOut: new Set(isLeftOut ? [...others, cell] : others) });
  }

  function compoundOf(row: ImportedRow) {
    if (row.analyte || !row.amount) return analytes.find(({ value }) => value === row.analyte)?.label;
    const key = labelKeyOf(category, row);
    const { suggested, others } = bySuggestion(analytes, row.suggestions);
    return (
      <Select
        aria-label={`Compound for ${row.label}`}
        placeholder="Choose"
        size="xs"
        searchable
        comboboxProps={LAZY_DROPDOWN}
        data={[...suggested, ...others]}
        value={choices.analytes.get(key) ?? null}
        onChange={(analyte) =>
          analyte && onChange({ ...choices, analytes: new Map(choices.analytes).set(key, analyte) })
        }
      />
    );
  }

  return (
    <Table layout="fixed">
      <Table.Thead>
        <Table.Tr>
          <Table.Th w={90}>Cell</Table.Th>
          <Table.Th>In the file</Table.Th>
          <Table.Th w={200}>Compound</Table.Th>
          <Table.Th>Limit</Table.Th>
          <Table.Th w={84}>Leave out</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map((settled) => {
          const { row, state } = settled;
          return (
            <Table.Tr key={row.cell}>
              <Table.Td c="dimmed">{row.cell}</Table.Td>
              <Table.Td>
                {row.label}{' '}
                <Text span c="dimmed">
                  {row.written}
                </Text>
              </Table.Td>
              <Table.Td>{state !== 'left-out' && compoundOf(row)}</Table.Td>
              <Table.Td>
                {state === 'ready' && describeLimit(settled.limit)}
                {state === 'open' && <Caution>{settled.reason}</Caution>}
                {state === 'left-out' && <Status look={{ label: 'Left out', tone: 'quiet' }} />}
              </Table.Td>
              <Table.Td>
                <Checkbox
                  aria-label={`Leave out ${row.label} in ${row.cell}`}
                  size="xs"
                  checked={state === 'left-out'}
                  onChange={(event) => setLeftOut(row, event.currentTarget.checked)}
                />
              </Table.Td>
            </Table.Tr>
          );
        })}
      </Table.Tbody>
    </Table>
  );
}
