import { Accordion, Checkbox, Select, SimpleGrid, Stack, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { AppliedInput, UnitInput } from '../../../components/instrument-inputs.tsx';
import {
  BELOW_LIMIT_CHOICES,
  type Choice,
  DATE_ORDER_CHOICES,
  DECIMAL_MARK_CHOICES,
  MASS_UNIT_CHOICES,
} from '../../../labels.ts';
import type { Draft, FieldsProps } from './draft.ts';

type OptionalChoice = 'belowLimit' | 'digitsMethod' | 'sampleAmountUnit' | 'decimalMark' | 'dateOrder';

const OPTIONAL_CHOICES: { [Field in OptionalChoice]: Choice<NonNullable<Draft[Field]>>[] } = {
  belowLimit: BELOW_LIMIT_CHOICES,
  digitsMethod: [
    { value: 'round', label: 'Decimal places' },
    { value: 'significant', label: 'Significant figures' },
  ],
  sampleAmountUnit: MASS_UNIT_CHOICES,
  decimalMark: DECIMAL_MARK_CHOICES,
  dateOrder: DATE_ORDER_CHOICES,
};

const DIGIT_CHOICES = Array.from({ length: 13 }, (_, digits) => ({ value: digits, label: String(digits) }));

const FIELDS_WITH_CHECKS = ['unit', 'unitOverride', 'volume', 'dilution', 'digits'];

export function AdvancedFields({ draft, untouched, problems, change }: FieldsProps & { untouched: Draft }) {
  const [opened, { toggle }] = useDisclosure();
  const hasProblem = FIELDS_WITH_CHECKS.some((field) => problems.has(field));
  // Under the basis `sample` it is set only from Review, and must be there to undo.
  const asksApplied =
    draft.basis === 'vial' || (untouched.basis === 'sample' && untouched.applied !== undefined);

  function optional(field: OptionalChoice) {
    const data: Choice<string>[] = OPTIONAL_CHOICES[field];
    const onChange = (value: string | null) => change({ [field]: value ?? undefined });
    return { data, value: draft[field] ?? null, onChange, clearable: true, allowDeselect: true };
  }

  function text(field: 'unit' | 'unitOverride' | 'volume' | 'dilution') {
    const onChange = (value: string) => change({ [field]: value || undefined });
    return { value: draft[field] ?? '', error: problems.get(field), onChange };
  }

  const volume = text('volume');
  const dilution = text('dilution');
  return (
    <Accordion variant="contained" value={opened || hasProblem ? 'advanced' : null} onChange={toggle}>
      <Accordion.Item value="advanced" bg="transparent">
        <Accordion.Control>
          <b>Advanced</b>
        </Accordion.Control>
        <Accordion.Panel>
          <Stack gap="md">
            <SimpleGrid cols={2} spacing="sm">
              <UnitInput
                label="Unit where the export has none"
                placeholder="Hold the result"
                {...text('unit')}
              />
              <UnitInput
                label="Unit in place of the export’s own"
                placeholder="Trust the export"
                {...text('unitOverride')}
              />
              <Select
                label="Digits on the certificate"
                placeholder="The usual for the unit"
                clearable
                allowDeselect
                data={DIGIT_CHOICES}
                value={draft.digits ?? null}
                error={problems.get('digits')}
                onChange={(digits) => change({ digits: digits ?? undefined })}
              />
              <Select
                label="Digits are counted as"
                placeholder="The usual for the unit"
                {...optional('digitsMethod')}
              />
              <Select label="Decimal mark" placeholder="Tell from each export" {...optional('decimalMark')} />
              <Select label="Order of dates" placeholder="Tell from each export" {...optional('dateOrder')} />
              {(draft.basis !== 'sample' || problems.has('volume') || problems.has('dilution')) && (
                <>
                  <TextInput
                    label="Extract volume (mL) if none is given"
                    placeholder="Hold the result"
                    inputMode="decimal"
                    {...volume}
                    onChange={(event) => volume.onChange(event.currentTarget.value)}
                  />
                  <TextInput
                    label="Dilution if none is given"
                    placeholder="Hold the result"
                    inputMode="decimal"
                    {...dilution}
                    onChange={(event) => dilution.onChange(event.currentTarget.value)}
                  />
                  <Select
                    label="A sample amount with no unit is in"
                    placeholder="Hold the result"
                    {...optional('sampleAmountUnit')}
                  />
                </>
              )}
              <Select
                label="For a reading such as <0.006"
                placeholder="Hold the result"
                {...optional('belowLimit')}
              />
            </SimpleGrid>
            {asksApplied && (
              <Checkbox
                label="Say which factors the export’s numbers already include"
                description="Otherwise the export’s format decides, and a result is held where that is unclear."
                checked={draft.applied !== undefined}
                onChange={(event) => change({ applied: event.currentTarget.checked ? [] : undefined })}
              />
            )}
            {asksApplied && draft.applied && (
              <AppliedInput value={draft.applied} onChange={(applied) => change({ applied })} />
            )}
          </Stack>
        </Accordion.Panel>
      </Accordion.Item>
    </Accordion>
  );
}
