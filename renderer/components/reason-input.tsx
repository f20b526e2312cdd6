import { TextInput } from '@mantine/core';

interface ReasonInputProps {
  value: string;
  onChange(reason: string): void;
}

const LONGEST_REASON = 500;

export function ReasonInput({ value, onChange }: ReasonInputProps) {
  return (
    <TextInput
      data-autofocus
      label="Reason"
      placeholder="Kept in the audit trail"
      required
      flex={1}
      maxLength={LONGEST_REASON}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  );
}
