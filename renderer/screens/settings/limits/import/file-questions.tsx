import { Checkbox, Group, Select, Text } from '@mantine/core';
import type { ImportAnswers, ImportPreview, Question } from '../../../../../shared/limit-import.ts';
import { limitUnitsOf } from '../../../../../shared/limits.ts';
import { LIMS_UNITS } from '../../../../../shared/lims/units.ts';
import { dotted } from '../../../../format.ts';
import type { Choice } from '../../../../labels.ts';
import { CATEGORY_CHOICES } from '../../../../labels.ts';

interface FileQuestionsProps {
  preview: ImportPreview;
  answers: ImportAnswers;
  onChange(answers: ImportAnswers): void;
}

function fieldsFor({
  category,
}: ImportAnswers): { about: Question['about']; label: string; data: Choice<string>[] }[] {
  const units = category ? limitUnitsOf(category) : LIMS_UNITS;
  return [
    { about: 'category', label: 'Category of these limits', data: CATEGORY_CHOICES },
    {
      about: 'unit',
      label: 'Unit, where the file has none',
      data: units.map((value) => ({ value, label: value })),
    },
    {
      about: 'decimalMark',
      label: 'Decimal mark',
      data: [
        { value: 'point', label: 'A point, as in 0.25' },
        { value: 'comma', label: 'A comma, as in 0,25' },
      ],
    },
    {
      about: 'dateOrder',
      label: 'Order of dates',
      data: [
        { value: 'month-first', label: 'Month first' },
        { value: 'day-first', label: 'Day first' },
      ],
    },
  ];
}

/** What the file leaves open, and which of its columns are read. */
export function FileQuestions({ preview: { questions, columns }, answers, onChange }: FileQuestionsProps) {
  const skipped = answers.skipColumns ?? [];
  const optional = columns.filter(({ heading, use }) => use === 'read' || skipped.includes(heading));
  const unread = columns
    .filter(({ heading, use }) => use === 'unread' && !skipped.includes(heading))
    .map(({ heading }) => heading);
  const reasonFor = (about: Question['about']) =>
    questions.find((question) => question.about === about)?.reason;

  function setRead(heading: string, isRead: boolean) {
    onChange({
      ...answers,
      skipColumns: isRead ? skipped.filter((other) => other !== heading) : [...skipped, heading],
    });
  }

  return (
    <>
      {fieldsFor(answers)
        .filter(({ about }) => answers[about] ?? reasonFor(about))
        .map(({ about, ...field }) => (
          <Select
            key={about}
            {...field}
            maw={420}
            placeholder="Choose"
            description={reasonFor(about)}
            value={answers[about] ?? null}
            onChange={(answer) => onChange({ ...answers, [about]: answer ?? undefined })}
          />
        ))}
      <Group gap="md" role="group" aria-label="Columns to read">
        <Text fw={600}>Columns to read</Text>
        {optional.map(({ heading }) => (
          <Checkbox
            key={heading}
            label={heading}
            checked={!skipped.includes(heading)}
            onChange={(event) => setRead(heading, event.currentTarget.checked)}
          />
        ))}
      </Group>
      {unread.length > 0 && <Text>Columns that are not read: {dotted(...unread)}</Text>}
    </>
  );
}
