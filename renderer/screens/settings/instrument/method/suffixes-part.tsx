import { Button, Flex, Group, Paper, Select, Stack, Text, TextInput } from '@mantine/core';
import { type KeyboardEvent, useState } from 'react';
import {
  methodFields,
  NUMBER_PLACEHOLDER,
  SUFFIX_MEANINGS,
  type SuffixRule,
  suffixRulesOf,
  USUAL_SUFFIXES,
} from '../../../../../shared/method.ts';
import { readSuffixes } from '../../../../../shared/suffixes.ts';
import { LAZY_DROPDOWN } from '../../../../components/compound-choices.ts';
import { Hint } from '../../../../components/page.tsx';
import { dotted } from '../../../../format.ts';
import { AddButton, RemoveButton } from './inputs.tsx';
import type { PartProps } from './part-props.ts';
import { keyed } from './rows.ts';

const MEANINGS: Record<SuffixRule['means'], string> = {
  dilution: 'A dilution',
  rerun: 'A rerun of the same extract',
  preparation: 'A new preparation',
  duplicate: 'A QC duplicate',
  spike: 'A matrix spike',
  'spike-duplicate': 'A matrix spike duplicate',
};
const MEANING_CHOICES = SUFFIX_MEANINGS.map((value) => ({ value, label: MEANINGS[value] }));
const USUAL_ROWS = USUAL_SUFFIXES.map(keyed);

export function SuffixesPart({ value, problems, onChange }: PartProps<'suffixes'>) {
  const rules = value === 'usual' ? USUAL_ROWS : value;
  return (
    <Flex gap="xl" align="flex-start" wrap="wrap">
      <Stack gap={4} flex="0 1 27rem">
        <Hint>
          {NUMBER_PLACEHOLDER} stands for a number. Case does not matter, and a space, _, - or + may come
          before a suffix.
        </Hint>
        {rules.map((rule, index) => (
          <Group key={rule.key} gap={4} wrap="nowrap" align="flex-start">
            <TextInput
              aria-label={`Suffix ${index + 1}`}
              size="xs"
              flex={2}
              spellCheck={false}
              value={rule.suffix}
              error={problems.get(`suffixes.${index}.suffix`)}
              onChange={(event) =>
                onChange(rules.with(index, { ...rule, suffix: event.currentTarget.value }))
              }
            />
            <Select
              aria-label={`Meaning of suffix ${index + 1}`}
              size="xs"
              flex={3}
              comboboxProps={LAZY_DROPDOWN}
              data={MEANING_CHOICES}
              value={rule.means}
              onChange={(means) => means && onChange(rules.with(index, { ...rule, means }))}
            />
            <RemoveButton
              what={`the suffix ${rule.suffix}`}
              onClick={() => onChange(rules.toSpliced(index, 1))}
            />
          </Group>
        ))}
        <Group gap="xs" mt={4}>
          <AddButton onClick={() => onChange([...rules, keyed<SuffixRule>({ suffix: '', means: 'rerun' })])}>
            Add a suffix
          </AddButton>
          {value !== 'usual' && (
            <Button variant="subtle" onClick={() => onChange('usual')}>
              Go back to the usual ones
            </Button>
          )}
        </Group>
      </Stack>
      <TryName rules={rules} />
    </Flex>
  );
}

function TryName({ rules }: { rules: SuffixRule[] }) {
  const [name, setName] = useState('ID-DUP_20x');
  const [id, setId] = useState('');
  const usable = rules.flatMap(({ suffix, means }) =>
    suffixRulesOf({ suffixes: methodFields.suffixes.safeParse([{ suffix, means }]).data }),
  );
  const keepFromSaving = (event: KeyboardEvent) => event.key === 'Enter' && event.preventDefault();

  return (
    <Paper withBorder p="sm" flex="0 1 26rem" bg="var(--app-surface)">
      <Stack gap="xs">
        <Group grow gap="xs" onKeyDown={keepFromSaving}>
          <TextInput
            label="Try a name"
            spellCheck={false}
            value={name}
            onChange={(event) => setName(event.currentTarget.value)}
          />
          <TextInput
            label="Its sample’s ID"
            placeholder="Whatever is left"
            spellCheck={false}
            value={id}
            onChange={(event) => setId(event.currentTarget.value)}
          />
        </Group>
        <Text role="status" aria-label="How the name is read" fw={500}>
          {name.trim() !== '' && describeName(name, id.trim(), usable)}
        </Text>
        <Hint>A suffix that is joined to the ID, as in 1001RR, is read only once the ID is known.</Hint>
      </Stack>
    </Paper>
  );
}

function describeName(name: string, id: string, rules: SuffixRule[]): string {
  const isTheId = (text: string) => text.toLowerCase() === id.toLowerCase();
  const { base, isId, dilution, preparation, role } = readSuffixes(name, rules, isTheId);
  if (id !== '' && !isId) return `Not read as ${id}: “${base}” is left, which no rule explains.`;

  const isRerun = base !== name.trim() && !dilution && !preparation;
  return dotted(
    `Sample “${base}”`,
    role !== 'sample' && MEANINGS[role],
    role === 'sample' && preparation && `${MEANINGS.preparation}, ${preparation}`,
    isRerun && MEANINGS.rerun,
    dilution && `Diluted ${dilution}×`,
    base === name.trim() && 'No suffix',
  );
}
