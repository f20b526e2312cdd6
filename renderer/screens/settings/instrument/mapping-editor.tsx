import { ActionIcon, Autocomplete, Button, Checkbox, Group, Input, Select } from '@mantine/core';
import { IconArrowRight, IconPlus, IconX } from '@tabler/icons-react';
import { including, LAZY_DROPDOWN, LEAVE_OUT } from '../../../components/compound-choices.ts';
import { Section } from '../../../components/page.tsx';
import { useCompounds } from '../../../components/use-compounds.ts';
import type { Choice } from '../../../labels.ts';
import { type FieldsProps, type MappingRow, mappingRow } from './draft.ts';

export function MappingEditor({
  draft,
  problems,
  change,
  knownLabels,
}: FieldsProps & { knownLabels: string[] }) {
  const rows = draft.analytes;
  const compounds = useCompounds(draft.category);
  const labels = [...new Set(knownLabels)];

  const addButton = (
    <Button
      variant="default"
      leftSection={<IconPlus />}
      onClick={() => change({ analytes: [...rows, mappingRow()] })}
    >
      Add a mapping
    </Button>
  );
  return (
    <Section
      title="Analytes"
      description="Labels are matched to the LIMS’s compounds by name where that is certain. Any other holds the result until it is mapped, here or in Review."
      action={addButton}
    >
      {rows.map((row) => (
        <Row
          key={row.key}
          row={row}
          labels={labels}
          compounds={compounds}
          onChange={(changed) => change({ analytes: rows.map((other) => (other === row ? changed : other)) })}
          onRemove={() => change({ analytes: rows.filter((other) => other !== row) })}
        />
      ))}
      {problems.has('analytes') && <Input.Error>{problems.get('analytes')}</Input.Error>}
      <Checkbox
        label="Leave out every label that is not listed here"
        checked={draft.onlyListedAnalytes}
        onChange={(event) => change({ onlyListedAnalytes: event.currentTarget.checked })}
      />
    </Section>
  );
}

interface RowProps {
  row: MappingRow;
  labels: string[];
  compounds: Choice<string>[];
  onChange(row: MappingRow): void;
  onRemove(): void;
}

function Row({ row, labels, compounds, onChange, onRemove }: RowProps) {
  const { label, compound } = row;
  const options = [LEAVE_OUT, ...including(compounds, [compound ?? ''])];

  return (
    <Group gap="xs" wrap="nowrap">
      <Autocomplete
        aria-label="Label in the export"
        placeholder="Label in the export"
        flex={1}
        comboboxProps={LAZY_DROPDOWN}
        data={labels}
        value={label}
        onChange={(typed) => onChange({ ...row, label: typed })}
      />
      <IconArrowRight aria-hidden />
      <Select
        aria-label={`Compound for ${label || 'the new label'}`}
        placeholder="Compound in the LIMS"
        flex={1}
        searchable
        comboboxProps={LAZY_DROPDOWN}
        data={options}
        value={compound === null ? LEAVE_OUT.value : (compound ?? null)}
        onChange={(value) =>
          onChange({ ...row, compound: value === LEAVE_OUT.value ? null : (value ?? undefined) })
        }
      />
      <ActionIcon
        variant="subtle"
        color="gray"
        aria-label={`Remove the mapping of ${label}`}
        onClick={onRemove}
      >
        <IconX />
      </ActionIcon>
    </Group>
  );
}
