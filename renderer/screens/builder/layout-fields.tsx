import { Checkbox, Group, Pill, Select, SimpleGrid, Stack, Text, TextInput } from '@mantine/core';
import type { LayoutPreview } from '../../../shared/contract/layouts.ts';
import { COMMON_INSTRUMENT_UNITS } from '../../../shared/instrument-units.ts';
import {
  headingsTaught,
  type LayoutDraft,
  LONGEST_LABEL,
  labelsTaught,
  shapeSchema,
} from '../../../shared/layout.ts';
import { FACTORS, type ParseOptions } from '../../../shared/readings.ts';
import { UnitInput } from '../../components/instrument-inputs.tsx';
import { Section } from '../../components/page.tsx';
import { DATE_ORDER_CHOICES, DECIMAL_MARK_CHOICES, FACTOR_NAMES } from '../../labels.ts';
import { forget, SHAPE_NAMES } from './roles.ts';

export type Spelling = Pick<ParseOptions, 'decimalMark' | 'dateOrder'>;

interface LayoutFieldsProps {
  layout: LayoutDraft;
  preview: LayoutPreview;
  spelling: Spelling;
  onChange(layout: LayoutDraft): void;
  /** Another shape or sheet has other headings, so it starts from a new guess. */
  onStartOver(from: Pick<LayoutDraft, 'sheet'> & Partial<Pick<LayoutDraft, 'shape'>>): void;
  onSpelling(spelling: Spelling): void;
}

const SHAPE_CHOICES = shapeSchema.options.map((value) => ({ value, label: SHAPE_NAMES[value] }));
const APPLIED_CHOICES = [
  { value: true, label: 'Already included' },
  { value: false, label: 'Not yet included' },
];
const UNITS = [...COMMON_INSTRUMENT_UNITS, 'aw'];

export function LayoutFields(props: LayoutFieldsProps) {
  const { layout, preview, spelling, onChange, onStartOver, onSpelling } = props;
  const { shape, headings, beside, amounts, analytesAbove } = layout;
  const change = (fields: Partial<LayoutDraft>) => onChange({ ...layout, ...fields });
  const namesAnalytes = headings.analyte || beside.analyte || amounts.length > 1 || analytesAbove;
  const isGrid = shape === 'wide' || shape === 'transposed';
  const sheet = preview.grid.sheet ?? undefined;

  return (
    <Stack gap="sm">
      <Select
        label="Layout"
        data={SHAPE_CHOICES}
        value={shape}
        onChange={(chosen) => chosen && onStartOver({ shape: chosen, sheet })}
      />
      {(preview.sheets.length > 1 || layout.sheet) && (
        <>
          <Select
            label="Sheet"
            data={preview.sheets}
            value={sheet ?? null}
            onChange={(chosen) => chosen && onStartOver({ sheet: chosen })}
          />
          <Checkbox
            label="Read every sheet that has these headings"
            checked={layout.sheet === undefined}
            onChange={(event) => change({ sheet: event.currentTarget.checked ? undefined : sheet })}
          />
        </>
      )}
      <Absent {...props} />
      <SimpleGrid cols={2} spacing="xs">
        <TextInput
          label="The only analyte"
          placeholder={namesAnalytes ? 'Named in the file' : 'Such as Moisture'}
          disabled={Boolean(namesAnalytes) && !layout.analyte}
          maxLength={LONGEST_LABEL}
          value={layout.analyte ?? ''}
          onChange={(event) => change({ analyte: event.currentTarget.value.trimStart() || undefined })}
        />
        <UnitInput
          label="The unit is always"
          placeholder="As in the file"
          data={UNITS}
          maxLength={LONGEST_LABEL}
          value={layout.unit ?? ''}
          onChange={(unit) => change({ unit: unit.trimStart() || undefined })}
        />
      </SimpleGrid>
      {isGrid && (
        <Checkbox
          label={`Analytes are named ${shape === 'wide' ? 'in the row above' : 'in the column before'} the headings`}
          checked={analytesAbove ?? false}
          onChange={(event) =>
            change({ analytesAbove: event.currentTarget.checked || undefined, analyte: undefined })
          }
        />
      )}
      {headings.peakType && (
        <Checkbox
          label="Read group rows too"
          description="A group adds other peaks up. Leave those out under the instrument’s Analytes."
          checked={layout.readGroups ?? false}
          onChange={(event) => change({ readGroups: event.currentTarget.checked || undefined })}
        />
      )}
      <Section
        title="Factors in the amounts"
        description="Where this is not known, a result that needs it is held."
      >
        {FACTORS.map((factor) => (
          <Group key={factor} justify="space-between" wrap="nowrap">
            <Text>{FACTOR_NAMES[factor]}</Text>
            <Select
              aria-label={FACTOR_NAMES[factor]}
              w="12rem"
              placeholder="Not known"
              clearable
              data={APPLIED_CHOICES}
              value={layout.applied[factor] ?? null}
              onChange={(applied) =>
                change({ applied: { ...layout.applied, [factor]: applied ?? undefined } })
              }
            />
          </Group>
        ))}
        <Checkbox
          label="People type these in"
          description="Otherwise a 1 is taken for the software’s default."
          checked={layout.typedByHand ?? false}
          onChange={(event) => change({ typedByHand: event.currentTarget.checked || undefined })}
        />
      </Section>
      <Section
        title="Where a file leaves it open"
        description="These hold for all of the instrument’s files."
      >
        <SimpleGrid cols={2} spacing="xs">
          <Select
            label="Decimal mark"
            placeholder="Refuse the file"
            clearable
            data={DECIMAL_MARK_CHOICES}
            value={spelling.decimalMark ?? null}
            onChange={(decimalMark) => onSpelling({ ...spelling, decimalMark: decimalMark ?? undefined })}
          />
          <Select
            label="Order of dates"
            placeholder="Send no date"
            clearable
            data={DATE_ORDER_CHOICES}
            value={spelling.dateOrder ?? null}
            onChange={(dateOrder) => onSpelling({ ...spelling, dateOrder: dateOrder ?? undefined })}
          />
        </SimpleGrid>
      </Section>
    </Stack>
  );
}

/** What the layout looks for and this file lacks has no cell to click. */
function Absent({ layout, preview, onChange }: LayoutFieldsProps) {
  const absent = [...headingsTaught(preview.layout), ...labelsTaught(preview.layout)].filter(
    ({ role, text }) => role !== 'ignored' && !preview.marks.some((mark) => mark.text === text),
  );
  if (absent.length === 0) return null;
  return (
    <Section title="Not in this file" description="Remove what the layout should no longer look for.">
      <Group gap={6}>
        {absent.map(({ role, text }) => (
          <Pill
            key={role + text}
            withRemoveButton
            removeButtonProps={{ 'aria-label': `Remove ${text}`, 'aria-hidden': false, tabIndex: 0 }}
            onRemove={() => onChange(forget(layout, text))}
          >
            {text || 'Sample names with no heading'}
          </Pill>
        ))}
      </Group>
    </Section>
  );
}
