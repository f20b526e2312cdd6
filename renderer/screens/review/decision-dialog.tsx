import { type ReactNode, useState } from 'react';
import type { Decision } from '../../../shared/results.ts';
import { FormDialog, type FormDialogProps } from '../../components/form-dialog.tsx';
import { ReasonInput } from '../../components/reason-input.tsx';
import { useDecide } from './open-result.ts';

export interface DialogProps {
  onClose(): void;
}

interface DecisionDialogProps extends Pick<FormDialogProps, 'title' | 'submitLabel' | 'danger' | 'onClose'> {
  /** Null until the dialog's fields make one. */
  decision: Decision | null;
  children: ReactNode;
}

export function DecisionDialog({ decision, ...dialog }: DecisionDialogProps) {
  const decide = useDecide();
  async function submit() {
    if (decision && (await decide.run(decision))) dialog.onClose();
  }
  return <FormDialog {...dialog} ready={decision !== null} pending={decide.pending} onSubmit={submit} />;
}

interface ReasonDialogProps extends Omit<DecisionDialogProps, 'decision'> {
  decision(reason: string): Decision;
}

export function ReasonDialog({ decision, children, ...dialog }: ReasonDialogProps) {
  const [reason, setReason] = useState('');
  return (
    <DecisionDialog {...dialog} decision={reason.trim() ? decision(reason) : null}>
      {children}
      <ReasonInput value={reason} onChange={setReason} />
    </DecisionDialog>
  );
}
