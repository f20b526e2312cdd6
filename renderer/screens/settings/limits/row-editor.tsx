import { ActionIcon, Autocomplete, Button, Group, Input, Select } from '@mantine/core';
import { IconPlus, IconX } from '@tabler/icons-react';
import { limitUnitsOf } from '../../../../shared/limits.ts';
import { CATEGORIES, type Category } from '../../../../shared/lims/categories.ts';
import { including, LAZY_DROPDOWN } from '../../../components/compound-choices.ts';
import { Section } from '../../../components/page.tsx';
import type { Choice } from '../../../labels.ts';
import { blankRow, type Problems, type RowDraft } from './draft.ts';
import { useAnalytes } from './use-analytes.ts';
import { ANY_DETECTION_LABEL } from './wording.ts';

interface RowEditorProps {
  category: Category;
  rows: RowDraft[];
  problems: Problems;
  onChange(rows: RowDraft[]): void;
}

export function RowEditor({ category, rows, problems, onChange }: RowEditorProps) {
  const analytes = useAnalytes(category);
  const addRow = () => onChange([...rows, blankRow(rows.at(-1)?.unit ?? CATEGORIES[category].defaultUnit)]);

  return (
    <Section
      title="Limits"
      description="Write each with the decimals that the rule gives it. µg/g is ppm, and ng/g is ppb."
    >
      {rows.map((row, index) => (
        <Row
          key={row.key}
          row={row}
          number={index + 1}
          category={category}
          analytes={analytes}
          problemOf={(field) => problems.get(`limits.${index}.${field}`)}
          onChange={(changed) => onChange(rows.with(index, { ...row, ...changed }))}
          onRemove={() => onChange(rows.filter((other) => other !== row))}
        />
      ))}
      {problems.has('limits') && <Input.Error>{problems.get('limits')}</Input.Error>}
      <Group>
        <Button variant="default" leftSection={<IconPlus />} onClick={addRow}>
          Add a limit
        </Button>
      </Group>
    </Section>
  );
}

interface RowProps {
  row: RowDraft;
  number: number;
  category: Category;
  analytes: Choice<string>[];
  problemOf(field: keyof RowDraft): string | undefined;
  onChange(fields: Partial<RowDraft>): void;
  onRemove(): void;
}

function Row({ row, number, category, analytes, problemOf, onChange, onRemove }: RowProps) {
  const listed = analytes.find(({ value }) => value === row.analyte);
  const name = listed?.label ?? `row ${number}`;

  return (
    <Group gap="xs" wrap="nowrap" align="flex-start">
      <Select
        aria-label={`Analyte of row ${number}`}
        placeholder="Analyte"
        size="xs"
        flex={2}
        searchable
        comboboxProps={LAZY_DROPDOWN}
        data={including(analytes, [row.analyte])}
        value={row.analyte || null}
        error={problemOf('analyte')}
        onChange={(analyte) => onChange({ analyte: analyte ?? '' })}
      />
      <Autocomplete
        aria-label={`Limit of ${name}`}
        placeholder="Limit"
        size="xs"
        flex={1}
        comboboxProps={LAZY_DROPDOWN}
        data={[ANY_DETECTION_LABEL]}
        value={row.limit}
        error={problemOf('limit')}
        onChange={(limit) => onChange({ limit })}
      />
      <Select
        aria-label={`Unit of ${name}`}
        size="xs"
        w={132}
        comboboxProps={LAZY_DROPDOWN}
        data={limitUnitsOf(category)}
        value={row.unit}
        error={problemOf('unit')}
        onChange={(unit) => unit && onChange({ unit })}
      />
      <ActionIcon variant="subtle" color="gray" aria-label={`Remove ${name}`} onClick={onRemove}>
        <IconX />
      </ActionIcon>
    </Group>
  );
}
