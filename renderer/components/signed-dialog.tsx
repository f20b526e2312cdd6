import { useSignedAction } from '../engine/use-action.ts';
import { FormDialog, type FormDialogProps } from './form-dialog.tsx';

interface SignedDialogProps extends Omit<FormDialogProps, 'pending' | 'onSubmit'> {
  change(analyst: string): Promise<unknown>;
}

/** Makes one change under an analyst's name, and closes once the screens show it. */
export function SignedDialog({ change, ...dialog }: SignedDialogProps) {
  // The change is the one that was on show at the click, even if a name must be asked first.
  const action = useSignedAction((shown: typeof change, analyst) => shown(analyst));

  async function submit() {
    if (await action.run(change)) dialog.onClose();
  }

  return <FormDialog {...dialog} pending={action.pending} onSubmit={submit} />;
}
