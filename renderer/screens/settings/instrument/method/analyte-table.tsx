import { Group, Select, Stack, Table } from '@mantine/core';
import { useCallbackRef } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';
import { ANY_COMPOUND } from '../../../../../shared/setting-fields.ts';
import { including, LAZY_DROPDOWN, labelOf } from '../../../../components/compound-choices.ts';
import { counted } from '../../../../format.ts';
import type { Choice } from '../../../../labels.ts';
import { Row, type RowChange, type RowView } from './analyte-row.tsx';
import { AddButton } from './inputs.tsx';
import classes from './method.module.css';
import type { MethodProblems } from './method-problems.ts';
import { type AnalyteRow, keyed, withAnalytes } from './rows.ts';

interface Column<Field extends string> {
  field: Field;
  label: string;
  /** A heading over the columns that share it. */
  group?: string;
  /** What applies while no row gives a figure. */
  usual?: string;
}

interface AnalyteTableProps<Field extends string> {
  label: string;
  /** Of the table in the settings, where its problems are. */
  path: string;
  columns: Column<Field>[];
  rows: AnalyteRow<Field>[];
  problems: MethodProblems;
  analytes: Choice<string>[];
  /** The analytes that can be added in one go. */
  reported?: string[];
  /** False for a figure that can have no effect on an analyte. */
  applies?(analyte: string, field: Field): boolean;
  tools?: ReactNode;
  onChange(rows: AnalyteRow<Field>[]): void;
}

/** Figures by analyte. An empty cell takes the figure of the first row, which it shows as its placeholder. */
export function AnalyteTable<Field extends string>(props: AnalyteTableProps<Field>) {
  const { label, path, columns, rows, problems, analytes, reported = [], applies, tools, onChange } = props;
  const [search, setSearch] = useState('');
  const savedAny = rows.find(({ analyte }) => analyte === ANY_COMPOUND);
  const [firstAny] = useState(() => savedAny ?? keyed({ analyte: ANY_COMPOUND, figures: {} }));
  const any: AnalyteRow<Field> = savedAny ?? { ...firstAny, figures: {} };
  const listed = rows.filter((row) => row !== any);
  const isNew = (key: string) => !rows.some(({ analyte }) => analyte === key);
  const toAdd = reported.filter((key) => isNew(key) && analytes.some(({ value }) => value === key));
  const groups = [...new Set(columns.flatMap(({ group }) => group ?? []))];

  const changeRow = useCallbackRef((key: string, change: RowChange | null) => {
    const changed = (savedAny ? rows : [any, ...rows]).flatMap((row) => {
      if (row.key !== key) return row;
      return change ? { ...row, ...change, figures: { ...row.figures, ...change.figures } } : [];
    });
    const isEmptyAny = ({ analyte, figures }: AnalyteRow<Field>) =>
      analyte === ANY_COMPOUND && !Object.values(figures).some(Boolean);
    onChange(changed.filter((row) => !isEmptyAny(row)));
  });

  function viewOf(row: AnalyteRow<Field>): RowView {
    const anyName = listed.length > 0 ? 'Every other analyte' : 'Every analyte';
    const isListed = analytes.some(({ value }) => value === row.analyte);
    const problem = problems.get(`${path}.${row.key}`);
    return {
      key: row.key,
      analyte: row.analyte,
      name: row === any ? anyName : (row.pastedAs ?? labelOf(analytes, row.analyte)),
      isPasted: row.pastedAs !== undefined,
      options:
        row !== any && (row.pastedAs !== undefined || !isListed) ? including(analytes, [row.analyte]) : null,
      problem,
      cells: columns.map(({ field, label, group, usual }) => ({
        field,
        label: [group, label].filter(Boolean).join(' '),
        value: row.figures[field],
        placeholder: any.figures[field] ?? usual,
        problem: problems.get(`${path}.${row.key}.${field}`),
        isShown: row.figures[field] !== undefined || row === any || (applies?.(row.analyte, field) ?? true),
      })),
    };
  }

  return (
    <Stack gap="xs">
      <div className={classes.scroller}>
        <Table aria-label={label} className={classes.table} withRowBorders={false} stickyHeader>
          <Table.Thead>
            {groups.length > 0 && (
              <Table.Tr>
                <Table.Td />
                {groups.map((name) => (
                  <Table.Th key={name} colSpan={columns.filter(({ group }) => group === name).length}>
                    <div className={classes.group}>{name}</div>
                  </Table.Th>
                ))}
              </Table.Tr>
            )}
            <Table.Tr>
              <Table.Th className={classes.analyte}>Analyte</Table.Th>
              {columns.map((column) => (
                <Table.Th key={column.field}>{column.label}</Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {[any, ...listed].map((row) => (
              <Row key={row.key} view={viewOf(row)} onChange={changeRow} />
            ))}
          </Table.Tbody>
        </Table>
      </div>
      <Group gap="xs">
        <Select
          aria-label={`Add an analyte to ${label}`}
          placeholder="Add an analyte"
          searchable
          comboboxProps={LAZY_DROPDOWN}
          data={analytes.filter(({ value }) => isNew(value))}
          value={null}
          searchValue={search}
          onSearchChange={setSearch}
          onChange={(analyte) => {
            if (analyte) onChange(withAnalytes(rows, [analyte]));
            setSearch('');
          }}
        />
        {toAdd.length > 0 && (
          <AddButton onClick={() => onChange(withAnalytes(rows, toAdd))}>
            Add the {counted(toAdd.length, 'analyte')} from its exports
          </AddButton>
        )}
        {tools}
      </Group>
    </Stack>
  );
}
