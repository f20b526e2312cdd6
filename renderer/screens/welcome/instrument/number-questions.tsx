import { Alert, Checkbox, Group, Input, Stack, TextInput } from '@mantine/core';
import { IconInfoCircle } from '@tabler/icons-react';
import { FACTORS, type Factor } from '../../../../shared/readings.ts';
import { ChoiceGroup } from '../../../components/choice-group.tsx';
import { UnitInput } from '../../../components/instrument-inputs.tsx';
import { Hint } from '../../../components/page.tsx';
import { BASIS_CHOICES, FACTOR_NAMES, FACTOR_UNITS, MASS_UNIT_CHOICES } from '../../../labels.ts';
import type { QuestionProps } from './choices.ts';

const AND = new Intl.ListFormat('en-GB');

function inWords(factors: Factor[]): string {
  return AND.format(factors.map((factor) => `the ${FACTOR_NAMES[factor].toLowerCase()}`));
}

/** Only what this export leaves open is asked, and each question says why. */
export function NumberQuestions(props: QuestionProps) {
  const { proposal, choices, problems, change } = props;
  const { basis, questions, isQpcr } = proposal.numbers;
  const unitQuestion = (field: 'unit' | 'unitOverride', label: string) =>
    questions[field] && (
      <UnitInput
        label={label}
        description={questions[field]}
        required
        value={choices[field] ?? ''}
        error={problems.get(field)}
        onChange={(unit) => change({ [field]: unit })}
      />
    );

  return (
    <>
      {unitQuestion('unit', 'Unit of the export’s numbers')}
      {basis && !isQpcr && (
        <ChoiceGroup
          label="The export’s numbers describe"
          description={basis.evidence}
          choices={BASIS_CHOICES}
          value={choices.basis ?? basis.value ?? undefined}
          error={problems.get('basis')}
          onChange={(chosen) => change({ basis: chosen })}
        />
      )}
      {unitQuestion('unitOverride', 'Unit that the numbers are really in')}
      {questions.applied && <AppliedQuestion {...props} />}
      {questions.sampleAmountUnit && (
        <ChoiceGroup
          label="The sample amount is in"
          description={questions.sampleAmountUnit}
          choices={MASS_UNIT_CHOICES}
          value={choices.sampleAmountUnit}
          error={problems.get('sampleAmountUnit')}
          onChange={(sampleAmountUnit) => change({ sampleAmountUnit })}
        />
      )}
      <Prep {...props} />
      {isQpcr && (
        <Alert role="note" color="gray" icon={<IconInfoCircle />}>
          These numbers are Cq values, not counts. Results are held until you give the cut-offs, under qPCR in
          the instrument’s settings.
        </Alert>
      )}
    </>
  );
}

/** Nothing ticked is not yet an answer, so "none" has a box of its own. */
function AppliedQuestion({ proposal, choices: { applied }, problems, change }: QuestionProps) {
  function toggle(factor: Factor) {
    const ticked = FACTORS.filter((other) => (other === factor) !== (applied?.includes(other) ?? false));
    change({ applied: ticked.length > 0 ? ticked : undefined });
  }
  return (
    <Input.Wrapper
      role="group"
      aria-label="Already included in the export’s numbers"
      labelElement="div"
      label="Already included in the export’s numbers"
      description={proposal.numbers.questions.applied}
      error={problems.get('applied')}
    >
      <Group my={6}>
        {FACTORS.map((factor) => (
          <Checkbox
            key={factor}
            label={FACTOR_NAMES[factor]}
            checked={applied?.includes(factor) ?? false}
            onChange={() => toggle(factor)}
          />
        ))}
        <Checkbox
          label="None of them"
          checked={applied?.length === 0}
          onChange={(event) => change({ applied: event.currentTarget.checked ? [] : undefined })}
        />
      </Group>
    </Input.Wrapper>
  );
}

function Prep({ proposal, choices, problems, change }: QuestionProps) {
  const { included, given, lacking } = proposal.numbers;
  const usual = lacking.filter((factor) => factor !== 'mass');
  const sentences = [
    included.length > 0 && `The numbers already include ${inWords(included)}.`,
    given.length > 0 && `The export gives ${inWords(given)}, which will be applied.`,
    lacking.length > 0 &&
      `It lacks ${inWords(lacking)} for one or more samples. A result is held until its prep is known: from ${usual.length > 0 ? 'a usual value, ' : ''}a prep sheet or Review.`,
  ].filter(Boolean);
  if (sentences.length === 0) return null;
  return (
    <Stack gap={6}>
      <Hint>{sentences.join(' ')}</Hint>
      {usual.length > 0 && (
        <Group grow align="flex-start" gap="sm">
          {usual.map((factor) => (
            <TextInput
              key={factor}
              label={`Usual ${FACTOR_NAMES[factor].toLowerCase()} (${FACTOR_UNITS[factor]})`}
              placeholder="Only if it is always the same"
              inputMode="decimal"
              value={choices[factor] ?? ''}
              error={problems.get(factor)}
              onChange={(event) => change({ [factor]: event.currentTarget.value })}
            />
          ))}
        </Group>
      )}
    </Stack>
  );
}
