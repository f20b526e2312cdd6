import { Checkbox, Group, Select, Stack } from '@mantine/core';
import { type Sum, USUAL_SUMS } from '../../../../../shared/method.ts';
import { including, LAZY_DROPDOWN, labelOf } from '../../../../components/compound-choices.ts';
import { Section } from '../../../../components/page.tsx';
import { UNDER_LOQ_CHOICES } from '../../../../labels.ts';
import { AddButton, CompoundsInput, orNone, RemoveButton } from './inputs.tsx';
import type { PartProps } from './part-props.ts';
import { keyed } from './rows.ts';

export function SumsPart({ value, problems, draft, compounds, onChange }: PartProps<'sums'>) {
  const { sums = [] } = value;
  const hasTotals = draft.category.includes('cannabinoids');
  const change = (fields: Partial<typeof value>) => onChange({ ...value, ...fields });
  const add = (sum: Sum) => change({ sums: [...sums, keyed(sum)] });
  const offered = USUAL_SUMS.filter(
    ({ compound, of }) =>
      [compound, ...of].every((key) => compounds.some((listed) => listed.value === key)) &&
      !sums.some((sum) => sum.compound === compound),
  );

  return (
    <Stack gap="md" maw={860}>
      <Section
        title="Sums of isomers"
        description={`A sum that the export gives too is counted once.${hasTotals ? ' Total THC and total CBD need no sum here.' : ''}`}
      >
        {sums.map((sum, index) => {
          const edit = (fields: Partial<Sum>) => change({ sums: sums.with(index, { ...sum, ...fields }) });
          const name = labelOf(compounds, sum.compound) || `sum ${index + 1}`;
          return (
            <Group key={sum.key} role="group" aria-label={name} gap="xs" wrap="nowrap" align="flex-start">
              <Select
                aria-label="Reported as"
                placeholder="Reported as"
                w={200}
                searchable
                comboboxProps={LAZY_DROPDOWN}
                data={including(compounds, [sum.compound])}
                value={sum.compound || null}
                error={problems.get(`sums.${index}.compound`)}
                onChange={(compound) => edit({ compound: compound ?? '' })}
              />
              <Group h={32}>=</Group>
              <CompoundsInput
                aria-label="Its parts"
                placeholder="Its parts"
                flex={1}
                compounds={compounds}
                value={sum.of}
                error={problems.get(`sums.${index}.of`)}
                onChange={(of) => edit({ of })}
              />
              <Group h={32} gap="xs" wrap="nowrap">
                <Checkbox
                  label="Send only the sum"
                  checked={sum.alone ?? false}
                  onChange={(event) => edit({ alone: event.currentTarget.checked || undefined })}
                />
                <RemoveButton
                  what={name}
                  onClick={() => change({ sums: orNone(sums.toSpliced(index, 1)) })}
                />
              </Group>
            </Group>
          );
        })}
        <Group gap="xs">
          {offered.map((sum) => (
            <AddButton key={sum.compound} onClick={() => add(sum)}>
              {labelOf(compounds, sum.compound)}
            </AddButton>
          ))}
          <AddButton onClick={() => add({ compound: '', of: [] })}>Add a sum</AddButton>
        </Group>
      </Section>
      <Select
        label="A part that is under its LOQ adds"
        description={`Until you choose, a sum with such a part is held${hasTotals ? ', and total THC and CBD take what was measured' : ''}.`}
        placeholder="Not chosen"
        clearable
        allowDeselect
        data={UNDER_LOQ_CHOICES}
        value={value.underLoqInSums ?? null}
        onChange={(chosen) => change({ underLoqInSums: chosen ?? undefined })}
      />
      <CompoundsInput
        label="Compounds whose peaks are added up"
        description="Only where each peak is a part of the amount. Masses or transitions that each give the whole would count it twice."
        placeholder="None"
        compounds={compounds}
        value={value.addUp}
        error={problems.get('addUp')}
        onChange={(addUp) => change({ addUp: orNone(addUp) })}
      />
      {(hasTotals || value.decarboxylates) && (
        <Checkbox
          label="The instrument turns acids into their neutral forms, as a GC does"
          description="Total THC and total CBD then need no THCA or CBDA."
          checked={value.decarboxylates ?? false}
          onChange={(event) => change({ decarboxylates: event.currentTarget.checked || undefined })}
        />
      )}
    </Stack>
  );
}
