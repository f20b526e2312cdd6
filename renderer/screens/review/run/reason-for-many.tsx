import { Alert, Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { FormDialog, type FormDialogProps } from '../../../components/form-dialog.tsx';
import { ReasonInput } from '../../../components/reason-input.tsx';
import { useSignedAction } from '../../../engine/use-action.ts';
import { counted } from '../../../format.ts';
import { type Row, useOpenRun } from './open-run.ts';
import { type BatchRequest, itemOf } from './use-batch.ts';
import { someOf } from './words.ts';

export function useDecideMany() {
  const { batch } = useOpenRun();
  const action = useSignedAction((request: BatchRequest, analyst) => batch.start(request, { analyst }));
  return { ...action, pending: action.pending || batch.running };
}

interface ReasonForManyProps extends Pick<FormDialogProps, 'title' | 'submitLabel' | 'danger' | 'onClose'> {
  request(reason: string): BatchRequest;
  children: ReactNode;
}

export function ReasonForManyDialog({ request, children, ...dialog }: ReasonForManyProps) {
  const decide = useDecideMany();
  const [reason, setReason] = useState('');
  async function submit() {
    if (await decide.run(request(reason))) dialog.onClose();
  }
  return (
    <FormDialog {...dialog} ready={reason.trim() !== ''} pending={decide.pending} onSubmit={submit}>
      {children}
      <ReasonInput value={reason} onChange={setReason} />
    </FormDialog>
  );
}

export function RejectManyDialog({ rows, onClose }: { rows: Row[]; onClose(): void }) {
  const released = rows.filter(({ state, flagged }) => state !== 'held' || flagged);
  const areAllReleased = rows.length > 1 && released.length === rows.length;
  const titlesOf = (some: Row[]) => someOf(some.map(({ title }) => title));
  const published = rows.filter(({ publication }) => publication !== 'none');
  return (
    <ReasonForManyDialog
      title={`Reject ${counted(rows.length, 'result')}`}
      submitLabel={`Reject ${rows.length}`}
      danger
      request={(reason) => ({
        verb: 'Rejected',
        items: rows.map((row) => itemOf(row, { kind: 'reject', reason })),
      })}
      onClose={onClose}
    >
      <Text>{titlesOf(rows)}. Each is kept under Rejected, and can be reopened.</Text>
      {released.length > 0 && (
        <Alert color="yellow" icon={<IconAlertTriangle />}>
          <Text>
            Any values that were sent for {areAllReleased ? 'these' : titlesOf(released)} are taken out of the
            LIMS draft.
          </Text>
          <Text mt="xs">
            {published.length > 0 && <b>Already published: {titlesOf(published)}. </b>}
            The client of a published sample keeps that certificate until it is published again.
          </Text>
        </Alert>
      )}
    </ReasonForManyDialog>
  );
}
