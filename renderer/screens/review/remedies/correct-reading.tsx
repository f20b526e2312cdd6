import { Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import { typedAmountSchema } from '../../../../shared/setting-fields.ts';
import { ReasonInput } from '../../../components/reason-input.tsx';
import { DecisionDialog, type DialogProps } from '../decision-dialog.tsx';
import { useOpenResult } from '../open-result.ts';

export function CorrectDialog({ readingKey, onClose }: DialogProps & { readingKey: string }) {
  const line = useOpenResult().result.lines.find(({ key }) => key === readingKey);
  const [typed, setTyped] = useState(line?.correction?.value ?? '');
  const [reason, setReason] = useState('');
  if (!line) return null;

  const { analyte, at, raw, unit } = line.reading;
  const { data: value, error } = typedAmountSchema.safeParse(typed);
  return (
    <DecisionDialog
      title={`Correct ${analyte}`}
      submitLabel="Correct"
      decision={value && reason.trim() ? { kind: 'correct', readingKey, value, reason } : null}
      onClose={onClose}
    >
      <Text>
        The file has “{raw}” at {at}. That is kept, beside your figure and your name.
      </Text>
      <TextInput
        data-autofocus
        required
        label={unit ? `Reading (${unit})` : 'Reading'}
        description="As the instrument should have written it. The prep is applied to it as before."
        inputMode="decimal"
        value={typed}
        error={typed.trim() !== '' && error && `It ${error.issues[0]?.message}.`}
        onChange={(event) => setTyped(event.currentTarget.value)}
      />
      <ReasonInput value={reason} onChange={setReason} />
    </DecisionDialog>
  );
}
