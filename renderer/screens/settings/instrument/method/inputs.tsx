import {
  ActionIcon,
  Button,
  type ButtonProps,
  MultiSelect,
  type MultiSelectProps,
  TagsInput,
  type TagsInputProps,
  TextInput,
  type TextInputProps,
} from '@mantine/core';
import { IconPlus, IconX } from '@tabler/icons-react';
import { including, LAZY_DROPDOWN } from '../../../../components/compound-choices.ts';
import type { Choice } from '../../../../labels.ts';

/** An empty list is no setting at all. */
export function orNone<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}

interface CompoundsInputProps extends Omit<MultiSelectProps, 'data'> {
  compounds: Choice<string>[];
}

export function CompoundsInput({ compounds, value = [], placeholder, ...props }: CompoundsInputProps) {
  return (
    <MultiSelect
      searchable
      hidePickedOptions
      comboboxProps={LAZY_DROPDOWN}
      data={including(compounds, value)}
      value={[...new Set(value)]}
      placeholder={value.length === 0 ? placeholder : undefined}
      {...props}
    />
  );
}

/** A comma can be part of a name. */
export function NamesInput({ placeholder, ...props }: TagsInputProps) {
  return <TagsInput splitChars={[]} placeholder={props.value?.length ? undefined : placeholder} {...props} />;
}

interface FigureInputProps extends Omit<TextInputProps, 'value' | 'onChange'> {
  value: string | undefined;
  onChange(value: string | undefined): void;
}

/** It takes any text, since one that dropped the comma of `0,5` would make it 5. */
export function FigureInput({ value = '', onChange, ...props }: FigureInputProps) {
  return (
    <TextInput
      inputMode="decimal"
      value={value}
      onChange={({ currentTarget: { value: text } }) => onChange(text.trim() === '' ? undefined : text)}
      {...props}
    />
  );
}

export function AddButton(props: ButtonProps & { onClick(): void }) {
  return <Button variant="default" leftSection={<IconPlus />} {...props} />;
}

export function RemoveButton({ what, onClick }: { what: string; onClick(): void }) {
  return (
    <ActionIcon variant="subtle" color="gray" aria-label={`Remove ${what}`} onClick={onClick}>
      <IconX />
    </ActionIcon>
  );
}
