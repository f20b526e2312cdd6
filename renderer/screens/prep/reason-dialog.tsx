import { Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { FormDialogProps } from '../../components/form-dialog.tsx';
import { ReasonInput } from '../../components/reason-input.tsx';
import { SignedDialog } from '../../components/signed-dialog.tsx';

interface ReasonDialogProps extends Pick<FormDialogProps, 'title' | 'submitLabel' | 'danger' | 'onClose'> {
  decide(signed: { analyst: string; reason: string }): Promise<unknown>;
  children: ReactNode;
}

export function ReasonDialog({ decide, children, ...dialog }: ReasonDialogProps) {
  const [reason, setReason] = useState('');
  return (
    <SignedDialog {...dialog} ready={reason.trim() !== ''} change={(analyst) => decide({ analyst, reason })}>
      <Text>{children}</Text>
      <ReasonInput value={reason} onChange={setReason} />
    </SignedDialog>
  );
}
